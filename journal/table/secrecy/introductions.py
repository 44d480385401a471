"""What players know a character by, and what they are told on meeting them."""

from journal.events import PLAYERS, Event, each, keys_of, place_of, who_of
from journal.events.characters import CharacterRevealed, SheetSet
from journal.events.combat import InitiativeSet, TurnShown
from journal.events.record import LineTyped
from journal.table.history import History
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.veils import is_public, says_secret
from journal.table.state import Character, State

_DESCRIBING = ("character.created", "character.described", "character.revealed")


def known_to_players(scribe: Scribe, *, corrected: bool = True) -> State:
    """As players see it before this entry, with what this entry corrects or hides so far."""
    past, last = scribe.world.past, scribe.entry - 1
    if past.audience.is_gm:
        past = past.seen_by(Audience(PLAYERS, scribe.state))
    pending = filter(past.audience.sees, scribe.events if corrected else ())
    return past.state(last, last, list(pending))


def public_name(scribe: Scribe, character: Character) -> str | None:
    """For an event that players may come to read. None if they know of no such character."""
    if character.hidden:
        return None
    known = known_to_players(scribe).characters.get(character.id)
    is_new = any(who_of(event) == character.id and "name" in event for event in scribe.events)
    if is_new:  # named by an earlier act of this line
        return character.alias or character.name
    return known.name if known else None


def introduce(
    scribe: Scribe,
    character: Character,
    name: str,
    description: str | None = None,
    was: str | None = None,
) -> None:
    """Their past acts stay secret: each has its own `reveal`."""
    scribe.emit(
        CharacterRevealed,
        audience=PLAYERS,
        who=character.id,
        name=name,
        kind=character.kind,
        description=description,
        was=was,
    )
    if not character.hidden:
        return
    if character.kind == "pc":
        values = {**(character.sheet or {}), **character.pools}
        scribe.emit(SheetSet, who=character.id, values=values, edition=character.edition)
    combat = scribe.state.combat
    if combat and character.id in combat.initiative:
        with scribe.following(combat.entry):
            scribe.emit(InitiativeSet, who=character.id, value=combat.initiative[character.id])
            if combat.turn == character.id:
                scribe.emit(TurnShown, who=character.id)


def is_description_kept_back(past: History, state: State, character: Character, last: int) -> bool:
    """A description comes out with its character, unless it was made a secret of its own."""
    sources = [
        event
        for event in past.events_of(_DESCRIBING, 1, last)
        if who_of(event) == character.id
        and keys_of(event).get("description") == character.description
    ]
    return not sources or any(_is_own_secret(past, state, one, character) for one in sources)


def _is_own_secret(past: History, state: State, event: Event, character: Character) -> bool:
    if event["entry"] in state.hidden or place_of(event) in state.hidden:
        return True
    if is_public(event):
        return False
    if event["type"] == "character.created":
        return "place" in event and event["entry"] in event.get("veils", ())  # a secret fix
    lines = each(LineTyped, past.events(event["entry"]))
    return any(says_secret(line) and not _prepares(line, character) for line in lines)


def _prepares(line: LineTyped, character: Character) -> bool:
    return character.prepared and "prep" in line.get("command", ())
