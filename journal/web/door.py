"""Taking a seat: by a link that works once, or by knocking until the GM admits you."""

from collections.abc import Mapping
from io import BytesIO

import segno
from flask import Blueprint, Response, jsonify, request

from journal.errors import Refusal
from journal.events import GM
from journal.language.line import clean
from journal.messages import render
from journal.table.state import Character
from journal.view import View
from journal.web import fields
from journal.web.gate import Visit, current, current_gm

routes = Blueprint("door", __name__)
LONGEST_LABEL = 60


@routes.get("/enter")
def enter() -> Response:
    """Takes the key out of the address. A browser that is seated already may come back to it."""
    visit, onward = current(), Response(status=303, headers={"Location": "/"})
    offered = request.args.get("key", "")
    key = visit.room.keys.find(offered)
    # A GM who tries a player's link must neither spend it nor lose the console.
    if request.method == "HEAD" or (visit.is_gm and key and key.seat != GM):
        return onward
    if token := visit.room.keys.swap(offered):
        _leave(visit)
        return visit.keep(onward, token)
    if visit.seat is None:
        raise Refusal("web.spent-link")
    return onward


@routes.get("/api/join")
def standing() -> Response:
    return jsonify(at_the_door(current()))


def at_the_door(visit: Visit) -> dict[str, object]:
    """The characters to pick from, and where this visitor stands."""
    key = visit.key
    with visit.view(as_players=True) as view:
        characters = [{"id": one.id, "name": one.name} for one in _playable(view)]
    own = {"seat": visit.seat, "asked": key and key.seat, "code": key and key.code}
    return {"title": visit.table.about.title, "characters": characters, **own}


@routes.post("/api/join")
def knock() -> Response:
    visit, sent = current(), fields.body()
    if not request.is_json:  # which no form on another site can send
        raise Refusal("web.malformed")
    seat = _chosen(visit, sent, "character")
    label = fields.one_line(fields.maybe_text(sent, "name", LONGEST_LABEL) or "")
    if visit.seat:
        raise Refusal("web.already-seated")
    _leave(visit)
    token = visit.room.keys.knock(seat, label, request.remote_addr or "")
    key = visit.room.keys.find(token)
    return visit.keep(_changed(visit, code=key and key.code), token)


@routes.post("/api/leave")
def leave() -> Response:
    visit = current()
    _leave(visit)
    return _changed(visit)


@routes.get("/api/seats")
def seats() -> Response:
    return jsonify(seating(current()))


def seating(visit: Visit) -> dict[str, object]:
    """For the GM: who waits, who is seated, and the addresses that phones can reach."""
    visit.require_gm()
    with visit.view() as view:
        keys = [
            key._asdict()
            | {"name": render(view.name(None if key.seat == GM else key.seat), view.lang)}
            for key in visit.room.keys.all()
        ]
    return {
        "waiting": [key for key in keys if key["code"]],
        "seated": [key for key in keys if not key["code"]],
        "addresses": visit.room.address.for_phones,
    }


@routes.post("/api/seats/admit")
def admit() -> Response:
    visit = current_gm()
    if not visit.room.keys.admit(fields.whole_number(fields.body(), "id")):
        raise Refusal("web.nobody-waiting")
    return _changed(visit)


@routes.post("/api/seats/withdraw")
def withdraw() -> Response:
    """One key by its `id`, which also turns a knock away; or all the keys of a `seat`."""
    visit = current_gm()
    keys, sent = visit.room.keys, fields.body()
    if "id" in sent:
        return _changed(visit, withdrawn=int(keys.drop(fields.whole_number(sent, "id"))))
    return _changed(visit, withdrawn=keys.revoke(clean(fields.text(sent, "seat"))))


@routes.post("/api/seats/link")
def link() -> Response:
    """For a player who is not in the room, or the GM's own tablet."""
    visit = current_gm()
    sent = fields.body()
    seat = GM if sent.get("seat") == GM else _chosen(visit, sent, "seat")
    url = visit.room.link(seat, next(iter(visit.room.address.for_phones), None))
    return jsonify(url=url, qr=segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True))


@routes.get("/join.svg")
def qr_code() -> Response:
    """It holds no key, so a photograph of the TV gives nobody a seat."""
    addresses = current().room.address.for_phones
    index = fields.query_number("address") or 0
    if index >= len(addresses):
        raise Refusal("web.not-found")
    picture = BytesIO()
    segno.make_qr(addresses[index]).save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")


def _playable(view: View) -> list[Character]:
    return [one for one in view.now.cast() if one.kind == "pc"]


def _chosen(visit: Visit, sent: Mapping[str, object], name: str) -> str:
    id = fields.text(sent, name)
    with visit.view(as_players=True) as view:
        if id not in (one.id for one in _playable(view)):
            raise Refusal("web.no-such-seat")
    return id


def _leave(visit: Visit) -> None:
    """A browser holds one key, so the one that it gives up must not stay valid."""
    if visit.key and visit.by_cookie:
        visit.room.keys.drop(visit.key.id)


def _changed(visit: Visit, **answer: object) -> Response:
    visit.room.news.announce()
    return jsonify(answer)
