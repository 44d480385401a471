"""Events that change the fight under way."""

from collections.abc import Callable, Mapping

from journal.events import Event
from journal.table.evolve.sheets import added
from journal.table.state import Combat


def _shift_initiative(combat: Combat, event: Event) -> Combat:
    if event["who"] not in combat.initiative:
        return combat
    return combat._replace(initiative=added(combat.initiative, event["who"], event["by"]))


def _leave(combat: Combat, event: Event) -> Combat:
    staying = {id: value for id, value in combat.initiative.items() if id != event["who"]}
    return combat._replace(initiative=staying)


def _played(combat: Combat, event: Event) -> Combat:
    return combat._replace(played=sorted({*combat.played, event["who"]}))


OF_COMBAT: Mapping[str, Callable[[Combat, Event], Combat | None]] = {
    "combat.ended": lambda combat, event: None,
    "combat.left": _leave,
    "initiative.set": lambda combat, event: combat._replace(
        initiative={**combat.initiative, event["who"]: event["value"]}
    ),
    "initiative.shifted": _shift_initiative,
    "round.began": lambda combat, event: combat._replace(
        round=event["round"], turn=None, played=[], actions=0
    ),
    "turn.began": lambda combat, event: _played(combat, event)._replace(
        turn=event["who"], actions=0
    ),
    "turn.shown": lambda combat, event: combat._replace(turn=event["who"]),
    "turn.ended": _played,
    "action.taken": lambda combat, event: combat._replace(
        actions=combat.actions + (event["who"] == combat.turn)
    ),
}
