"""The order of the story: as recorded, but with each imported session at its own date."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from journal.table.history import Entry
from journal.table.state import Session
from journal.view import View


def in_story_order(view: View, entries: Iterable[tuple[int, int | None]]) -> list[int]:
    """Takes each entry's number with its session's."""
    imported = _imported(view)
    places = {one.number: (before, rank) for rank, (before, one) in enumerate(imported)}
    ranked = ((places.get(session or 0, (n, len(places))), n) for n, session in entries)
    return [number for _, number in sorted(ranked)]


def as_played(view: View, session: Session | None = None) -> Iterator[Entry]:
    """One session or all, with the states that the table knew at the time."""
    if session:
        yield from view.entries(session, as_played=True)
        return
    first = 1
    for before, group in groupby(_imported(view), itemgetter(0)):
        yield from _played_here(view, first, before - 1)
        for _, imported in group:
            yield from view.entries(imported, as_played=True)
        first = before
    yield from _played_here(view, first, view.head)


def _played_here(view: View, first: int, last: int) -> Iterator[Entry]:
    for entry in view.history.as_played(first, last, view.head) if first <= last else ():
        session = view.now.sessions.get(entry.session or 0)
        is_imported = session and session.imported and session.first <= entry.number
        if not (is_imported or entry.taken_back):
            yield entry


def _imported(view: View) -> list[tuple[int, Session]]:
    """By date, each with the entry that it goes before. Sessions played here never move."""
    sessions = view.now.sessions.values()
    played = [one for one in sessions if not one.imported]
    placed, passed = [], 0
    for session in sorted((one for one in sessions if one.imported), key=lambda one: one.date):
        while passed < len(played) and played[passed].date <= session.date:
            passed += 1
        if passed == 0:
            placed.append((1, session))
        elif passed < len(played):
            placed.append((played[passed].first, session))
        else:
            placed.append((played[-1].last + 1, session))
    return placed
