"""A record as an entry: its session and its speaker if they are new, its rolls, its words."""

from journal.errors import Refusal
from journal.events import GM, PLAYERS
from journal.events.characters import CharacterCreated, CharacterRevealed
from journal.events.record import EntryRevealed
from journal.events.rolls import ImportedRoll
from journal.events.story import ChatSaid, RollMade, SessionStarted
from journal.importers.earlier import Earlier
from journal.importers.evenings import Evening
from journal.importers.plan import title_of
from journal.importers.records import Record, Roll
from journal.table import names
from journal.table.scribe import Scribe
from journal.table.sessions import next_number
from journal.table.state import State

_NO_WORDS = "…"  # a picture, or a card with only buttons


def write(scribe: Scribe, record: Record, evening: Evening, lang: str) -> None:
    """Sessions and speakers are lasting: voiding their first message must not take them."""
    if evening.session is None:
        evening.session = _start_session(scribe, evening, lang)
    scribe.session = evening.session
    who = _speaker(scribe, record) if record.speaker else None
    if record.private or (who and scribe.character(who).hidden):
        scribe.conceal()
    source: str | None = record.id
    for roll in record.rolls:
        stored = _stored(roll, record.offset)
        scribe.emit(RollMade, who=who, roll=stored, text=record.label, source=source)
        source = None
    if record.text or not record.rolls:
        scribe.emit(ChatSaid, who=who, text=record.text or _NO_WORDS, source=source)
    for roll in record.secret_rolls:
        scribe.emit(RollMade, audience=GM, who=who, roll=_stored(roll, record.offset))
    if record.aside:
        scribe.emit(ChatSaid, audience=GM, who=who, text=record.aside)


def disclose(scribe: Scribe, imported: list[Earlier]) -> None:
    """One entry reveals them all, so that one `undo` takes it back."""
    for earlier in imported:
        speaker = scribe.state.find(earlier.who)
        if speaker and speaker.hidden:
            name = speaker.name
            scribe.emit(
                CharacterRevealed, audience=PLAYERS, who=speaker.id, name=name, kind="speaker"
            )
        scribe.emit(EntryRevealed, target=earlier.entry)


def usable_name(speaker: str) -> str:
    """A speaker called "GM" or "12" gets a name that a line cannot mistake for anything else."""
    name = speaker.replace('"', "'")[: names.MAX_NAME].strip()
    try:
        return names.vet(State(), name)
    except Refusal:
        return f"{name[:100]} (import)"


def _start_session(scribe: Scribe, evening: Evening, lang: str) -> int:
    number, times = next_number(scribe.state), evening.times
    date = min(times).astimezone().date().isoformat() if times else ""
    title = title_of(evening, lang)
    scribe.emit(SessionStarted, number=number, date=date, title=title, imported=True, lasting=True)
    return number


def _speaker(scribe: Scribe, record: Record) -> str:
    """A speaker is unknown to players until they first speak in the open."""
    known = scribe.state.named(record.speaker)
    name = known.name if known else usable_name(record.speaker)
    known = known or scribe.state.named(name)
    if known is None:
        who, audience = f"c{scribe.entry}", GM if record.private else PLAYERS
        scribe.emit(
            CharacterCreated, audience=audience, who=who, name=name, kind="speaker", lasting=True
        )
        return who
    if known.kind == "speaker" and known.hidden and not record.private:
        scribe.emit(CharacterRevealed, who=known.id, name=name, kind="speaker", lasting=True)
    return known.id


def _stored(roll: Roll, offset: str) -> ImportedRoll:
    stored: ImportedRoll = {
        "judge": "imported",
        "version": 1,
        "purpose": "action",
        "origin": "imported",
        "faces": [die.face for die in roll.dice],
        "sides": [die.sides for die in roll.dice],
        "dropped": [index for index, die in enumerate(roll.dice) if die.dropped],
        "kept": [die.face for die in roll.dice if not die.dropped],
        "total": roll.total,
        "outcome": None,
    }
    if roll.computed is not None and roll.total is not None:
        stored["from_faces"] = roll.computed
    if roll.formula:
        stored["formula"] = roll.formula
    if roll.discarded:
        stored["discarded"] = True
    if offset:
        stored["offset"] = offset
    return stored
