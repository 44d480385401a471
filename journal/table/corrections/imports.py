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
    page_of,
    subjects,
)
from journal.events.characters import CharacterCreated
from journal.events.record import EntryRevealed, EntryVoided, ImportFinished
from journal.events.story import SessionStarted
from journal.events.world import PageRevealed
from journal.table.corrections.story import is_lasting
from journal.table.history import Entry, History
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.veils import is_public
from journal.text import fold

_CLAIMS = ("session.started", "character.created", "import.finished")
Spared = tuple[list[str], list[int]]  # speakers and sessions


def take_back(scribe: Scribe, closing: ImportFinished, text: str, is_undo: bool) -> EntryVoided:
    """One marker strikes them all. It spares the sessions and speakers that later entries need."""
    past, head = scribe.world.past, scribe.entry - 1
    start, end = closing["first"], closing["entry"]
    corrections = filter(corrects, past.events_of(CORRECTIONS, start, end))
    reach = min([start, *(marker["reach"] for marker in corrections)])
    told = (one.standing for one in past.entries(end + 1, head, head))
    later = [event for events in told for event in events if not corrects(event)]
    spared = {GM: _needed(past, closing, later)}
    if _was_shown(scribe, start, end):
        seen = list(filter(Audience(PLAYERS, scribe.state).sees, later))
        for_players = _needed(past, closing, seen)
        # What only a secret needs must not show. The GM's marker then comes first, and so counts.
        spared = ({} if for_players == spared[GM] else spared) | {PLAYERS: for_players}
        if end not in scribe.state.hidden:
            scribe.warn("table.import-still-exported", entry=end)
    _warn_of_pages_shown(scribe, closing, later)
    for audience, (cast, sessions) in spared.items():
        marker = scribe.emit(
            EntryVoided,
            audience=audience,
            target=end,
            first=start,
            reach=reach,
            undo=is_undo,
            text=text,
            spares_cast=cast or (),
            spares_sessions=sessions or (),
        )
    return marker


def _warn_of_pages_shown(scribe: Scribe, closing: ImportFinished, later: list[Event]) -> None:
    """A `reveal` holds its own copy of a page's text, and outlives the import."""
    own = scribe.world.past.events_of(["page.created"], closing["first"], closing["entry"])
    pages, sees = set(map(page_of, own)), Audience(PLAYERS, scribe.state).sees
    for shown in each(PageRevealed, filter(sees, later)):
        if shown["page"] in pages:
            scribe.warn("table.page-still-shown", name=shown["name"], entry=shown["entry"])


def _needed(past: History, closing: ImportFinished, later: list[Event]) -> Spared:
    named = {id for event in later for id in _named_by(event)}
    played = {event["session"] for event in later}
    own = list(past.events_of(_CLAIMS, closing["first"], closing["entry"]))
    speakers = (one["who"] for one in each(CharacterCreated, own) if is_lasting(one))
    sessions = (one["number"] for one in each(SessionStarted, own))
    return [id for id in speakers if id in named], [n for n in sessions if n in played]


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
