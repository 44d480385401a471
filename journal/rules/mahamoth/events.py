"""Mahamoth's own events, how every event changes its marks, and what each sets off."""

from collections.abc import Callable, Mapping

from journal.events import Event
from journal.rules.mahamoth import actions, attacks, effects, flaws, health, memory
from journal.table.scribe import Scribe
from journal.table.system import Evolver, both

# `first` is the entry of the original throw, and `attack` that of the attack behind the event.
ADDED_KEYS = {
    "roll.made": "first attack",  # on a reroll, and on a parry
    "pool.changed": "attack",
    "initiative.shifted": "attack",
}
EVENTS = {
    "roll.changed": "who targets roll replaces first attack",
    "choc.lapsed": "who reason attack",
    "damage.settled": "who steps",
    "character.stabilised": "who text",
    "action.declared": "who pace text",
    "action.forfeited": "who name began",
    "effect.began": "who effect text",
    "effect.ended": "who name began",
    "power.used": "who power initiation text",
    "time.passed": "minutes text",
}


EVOLVERS: Mapping[str, Evolver] = {
    "roll.made": memory.note_roll,
    "roll.changed": memory.note_roll,
    "pool.changed": memory.note_vitality,
    "sheet.set": memory.note_sheet,
    "character.stabilised": memory.note_stable,
    "initiative.shifted": memory.note_shift,
    "choc.lapsed": memory.note_shift,
    "action.declared": actions.note_declared,
    "action.forfeited": actions.note_forfeit,
    "effect.began": effects.note_beginning,
    "effect.ended": effects.note_ending,
    "time.passed": effects.pass_time,
    "session.started": memory.begin_session,
    "scene.began": both(memory.begin_scene, effects.begin_scene),
    "combat.started": memory.begin_fight,
    "round.began": effects.begin_round,
    "turn.began": both(memory.begin_turn, effects.begin_turn),
    "combat.ended": both(memory.end_fight, effects.end_fight),
}


def _begin_round(scribe: Scribe, event: Event) -> None:
    effects.record_endings(scribe, event)
    attacks.shift_initiative(scribe, reason="slowdown")
    health.bleed(scribe)


REACTIONS: Mapping[str, Callable[[Scribe, Event], None]] = {
    "initiative.set": flaws.join_fight,
    "round.began": _begin_round,
    "turn.began": actions.begin_turn,
    "turn.ended": attacks.end_turn,
    "combat.ended": effects.record_endings,
    "scene.began": effects.record_endings,
    "time.passed": effects.record_endings,
}
