"""What a page opens about the world. Each answer comes from that seat's own view."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, request

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.events import PLAYERS
from journal.hosting.table import view_of
from journal.language.line import clean
from journal.view import View
from journal.web.gate import current, current_asker
from projections.table.world import about_panel, pages_panel, prepared_panel
from projections.world import atlas_of
from projections.world.about import about

routes = Blueprint("world", __name__, url_prefix="/ui")


@contextmanager
def _reading() -> Iterator[tuple[Campaign, View]]:
    """Apart, since views.db may have a long campaign to catch up on."""
    visit = current_asker()
    with visit.table.apart() as campaign:
        yield campaign, view_of(campaign, PLAYERS if _query() else visit.seated())


def _query() -> str:
    return "?players" if current().is_gm and "players" in request.args else ""


@routes.get("/about")
def by_name() -> str:
    """For a question typed in the line. With no `name`, every page."""
    with _reading() as (campaign, view):
        if not (name := clean(request.args.get("name", ""))):
            return pages_panel(view, _query())
        return about_panel(view, about(campaign, view, atlas_of(view).look_up(name).id), _query())


@routes.get("/about/<id>")
def by_id(id: str) -> str:
    with _reading() as (campaign, view):
        subject = atlas_of(view).get(id)
        if subject is None:
            raise Refusal("web.not-found")
        return about_panel(view, about(campaign, view, subject.id), _query())


@routes.get("/prepared")
def prepared() -> str:
    current().require_gm()
    with _reading() as (_, view):
        return prepared_panel(view)
