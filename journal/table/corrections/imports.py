"""Taking back a whole import, by a void of the entry that closes it, and bringing it back."""

from collections.abc import Iterable, Iterator

from journal.errors import Refusal
from journal.events import (
    CORRECTIONS,
    GM,
    PLAYERS,
    Event,
    corrects,
    each,
    first,
    keys_of,
    subjects,
)
from journal.events.characters import CharacterCreated
from journal.events.record import EntryRevealed, EntryVoided, ImportFinished
from journal.events.story import SessionStarted
from journal.table.history import Entry
from journal.table.scribe import Scribe
from journal.table.secrecy.veils import is_public
from journal.text import fold

_CLAIMS = ("session.started", "character.created", "import.finished")


def take_back(scribe: Scribe, closing: ImportFinished, text: str, is_undo: bool) -> EntryVoided:
    """One marker strikes them all. It spares the sessions and speakers that later entries need."""
    past, head = scribe.world.past, scribe.entry - 1
    start, end = closing["first"], closing["entry"]
    told = (one.standing for one in past.entries(end + 1, head, head))
    later = [event for events in told for event in events if not corrects(event)]
    named = {id for event in later for id in _named_by(event)}
    played = {event["session"] for event in later}
    cast = each(CharacterCreated, past.events_of(["character.created"], start, end))
    sessions = each(SessionStarted, past.events_of(["session.started"], start, end))
    corrections = filter(corrects, past.events_of(CORRECTIONS, start, end))
    return scribe.emit(
        EntryVoided,
        audience=PLAYERS if _was_shown(scribe, start, end) else GM,
        target=end,
        first=start,
        reach=min([start, *(marker["reach"] for marker in corrections)]),
        undo=is_undo,
        text=text,
        spares_cast=[one["who"] for one in cast if "lasting" in one and one["who"] in named] or (),
        spares_sessions=[one["number"] for one in sessions if one["number"] in played] or (),
    )


def require_room(scribe: Scribe, entry: Entry) -> None:
    """An import comes back only if nothing has since taken its rolls, numbers or names."""
    marker = first(EntryVoided, entry.events)
    if marker is None or "first" not in marker:
        return
    past, head = scribe.world.past, scribe.entry - 1
    own = set(map(_claim, past.events_of(_CLAIMS, marker["first"], marker["target"])))
    for later in past.entries(entry.number + 1, head, head):
        if any(one["type"] in _CLAIMS and _claim(one) in own for one in later.standing):
            raise Refusal("table.import-superseded", entry=later.number)


def _claim(event: Event) -> tuple[str, str]:
    keys = keys_of(event)
    return event["type"], fold(str(keys.get("number") or keys.get("name") or ""))


def _named_by(event: Event) -> Iterator[str]:
    keys = keys_of(event)
    yield from subjects(event)
    yield from [str(keys["into"])] if "into" in keys else ()


def _was_shown(scribe: Scribe, start: int, end: int) -> bool:
    past = scribe.world.past
    events: Iterable[Event] = (one for entry in past.recorded(start, end) for one in entry)
    reveals = each(EntryRevealed, past.events_of(["entry.revealed"], start, scribe.entry - 1))
    return any(map(is_public, events)) or any(start <= one["target"] <= end for one in reveals)
