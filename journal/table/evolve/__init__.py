"""How a standing event changes the state. Nothing here rolls, reads a clock or judges.

An audience may lack an event that a later one relies on, so what is unknown is passed over.
"""

from journal.events import Event, is_a, on, who_of
from journal.events.characters import SheetSet
from journal.events.record import PhraseAdded, SeedCommitted, SeedRevealed
from journal.events.story import RollMade
from journal.table.evolve.combat import OF_COMBAT
from journal.table.evolve.effects import OF_EFFECTS
from journal.table.evolve.sheets import OF_CHARACTER, with_shifts_applied
from journal.table.evolve.table import OF_TABLE
from journal.table.rulebook import Rulebook
from journal.table.state import Seed, Session, State

_MOST_UNTOLD = 30


def evolve(state: State, event: Event, system: Rulebook) -> None:
    kind = event["type"]
    if kind == "line.typed":  # two events in five, and no part of the state
        return
    if "shifts" in event and is_a(event, SheetSet):
        event = with_shifts_applied(state, event, system)
    if change := OF_CHARACTER.get(kind):
        if character := state.find(who_of(event)):
            state.put(change(character, event, system))
    elif fight := OF_COMBAT.get(kind):
        state.combat = state.combat and fight(state.combat, event)
    if general := OF_TABLE.get(kind):
        general(state, event)
    if wear := OF_EFFECTS.get(kind):
        wear(state, event)
    if own := system.evolvers.get(kind):
        own(state, event)
    if "veils" in event and (kind in OF_CHARACTER or own) and "roll" not in event:
        _note_untold(state, event)


def _note_untold(state: State, event: Event) -> None:
    """So that the GM can be told which entries keep a PC's sheet from the players."""
    character, veils = state.find(who_of(event)), list(event["veils"])
    if character and character.kind == "pc":
        known = [one for one in state.untold.get(character.id, ()) if one != veils]
        state.untold = {**state.untold, character.id: [*known[-_MOST_UNTOLD:], veils]}


def track_seed(state: State, event: Event) -> None:
    """Takes every event as recorded, voided or not, so that no roll can be had twice."""
    if track := _OF_SEED.get(event["type"]):
        state.seed = track(state.seed, event)


def _count_roll(seed: Seed, event: RollMade) -> Seed:
    if "proof" not in event["roll"] or "place" in event:
        return seed
    proof = event["roll"]["proof"]
    count = {proof["roller"]: proof["count"]}
    if proof["secret"]:
        return seed._replace(secret_counts={**seed.secret_counts, **count})
    return seed._replace(open_counts={**seed.open_counts, **count})


def _commit(seed: Seed, event: SeedCommitted) -> Seed:
    return Seed(event["seed"], event["entry"], live=True, interim="interim" in event)


def _reveal(seed: Seed, event: SeedRevealed) -> Seed:
    return seed._replace(live=False)


def _add_phrase(seed: Seed, event: PhraseAdded) -> Seed:
    return seed._replace(phrases=[*seed.phrases, event["text"]])


_OF_SEED = dict(
    [
        on(RollMade, _count_roll),
        on(SeedCommitted, _commit),
        on(SeedRevealed, _reveal),
        on(PhraseAdded, _add_phrase),
    ]
)


def track_entry(state: State, event: Event) -> None:
    """Takes the first event of every entry, voided or not."""
    state.entry = event["entry"]
    if session := state.sessions.get(event["session"] or 0):
        # Sets `last` and `time`. `_replace` is slower, and this runs for every entry folded.
        moved = Session(session.number, session.first, state.entry, event["time"], *session[4:])
        state.sessions[session.number] = moved
