"""Before there is a campaign: the GM makes one, picks one, or tries the demo."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from flask import Blueprint, Response, jsonify

from journal import demo
from journal.campaign import Campaign
from journal.errors import Refusal
from journal.events import GM
from journal.messages import LANGUAGES
from journal.rules import SYSTEMS
from journal.store.files import is_campaign
from journal.text import fold
from journal.web import fields
from journal.web.gate import Visit, current, current_gm

routes = Blueprint("lobby", __name__, url_prefix="/api/campaigns")
LONGEST_TITLE = 200


@routes.get("")
def campaigns() -> Response:
    return jsonify(choices(current()))


def choices(visit: Visit) -> dict[str, object]:
    visit.require_gm()
    found = list(_described(visit.room.home))
    return {"campaigns": found, "systems": list(SYSTEMS), "languages": list(LANGUAGES)}


@routes.post("/new")
def new() -> Response:
    visit, sent = _choosing(), fields.body()
    title = fields.one_line(fields.text(sent, "title", LONGEST_TITLE))
    if not title:
        raise Refusal("web.missing-title")
    folder, lang = _free_folder(visit.room.home, title), fields.maybe_text(sent, "lang")
    system, game = fields.text(sent, "system"), fields.maybe_text(sent, "game")
    Campaign.create(folder, system, lang or visit.room.lang, title, game).close()
    return _opened(visit, folder)


@routes.post("/open")
def pick() -> Response:
    """Only a folder that `choices` lists: no request names a path of its own."""
    visit, name = _choosing(), fields.text(fields.body(), "folder")
    home = visit.room.home
    for folder in _folders(home):
        if folder.relative_to(home).as_posix() == name:
            return _opened(visit, folder)
    raise Refusal("web.not-found")


@routes.post("/demo")
def try_demo() -> Response:
    visit = _choosing()
    folder = visit.room.home / demo.FOLDER
    demo.make_demo(folder, fields.maybe_text(fields.body(), "lang"), visit.room.lang)
    return _opened(visit, folder)


def _choosing() -> Visit:
    visit = current_gm()
    visit.room.require_vacant()
    return visit


def _opened(visit: Visit, folder: Path) -> Response:
    """The key that chose was only in memory: the campaign now gives the GM one of its own."""
    table = visit.room.open(folder)
    token = table.keys.issue(GM)
    if visit.by_cookie:
        return visit.keep(jsonify(table.about._asdict()), token)
    return jsonify(table.about._asdict() | {"token": token})


def _folders(home: Path) -> list[Path]:
    return sorted(filter(is_campaign, (*home.glob("campaigns/*"), *home.glob("*"))))


def _described(home: Path) -> Iterator[dict[str, object]]:
    for folder in _folders(home):
        about: dict[str, object] = {"title": folder.name, "system": None}
        with suppress(Refusal), Campaign.open(folder) as campaign:  # picking it says what is wrong
            about = campaign.about._asdict() | {"entries": campaign.stream.head().entry}
        yield about | {"folder": folder.relative_to(home).as_posix()}


def _free_folder(home: Path, title: str) -> Path:
    name = "-".join(re.findall("[a-z0-9]+", fold(title)))[:40].strip("-") or "campaign"
    names = (f"{name}-{rank}" if rank > 1 else name for rank in count(1))
    return next(path for one in names if not (path := home / "campaigns" / one).exists())
