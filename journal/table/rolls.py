"""Rolls in plain notation, and one way to ask about any roll, whoever judged it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, dropwhile, islice, pairwise, takewhile
from typing import cast

from journal import dice
from journal.errors import Misfit, Refusal
from journal.events import Event, Roll, formula_of, result_of, value_of
from journal.events.rolls import ImportedRoll, NotationRoll
from journal.events.story import RollMade
from journal.language.numbers import DECIMALS, integer
from journal.messages import Joined, Message, Text, signed
from journal.table.command import Command
from journal.table.cups import Cup, TypedCup
from journal.table.grammar.options import FACES, Number, Options
from journal.table.rulebook import Rulebook
from journal.table.scribe import Scribe
from journal.table.sessions import ensure_session
from journal.table.state import Character

NOTATION = "notation"
ROLL_OPTIONS = Options({"dice": ("des", FACES), "total": ("", Number())})


def throw_notation(cup: Cup, notation: dice.Notation, purpose: str) -> NotationRoll:
    rolled = notation.roll(cup.throw)
    roll = cast(NotationRoll, cup.record()) | {
        "judge": NOTATION,
        "version": 1,
        "purpose": purpose,
        "formula": notation.text,
        "dropped": [index for index, die in enumerate(rolled.dice) if not die.kept],
        "kept": [die.face for die in rolled.dice if die.kept],
    }
    if purpose == "initiative" and rolled.exact != rolled.value:
        roll["exact"] = round(float(rolled.exact), DECIMALS)
    if rolled.counts_successes:
        return roll | {"successes": rolled.value, "outcome": None}
    return roll | {"total": rolled.value, "outcome": None}


def declared() -> Roll:
    """The keys of a roll that has a total and no faces."""
    return {"faces": [], "sides": [], "dropped": [], "kept": [], "origin": "declared"}


def faces_typed(command: Command, notation: dice.Notation | None) -> list[int] | None:
    """A bare number is the face of a lone die, or else one face a digit."""
    if not (notation and command.digits):
        return command.faces()
    is_lone = notation.dice_count * notation.repeats == 1
    return [int(command.digits[:12])] if is_lone else list(map(int, command.digits))


def roll_notation(
    scribe: Scribe,
    command: Command,
    who: Character | None,
    formula: str,
    purpose: str = "action",
    targets: Sequence[Character] = (),
    weapon: str = "",
) -> NotationRoll:
    """Records a roll of `formula` with the command's modifiers and faces, or its declared total."""
    total, bonus = command.number("total"), sum(command.modifiers)
    notation = dice.parse(f"{formula}{bonus:+}" if bonus else formula) if formula else None
    faces = faces_typed(command, notation)
    ensure_session(scribe)
    if notation and notation.repeats > 1 and purpose == "action" and total is None:
        return _roll_repeats(scribe, command, who, notation, faces)[0]
    if notation and (total is None or faces):
        roll = throw_notation(scribe.cup(who, faces), notation, purpose)
        check_total(roll, total)
    elif total is not None and faces is None:
        roll = cast(NotationRoll, declared()) | {"judge": NOTATION, "version": 1}
        if notation:
            roll["formula"] = notation.text
        roll |= {"purpose": purpose, "total": total, "outcome": None}
    else:
        raise Refusal("table.missing-dice")
    ids = [target.id for target in targets] or ()
    roller = who.id if who else None
    scribe.emit(RollMade, who=roller, targets=ids, roll=roll, weapon=weapon, text=command.text)
    return roll


def _roll_repeats(
    scribe: Scribe,
    command: Command,
    who: Character | None,
    notation: dice.Notation,
    faces: Sequence[int] | None,
) -> list[NotationRoll]:
    """`6#4d6kh3` is six rolls, each with a proof of its own. Typed faces go to them in order."""
    shares = [None] * notation.repeats if faces is None else _shared_out(notation, faces)
    rolls = []
    for share in shares:
        rolls.append(throw_notation(scribe.cup(who, share), notation.single, "action"))
        scribe.emit(RollMade, who=who.id if who else None, roll=rolls[-1], text=command.text)
    return rolls


def _shared_out(notation: dice.Notation, faces: Sequence[int]) -> list[list[int]]:
    cup = TypedCup(faces)
    thrown = [notation.single.roll(cup.throw).dice for _ in range(notation.repeats)]
    cup.record()  # refuses faces that are left over
    ends = list(accumulate(map(len, thrown), initial=0))
    return [list(faces[start:end]) for start, end in pairwise(ends)]


def number_or_roll(scribe: Scribe, command: Command, purpose: str) -> int:
    """The amount of a wound or a cure: typed, or rolled by the GM with the line's text."""
    if command.notation:
        rolled = roll_notation(
            scribe, command, None, command.notation, purpose, scribe.cast(command)
        )
        return max(0, value_of(rolled))
    if not command.digits:
        raise Refusal("table.missing-amount")
    return integer(command.digits, 0)


def doubt_faces(scribe: Scribe, command: Command, formula: str) -> None:
    """`damage 34` is an amount, though a 2d6 weapon may well have thrown a 3 and a 4."""
    digits = command.digits
    if len(digits) > 1 and not formula.isdecimal():
        with suppress(Refusal):
            throw_notation(TypedCup(list(map(int, digits))), dice.parse(formula), "damage")
            faces = ",".join(digits)
            scribe.warn("table.amount-or-faces", amount=digits, formula=formula, faces=faces)


def refuse_unused(command: Command, *keys: str) -> None:
    """For options that turn out to have no use on this line."""
    for key in filter(command.has, keys):
        raise Refusal("language.unknown-word", word=f"{key}=")


def check_total(roll: Roll, total: int | None) -> None:
    if total is not None and total != value_of(roll):
        raise Misfit("table.total-disagrees", total=total, found=value_of(roll))


def judge_again(system: Rulebook, roll: Roll) -> Roll:
    """The verdict's keys, from the faces. Empty where there is nothing to judge by."""
    if roll["judge"] == system.name:
        return system.judge(roll)
    if roll["judge"] != NOTATION:
        imported = cast(ImportedRoll, roll)
        return ImportedRoll(total=imported["from_faces"]) if "from_faces" in imported else {}
    if roll["origin"] == "declared":
        return {}
    formula = dice.parse(cast(NotationRoll, roll)["formula"])
    again = throw_notation(TypedCup(roll["faces"]), formula, roll["purpose"])
    del again["origin"]
    return again


def is_consistent(system: Rulebook, roll: Roll) -> bool:
    try:
        return all(roll.get(key) == value for key, value in judge_again(system, roll).items())
    except (Refusal, LookupError, TypeError, ValueError):
        return False  # an altered roll may hold anything


def as_known(system: Rulebook, made: RollMade, entry: Sequence[Event]) -> Roll:
    """The roll, with what the reader may know of it from the events that come next."""
    roll = made["roll"]
    after = dropwhile(lambda event: event is not made, entry)
    for event in takewhile(lambda event: "roll" not in event, islice(after, 1, None)):
        roll = system.unveil(roll, event) or roll
    return roll


def chance(system: Rulebook, roll: Roll) -> Mapping[str, float] | None:
    return system.chance(roll) if roll["judge"] == system.name else None


def show_faces(roll: Roll) -> str:
    """A dropped face is both bracketed and struck, since not every font draws the stroke."""
    dropped = set(roll["dropped"])
    faces = (str(face).replace("-", "−") for face in roll["faces"])
    return " ".join(
        f"[{strike(face)}]" if index in dropped else face for index, face in enumerate(faces)
    )


def strike(text: str) -> str:
    return "".join(f"{letter}\u0336" for letter in text)


def show_modifier(value: int, name: Text | None) -> Text:
    return Joined([signed(value), name], " ")


def show_roll(system: Rulebook, roll: Roll) -> Text:
    if roll["judge"] == system.name:
        return system.show_roll(roll)
    value = result_of(roll)
    result = Message("table.successes" if "successes" in roll else "table.number", count=value)
    if not roll["faces"] and value is None:
        return Joined([formula_of(roll), Message("import.unknown-result")])
    if not roll["faces"]:
        return Joined([formula_of(roll), Message("table.declared", result=result)])
    thrown = Joined([show_faces(roll), None if value is None else result], " = ")
    return Joined([formula_of(roll), thrown])
