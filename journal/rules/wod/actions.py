"""roll: a pool, on its own, extended, assisting or resisting; or plain notation."""

import re

from journal.dice import Notation
from journal.errors import Refusal
from journal.events import Roll
from journal.language.lexicon import Lexicon
from journal.rules.wod import attacks, recent, reserves, tasks
from journal.rules.wod import plan as plans
from journal.rules.wod.plan import Plan, read_plan, with_declared
from journal.rules.wod.rulebook import DIFFICULTIES, setting
from journal.rules.wod.throwing import Typed, finish_action, make_roll, require_dice
from journal.rules.wod.verdict import SIDES
from journal.table import turns
from journal.table.rolls import roll_notation
from journal.table.scribe import Scribe
from journal.table.state import Character
from journal.table.words import Words

TERMS = plans.TERMS | tasks.TERMS
KEYS = plans.KEYS | tasks.KEYS | Lexicon({"assist": "aide help", "against": "contre resist vs"})


def roll(scribe: Scribe, words: Words) -> None:
    who = words.maybe_character(with_declared(scribe.state, TERMS))
    if notation := words.notation():
        roll_notation(scribe, words, who, notation)
        _hint_at_pool(scribe, notation)
        return
    who, plan = _read_action(scribe, words, who)
    task = tasks.read_task(scribe, words, who, "extended" in plan.flags)
    helped, opposed = (_answered(scribe, words, who, key) for key in ("assist", "against"))
    typed = finish_action(scribe, words, plan)
    made = make_roll(scribe, who, plan, typed, text=words.text)
    if who and task:
        tasks.advance(scribe, who, task, made, len(reserves.willpower_in(plan)))
    if helped:
        _assist(scribe, who, *helped, made["successes"])
    if opposed:
        other, record = opposed
        margin = made["successes"] - record["successes"]
        scribe.emit("roll.resisted", who=who and who.id, targets=[other.id], margin=margin)


def foresee(scribe: Scribe, words: Words) -> Roll:
    """The roll that a line would make, as far as it is known before the throw."""
    if attacks.is_attack(scribe, words):
        plan = attacks.foresee(scribe, words)
    else:
        named = words.maybe_character(with_declared(scribe.state, TERMS))
        _, plan = _read_action(scribe, words, named)
    words.finish()
    require_dice(scribe, plan, Typed())
    return plan.as_roll(scribe.state)


def _read_action(
    scribe: Scribe, words: Words, who: Character | None
) -> tuple[Character | None, Plan]:
    """With no name it is the roll of whoever's turn it is, or else the GM's."""
    state = scribe.state
    if who is None and turns.active(state, scribe.system):
        who = words.active()
    flags = words.terms(with_declared(state, TERMS))
    return who, read_plan(scribe, words, who, Plan("action", setting(state, "difficulty"), flags))


def _answered(
    scribe: Scribe, words: Words, who: Character | None, key: str
) -> tuple[Character, recent.Record] | None:
    """The character that `assist=` or `against=` names, with their latest roll."""
    name = words.option(key)
    if name is None:
        return None
    other = words.resolve(name)
    record = recent.recall(scribe.state, "rolls", other.id)
    if record is None or (who and who.id == other.id):
        raise Refusal("wod.no-roll-to-answer", name=other.name)
    scribe.follows(record["entry"])
    recent.keep_secret(scribe, record.get("helped", record["entry"]))
    return other, record


def _assist(
    scribe: Scribe, who: Character | None, other: Character, record: recent.Record, by: int
) -> None:
    total = record["successes"] + by
    scribe.emit("roll.assisted", who=who and who.id, targets=[other.id], by=by, total=total)
    if "task" in record:
        tasks.lend_a_hand(scribe, other, record["task"], by)


def _hint_at_pool(scribe: Scribe, notation: Notation) -> None:
    """Tables write `5d6` for five dice at difficulty 6."""
    found = re.fullmatch(r"([0-9]+)d([0-9]+)", notation.text.lower())
    if found and int(found[1]) > 1 and (sides := int(found[2])) in DIFFICULTIES:
        difficulty = setting(scribe.state, "difficulty") if sides == SIDES else sides
        scribe.warn("wod.notation-not-pool", count=found[1], sides=sides, difficulty=difficulty)
