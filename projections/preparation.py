"""What the GM has prepared, and the story has yet to take up."""

from collections.abc import Iterator

from journal.events import PLAYERS, each, first, keys_of, page_of, place_of, subjects
from journal.events.record import LinePrepared, LineTyped
from journal.events.story import SceneBegan
from journal.events.world import PageImported
from journal.messages import render, say
from journal.table.history import Entry
from journal.table.links import unlinked
from journal.table.secrecy.audience import Audience
from journal.text import fold
from journal.view import View
from projections.annals import annals_of
from projections.world import atlas_of
from projections.world.about import in_short

_NO_SHEET = ("quote.said", "roll.made", "picture.added")
_WRITES_A_PAGE = ("page.created", "page.described", "page.imported")


def is_set_aside(view: View, entry: Entry) -> bool:
    """Preparation that no `reveal` has made part of the story. Only the GM's view holds any."""
    if first(LinePrepared, entry.standing) is None:
        return False
    return not any(map(Audience(PLAYERS, view.now).sees, entry.standing))


def waiting(view: View) -> Iterator[Entry]:
    """A sheet waits until its character comes on, and any other line until it is revealed."""
    numbers = sorted(set(map(place_of, view.events_of("line.prepared"))))
    played = _scenes_played(view) if numbers else {}
    for entry in annals_of(view).pick(numbers):
        sheets = (one for one in entry.standing if one["type"] != "character.described")
        cast = [one for event in sheets for id in subjects(event) if (one := view.now.find(id))]
        is_shown = any(event["type"] in _NO_SHEET for event in entry.standing)
        is_awaited = is_shown or not cast or any(one.hidden for one in cast)
        is_awaited = is_awaited and not _was_played(entry, played)
        if is_awaited and is_set_aside(view, entry) and not _is_spent(view, entry):
            yield entry


def _scenes_played(view: View) -> dict[str, int]:
    """The latest entry of a session under each title."""
    scenes = (one for one in view.events_of("scene.began") if one["session"] is not None)
    entries = annals_of(view).pick(sorted(set(map(place_of, scenes))))
    standing = (scene for entry in entries for scene in each(SceneBegan, entry.standing))
    return {fold(scene["text"]): place_of(scene) for scene in standing}


def _was_played(entry: Entry, played: dict[str, int]) -> bool:
    scene = first(SceneBegan, entry.standing)
    return scene is not None and played.get(fold(scene["text"]), 0) > entry.number


def _is_spent(view: View, entry: Entry) -> bool:
    """A page waits until players know it, and its text until they read it or it is replaced."""
    event = next((one for one in entry.standing if one["type"] in _WRITES_A_PAGE), None)
    page = view.now.pages.get(page_of(event) or "") if event else None
    if event is None or page is None:
        return False
    atlas = atlas_of(view)
    if not atlas.is_known(page):
        return event["type"] != "page.created" and first(PageImported, entry.standing) is not None
    dossier, text = atlas.dossier(page.id), str(keys_of(event).get("description", ""))
    theirs = dossier.description if dossier.players_read is None else dossier.players_read
    return unlinked(text) in unlinked(theirs) or text not in dossier.description


def show_waiting(view: View, entries: list[Entry]) -> Iterator[str]:
    """A line each. Imported pages and their pictures share one: a vault brings hundreds."""
    imported = [one["page"] for entry in entries for one in each(PageImported, entry.standing)]
    for entry in entries:
        is_typed = first(LineTyped, entry.events) is not None
        if is_typed or not any(page_of(event) in imported for event in entry.standing):
            yield f"#{entry.number} {in_short(view, entry)}"
    if imported:
        names = ", ".join(
            sorted((render(view.page_name(id), view.lang) for id in imported), key=fold)
        )
        yield say(view.lang, "world.imported-names", count=len(imported), names=names)
