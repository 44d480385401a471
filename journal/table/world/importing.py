"""Pages that come from the GM's own notes, such as a vault: they are written as preparation."""

from collections.abc import Sequence
from typing import NamedTuple

from journal.errors import Refusal
from journal.events import GM, each
from journal.events.record import LinePrepared
from journal.events.world import (
    FACTION,
    PLACE,
    PLAIN,
    PageClassed,
    PageDescribed,
    PageImported,
    PageJoined,
    PageNicknamed,
)
from journal.table import names
from journal.table.history import History
from journal.table.scribe import Scribe
from journal.table.state import Page
from journal.table.world import editing, lookup


class Draft(NamedTuple):
    source: str  # its key in what is imported, such as its path
    digest: str  # of its content
    name: str
    kind: str = PLAIN
    text: str = ""  # Markdown, which a `reveal` of the page opens
    notes: str = ""  # Markdown, which none does
    aliases: Sequence[str] = ()
    within: Sequence[str] = ()  # names of places or factions


class Imported(NamedTuple):
    page: str
    digest: str
    entry: int


def imported_pages(past: History, head: int) -> dict[str, Imported]:
    """By source, the latest import that stands."""
    voided = past.story(0, head).voided_by
    events = each(PageImported, past.events_of(["page.imported"], 1, head))
    return {
        one["source"]: Imported(one["page"], one["digest"], one["entry"])
        for one in events
        if one["entry"] not in voided
    }


def prepare_page(scribe: Scribe, draft: Draft, page: str | None = None) -> str:
    """Gives the page's id. `page` is the one that an earlier import of this source wrote."""
    scribe.conceal()
    scribe.session, state = None, scribe.state
    name = " ".join(draft.name.split())
    if not 0 < len(name) <= names.MAX_NAME:
        raise Refusal("table.name-too-long", limit=names.MAX_NAME)
    kind = PLAIN if state.named(name) else draft.kind
    earlier = state.pages.get(page or "") or state.page_named(name)
    written = earlier or editing.create(scribe, name, kind, draft.text)
    if earlier and (page or draft.text):
        scribe.emit(PageDescribed, page=earlier.id, description=draft.text)
    if earlier and earlier.kind == PLAIN != kind:
        scribe.emit(PageClassed, page=earlier.id, kind=kind)
    _add_what_is_new(scribe, draft, written)
    scribe.emit(
        PageImported,
        audience=GM,
        page=written.id,
        text=draft.notes,
        source=draft.source,
        digest=draft.digest,
    )
    scribe.emit(LinePrepared, audience=GM, cast=() if earlier else (written.id,))
    return written.id


def _add_what_is_new(scribe: Scribe, draft: Draft, page: Page) -> None:
    state = scribe.state
    for alias in (" ".join(one.split()) for one in draft.aliases):
        if 0 < len(alias) <= names.MAX_NAME and lookup.named(state, alias) is None:
            scribe.emit(PageNicknamed, page=page.id, name=alias)
    for parent in filter(None, map(state.page_named, draft.within)):
        is_new = parent not in state.parents_of(page.id)
        is_loop = page.id in editing.with_all_around(state, parent)
        if is_new and not is_loop and parent.kind in (PLACE, FACTION):
            scribe.emit(PageJoined, page=parent.id, member=page.id)
