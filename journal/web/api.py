"""Playing a line, reading the table, and learning that it has changed."""

import json
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path

from flask import Blueprint, Response, jsonify, request

from journal.errors import Refusal
from journal.events import GM, PLAYERS
from journal.hosting.table import view_of
from journal.language.line import clean
from journal.questions import ALIASES
from journal.text import fold
from journal.view import entry_json
from journal.web import fields
from journal.web.gate import Visit, current
from journal.web.live import LiveTable
from journal.web.news import LONGEST_WAIT
from projections.mishaps import tolerating

routes = Blueprint("api", __name__, url_prefix="/api")
LONGEST_KEY = 200
_FEW_ENTRIES = 200  # more are read on a connection of their own
_PAUSE = 1000  # milliseconds, for a page that found no room to wait


@routes.post("/play")
def play() -> Response:
    visit = current()
    seat, table, sent = visit.seated(), visit.table, fields.body()
    line, key = fields.text(sent, "line"), key_in(sent)
    table.lines.take(seat)
    try:
        with tolerating():
            answer, is_repeated = table.play(seat, line, key)
    except Refusal as refusal:
        _refuse_a_command(refusal)
        raise
    wanted = {name: one for name, one in answer.items() if name != "echo" or name in request.args}
    response = jsonify(wanted)
    if is_repeated:
        response.headers["Idempotent-Replayed"] = "true"
    response.call_on_close(visit.room.news.announce)  # whoever rolled is answered first
    return response


def _refuse_a_command(refusal: Refusal) -> None:
    """`help` is no typo for `hide`, and there is no prompt here to type it at."""
    word = fold(str(refusal.cause.values["word"])) if refusal.code == "unknown-verb" else ""
    if word in ALIASES or word in ALIASES.values():
        raise Refusal("pages.terminal-command", name=word) from None


def key_in(sent: Mapping[str, object]) -> str | None:
    key = fields.maybe_text(sent, "key", LONGEST_KEY)
    if key is not None and not clean(key):
        raise fields.bad("key")
    return key


@routes.get("/status")
def status() -> Response:
    with current().view() as view:
        return jsonify(view.status())


@routes.get("/entries")
def entries() -> Response:
    visit = current()
    seat, table = visit.seated(), visit.table
    first = max(fields.query_number("first") or 1, 1)
    with table.view(seat) as view:
        if view.now.entry - first < _FEW_ENTRIES:
            return jsonify(list(map(entry_json, view.entries(first=first))))
    table.questions.take(seat)
    return Response(_many_entries(table, seat, first), mimetype="application/json")


def _many_entries(table: LiveTable, seat: str, first: int) -> Iterator[str]:
    with table.apart() as campaign:
        yield "["
        for index, entry in enumerate(view_of(campaign, seat).entries(first=first)):
            yield "," * bool(index) + json.dumps(entry_json(entry))
        yield "]"


@routes.get("/openapi.json")
def description() -> Response:
    text = Path(__file__).with_name("openapi.json").read_bytes()
    return Response(text, mimetype="application/json")


@routes.get("/ping")
def ping() -> Response:
    return jsonify({})


@routes.get("/news")
def news() -> Response:
    """Answers once this visitor's mark is no longer `seen`, or after `wait` seconds."""
    visit, seen = current(), request.args.get("seen")
    asked = fields.query_number("wait")
    has_left: Callable[[], bool] = request.environ.get("waitress.client_disconnected", bool)
    had_room = visit.room.news.wait(
        None if "players" in request.args else visit.seat,
        lambda: has_left() or _news(Visit(visit.room))["mark"] != seen,
        LONGEST_WAIT if asked is None else min(asked, LONGEST_WAIT),
    )
    return jsonify(_news(Visit(visit.room)) | {"pause": 0 if had_room else _PAUSE})


def mark_of(visit: Visit) -> str:
    """For a page to start from. Take it before the page's view, so that nothing is missed."""
    return str(_news(visit)["mark"])


def _news(visit: Visit) -> dict[str, object]:
    """Asked afresh at each look, since a key may be admitted or withdrawn during the wait."""
    table, key = visit.room.table, None if "players" in request.args else visit.key
    seat, known = key and visit.seat, None
    try:
        known = table and table.mark(seat or PLAYERS)
    except Refusal as refusal:
        if refusal.code != "seat-is-empty":
            raise
        key = seat = None
    standing = "gm" if seat == GM else "seated" if seat else "waiting" if key else "outside"
    door = visit.room.keys.all() if seat == GM else None
    mark = sha256(repr((standing, known, door)).encode()).hexdigest()[:16]
    return {"mark": mark, "standing": standing}
