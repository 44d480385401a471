"""After a session: its recap as a file, on Discord, and the site written to disk."""

import os
from typing import cast, get_args

from flask import Blueprint, Response, jsonify, request

from journal.discord.post import post
from journal.discord.webhook import VARIABLE, Webhook
from journal.events import PLAYERS
from journal.hosting.table import view_of
from journal.web import fields
from journal.web.gate import current, current_gm
from projections.recap import session_recap
from projections.recap.formats import as_file, render_parts
from projections.rendering import Format
from projections.site import publish

routes = Blueprint("sharing", __name__, url_prefix="/api")
SITE = "site"
_SUFFIXES = {"html": "html", "md": "md", "discord": "txt"}


@routes.get("/recap")
def recap() -> Response:
    """The players' edition, which is safe to pass on, unless `own` asks for the seat's."""
    visit = current()
    seat, table = visit.seated(), visit.table
    format = cast(Format, request.args.get("format", "html"))
    if format not in get_args(Format):
        raise fields.bad("format")
    table.questions.take(seat)
    with table.apart() as campaign:
        view = view_of(campaign, seat if "own" in request.args else PLAYERS)
        session = view.session(fields.query_number("session"))
        parts = render_parts(view, session_recap(view, session), format, table.folder)
    name = f"session-{session.number}.{_SUFFIXES[format]}"
    response = Response(as_file(parts, view.lang), mimetype="application/octet-stream")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@routes.post("/post")
def post_recap() -> Response:
    visit = current_gm()
    number, table = fields.whole_number(fields.body(), "session"), visit.table
    with table.apart() as campaign:
        done = post(campaign, number, Webhook(os.environ.get(VARIABLE, "")), resend=False)
    return jsonify(said=[line.say(table.about.lang) for one in done for line in one.lines()])


@routes.post("/publish")
def publish_site() -> Response:
    visit = current_gm()
    table = visit.table
    with table.publishing, table.apart() as campaign:
        removed = publish(campaign, PLAYERS, table.folder / SITE)
    return jsonify(path=str((table.folder / SITE).resolve()), removed=removed)
