"""A planned roll gets its faces, from the journal or from the table, and is recorded."""

from collections.abc import Collection, Sequence
from typing import cast

from journal import dice
from journal.errors import Misfit, Refusal
from journal.events import value_of
from journal.events.rolls import NotationRoll
from journal.events.story import RollMade
from journal.rules.generic import added_dice, verdict
from journal.rules.generic.events import GenericRoll, as_own
from journal.rules.generic.plan import has_effects
from journal.rules.generic.vocabulary import NAME
from journal.table import rolls
from journal.table.command import Command
from journal.table.scribe import Scribe
from journal.table.sessions import ensure_session
from journal.table.state import Character

VERSION = 1


def make_roll(
    scribe: Scribe,
    command: Command,
    who: Character | None,
    planned: GenericRoll,
    targets: Sequence[Character] = (),
    unseen: Collection[int] = (),
    weapon: str = "",
) -> None:
    """`unseen` holds the ranks of the targets whose defence players may not know."""
    if "formula" in planned and _has_more_dice(scribe, command, planned):
        added_dice.refuse_run_together(command, planned["formula"])
    if "scale" not in planned:
        plain, formula = command._replace(modifiers=()), planned.get("formula", "")
        rolls.roll_notation(scribe, plain, who, formula, planned["purpose"], targets, weapon)
        return
    ensure_session(scribe)
    roll = (
        GenericRoll(judge=NAME, version=VERSION) | planned | _fallen(scribe, command, who, planned)
    )
    roll |= verdict.judge(roll)
    rolls.check_total(roll, command.number("total"))
    for rank in unseen:
        roll["defences"][rank] = {"reached": value_of(roll) >= roll["defences"][rank]["value"]}
    ids = [target.id for target in targets] or ()
    is_bare = roll.get("naturals") and not (roll["outcome"] or has_effects(roll))
    stored = _as_notation(roll) if is_bare else roll
    roller = who.id if who else None
    scribe.emit(RollMade, who=roller, targets=ids, roll=stored, weapon=weapon, text=command.text)


def _has_more_dice(scribe: Scribe, command: Command, planned: GenericRoll) -> bool:
    """Than the table is used to: then a bare number does not say what each showed."""
    of_effects = any("dice" in one for one in planned.get("modifiers", ()))
    return bool(planned.get("edge") or of_effects or added_dice.on_line(scribe.state, command))


def _fallen(
    scribe: Scribe, command: Command, who: Character | None, planned: GenericRoll
) -> GenericRoll:
    total, tens = command.number("total"), verdict.tens_dice(planned)
    notation = dice.parse(planned["formula"]) if "formula" in planned else None
    faces = rolls.faces_typed(command, notation)
    if total is not None and faces is None:
        return as_own(rolls.declared()) | {"total": total}
    if notation is None:
        raise Refusal("table.missing-dice")
    is_fate = all(pool.sides == "F" and not pool.explodes for pool in notation.pools)
    if faces and is_fate and len(faces) < notation.dice_count:
        raise Misfit("generic.short-hand", given=len(faces), count=notation.dice_count)
    cup = scribe.cup(who, [faces[0], *map(_tens_face, faces[1:])] if faces and tens else faces)
    notation.roll(cup.throw)
    cup.throw_many(tens, 10)
    return as_own(cup.record())


def _tens_face(typed: int) -> int:
    """A tens die is marked 00 to 90."""
    return typed // 10 if typed % 10 == 0 else typed


def _as_notation(roll: GenericRoll) -> GenericRoll:
    """For a d20 that showed neither 1 nor 20, where there was no number to reach."""
    kept = {key: value for key, value in roll.items() if key in NotationRoll.__annotations__}
    return cast(GenericRoll, kept) | {"judge": rolls.NOTATION}
