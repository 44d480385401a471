"""This system's events, how each event changes what it keeps, and what each sets off."""

from collections.abc import Mapping

from journal.rules.wod import health, initiative, recent, rounds, sheet, tasks
from journal.table.system import Evolver, both

EVENTS = {
    "wound.taken": "who levels wound harm dealt blow text",
    "wound.healed": "who levels wound revives text",
    "damage.halved": "who levels",
    "blow.countered": "who by left",
    "roll.assisted": "who targets by total",
    "roll.resisted": "who targets margin",
    "task.advanced": "who task target period by total elapsed wiped willpower",
    "task.abandoned": "who task text",
    "surprise.sprung": "who",
    "fighter.waited": "who text",
    "fighter.engaged": "who text",
    "weapon.drawn": "who text",
}


def _noting(fact: str) -> Evolver:
    return lambda state, event: rounds.note(state, event["who"], **{fact: True})


EVOLVERS: Mapping[str, Evolver] = {
    "sheet.set": both(sheet.learn_traits, health.reconcile),
    "pool.changed": rounds.count_spending,
    "roll.made": recent.remember_roll,
    "initiative.set": rounds.set_initiative,
    "round.began": rounds.begin_round,
    "action.taken": _noting("acted"),
    "combat.ended": lambda state, event: recent.forget(state, "blows"),
    "session.ended": lambda state, event: recent.forget(state, "blows", "rolls"),
    "wound.taken": both(health.take_wound, recent.land_blow),
    "wound.healed": health.heal_wound,
    "blow.countered": recent.counter_blow,
    "roll.assisted": recent.add_help,
    "task.advanced": tasks.fold_task,
    "task.abandoned": tasks.fold_task,
    "surprise.sprung": rounds.spring_surprise,
    "fighter.waited": _noting("waiting"),
    "fighter.engaged": _noting("engaged"),
}

REACTIONS = {"initiative.set": initiative.after_initiative}
