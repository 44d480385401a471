"""The entries that a session's recap tells, found without reading the rest of the campaign."""

from collections.abc import Iterator, Sequence

from journal.events import place_of
from journal.table.history import Entry
from journal.table.state import Session
from journal.view import View, question
from projections.annals import runs
from projections.preparation import is_set_aside

_PROSE = ("note.written", "quote.said", "scene.began")
_JOINED = ("roll.made", "pool.changed", "item.changed", "counter.changed")
_ADDED_LATER = (*_PROSE, "session.summarised", *_JOINED)
_BETWEEN_SESSIONS = (*_PROSE, "item.changed", "counter.changed", "character.revealed")
_WORTH_WALKING = 80  # entries: any further, and starting again from a snapshot is quicker


def before(view: View, session: Session) -> Iterator[Entry]:
    """What was written since the previous session. Before the first, belongings are no loot."""
    if session.imported:
        return iter(())
    earlier, _ = _starts_around(view, session.first)
    types = _BETWEEN_SESSIONS if earlier else _PROSE
    return _holding(view, types, earlier or 1, session.first - 1, None)


def during(view: View, session: Session) -> Iterator[Entry]:
    """Its own entries, then what `session=N` or `journal join` added once it had ended."""
    for entry in view.entries(session):
        yield entry
        if not session.imported and entry.after.session != session.number:
            yield from _holding(view, _ADDED_LATER, entry.number + 1, session.last, session.number)
            return


def since(view: View, session: Session) -> Iterator[Entry]:
    """What follows the latest session, until a next one takes it as its opening."""
    if session.imported or _starts_around(view, session.first)[1]:
        return iter(())
    return _holding(view, _BETWEEN_SESSIONS, session.first, view.head, None)


def unclaimed(view: View) -> Iterator[Entry]:
    """Notes that wait for a first session."""
    return iter(()) if _played(view) else _holding(view, _PROSE, 1, view.head, None)


@question
def _starts_around(view: View, entry: int) -> tuple[int | None, int | None]:
    """The first entries of the sessions played just before and just after."""
    starts = [one.first for one in _played(view)]
    earlier = max((start for start in starts if start < entry), default=None)
    return earlier, min((start for start in starts if start > entry), default=None)


def _played(view: View) -> list[Session]:
    return [one for one in view.now.sessions.values() if not one.imported]


def _holding(
    view: View, types: Sequence[str], first: int, last: int, session: int | None
) -> Iterator[Entry]:
    events = view.history.events_of(types, first, last)
    places = {place_of(one) for one in events if one["session"] == session}
    for run in runs(sorted(place for place in places if place >= first), _WORTH_WALKING):
        entries = view.history.entries(run[0], run[-1], view.head)
        yield from (one for one in entries if one.number in places and not is_set_aside(view, one))
