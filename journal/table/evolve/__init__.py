"""How a standing event changes the state. Nothing here rolls, reads a clock or judges.

An audience may lack an event that a later one relies on, so what is unknown is passed over.
"""

from journal.events import Event
from journal.table.evolve.combat import OF_COMBAT
from journal.table.evolve.sheets import OF_CHARACTER
from journal.table.evolve.table import OF_TABLE
from journal.table.state import Seed, Session, State
from journal.table.system import RuleSystem


def evolve(state: State, event: Event, system: RuleSystem) -> None:
    kind = event["type"]
    if change := OF_CHARACTER.get(kind):
        if character := state.find(event["who"]):
            state.put(change(character, event, system))
    elif fight := OF_COMBAT.get(kind):
        state.combat = state.combat and fight(state.combat, event)
    if general := OF_TABLE.get(kind):
        general(state, event)
    if own := system.evolvers.get(kind):
        own(state, event)


def track_seed(state: State, event: Event) -> None:
    """Takes every event as recorded, voided or not, so that no roll can be had twice."""
    seed, kind = state.seed, event["type"]
    if kind == "roll.made" and "proof" in event["roll"] and "place" not in event:
        proof = event["roll"]["proof"]
        count = {proof["roller"]: proof["count"]}
        if proof["secret"]:
            state.seed = seed._replace(secret_counts={**seed.secret_counts, **count})
        else:
            state.seed = seed._replace(open_counts={**seed.open_counts, **count})
    elif kind == "seed.committed":
        state.seed = Seed(event["seed"], event["entry"], live=True)
    elif kind == "seed.revealed":
        state.seed = seed._replace(live=False)
    elif kind == "phrase.added":
        state.seed = seed._replace(phrases=[*seed.phrases, event["text"]])


def track_entry(state: State, event: Event) -> None:
    """Takes the first event of every entry, voided or not."""
    state.entry = event["entry"]
    if session := state.sessions.get(event["session"]):
        # Sets `last` and `time`. `_replace` is slower, and this runs for every entry folded.
        moved = Session(session.number, session.first, state.entry, event["time"], *session[4:])
        state.sessions[session.number] = moved
