"""The entries that a session's recap tells, found without reading the rest of the campaign."""

from collections.abc import Iterable, Iterator, Sequence

from journal.events import each, place_of
from journal.events.record import EntryRevealed
from journal.events.world import QUESTS, PageCreated
from journal.table.history import Entry
from journal.table.state import Session
from journal.view import View, question
from projections.annals import runs
from projections.preparation import is_set_aside
from projections.recap.world import STEPS

_WORDS = ("note.written", "quote.said", "scene.began")
_PROSE = (*_WORDS, "picture.added")
_JOINED = ("roll.made", "pool.changed", "item.changed", "counter.changed")
_ADDED_LATER = (*_PROSE, "session.summarised", *STEPS, *_JOINED)
_LEARNT = ("character.revealed", "page.revealed", "entry.revealed", *STEPS)
_BETWEEN_SESSIONS = (*_PROSE, *_LEARNT, "page.created", "item.changed", "counter.changed")
_WORTH_WALKING = 80  # entries: any further, and starting again from a snapshot is quicker


def before(view: View, session: Session) -> Iterator[Entry]:
    """What was written since the previous session. Before the first, belongings are no loot."""
    if session.imported:
        return iter(())
    earlier, _ = _starts_around(view, session.first)
    types = _BETWEEN_SESSIONS if earlier else (*_PROSE, "entry.revealed")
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
    if _played(view):
        return iter(())
    entries = _holding(view, (*_PROSE, "entry.revealed"), 1, view.head, None)
    return with_revelations(view, entries, set())


def with_revelations(view: View, entries: Iterable[Entry], read: set[int]) -> Iterator[Entry]:
    """The words that a `reveal` opens follow it, since that is when the table learnt them.

    `read` holds the entries that the recap tells already, and gains these.
    """
    for entry in entries:
        read.add(entry.number)
        yield entry
        for event in each(EntryRevealed, entry.standing):
            for opened in view.history.entries(event["target"], event["target"], view.head):
                words = [
                    one for one in opened.standing if one["type"] in (*_WORDS, "quest.advanced")
                ]
                if words and opened.number not in read:
                    read.add(opened.number)
                    yield opened._replace(standing=words, before=entry.after, after=entry.after)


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
        held = (one for one in entries if one.number in places)
        yield from (one for one in held if not (_is_told_elsewhere(view, one) or _is_filing(one)))


def _is_filing(entry: Entry) -> bool:
    """Outside the evening, a new quest or promise is news, and any other new page is not."""
    return any(one["kind"] not in QUESTS for one in each(PageCreated, entry.standing))


def _is_told_elsewhere(view: View, entry: Entry) -> bool:
    """Preparation is in no recap, and a secret from between two sessions is told when revealed."""
    is_opened = entry.session is None and entry.number in view.now.revealed
    is_prose = any(event["type"] in _PROSE and "veils" in event for event in entry.standing)
    return (is_opened and is_prose) or is_set_aside(view, entry)
