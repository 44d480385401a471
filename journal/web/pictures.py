"""Pictures: taken from the GM's console, and served to those who may see them."""

from flask import Blueprint, Response, jsonify, request

from journal.errors import Refusal
from journal.events import GM
from journal.hosting.pictures import add_picture, picture_of
from journal.language.line import clean
from journal.pictures import MAX_BYTES, require_small
from journal.table.command import Command
from journal.web import api, fields
from journal.web.app import picture_response
from journal.web.gate import current, current_gm
from projections.table import pictures
from projections.table.buttons import Maker

routes = Blueprint("pictures", __name__)


@routes.get("/pictures/<name>")
def picture_file(name: str) -> Response:
    visit = current()
    with visit.view(as_players=visit.seat is None) as view:
        return picture_response(view.album, name)


@routes.post("/api/pictures")
def add() -> Response:
    """The body is the file."""
    visit = current_gm()
    visit.table.lines.take(GM)
    name, key = clean(request.args.get("name", "")) or "…", api.key_in(request.args)
    require_small(request.content_length or 0, name)
    request.max_content_length = MAX_BYTES
    with visit.view() as view:
        command = _command(Maker(view))
    answer = add_picture(visit.table, command, request.get_data(), name, key)
    with visit.view() as view:
        show = Maker(view).line(Command("screen", entry=int(str(answer["entry"]))))
    response = jsonify(answer | {"show": show})
    response.call_on_close(visit.room.news.announce)
    return response


def _command(maker: Maker) -> Command:
    named, secrecy = request.args.get("of"), request.args.get("secrecy", "none")
    if secrecy not in ("none", "secret", "prep"):
        raise fields.bad("secrecy")
    subject = maker.state.bearer(named)
    if named and subject is None:
        raise Refusal("pictures.unknown-subject")
    return picture_of(subject, request.args.get("caption", ""), secrecy)


@routes.get("/ui/picture")
def form() -> str:
    visit = current_gm()
    with visit.view() as view:
        return pictures.form(view, request.args.get("of"))


@routes.get("/ui/pictures")
def gallery() -> str:
    visit = current_gm()
    with visit.view() as view:
        return pictures.gallery(Maker(view))
