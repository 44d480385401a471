"""Which rolls were really thrown, and what each roller's dice showed."""

from collections import Counter, defaultdict
from typing import NamedTuple

from journal.dice.faces import MAX_SIDES, Sides, faces_of
from journal.events import Roll, each, has_unknown_roller
from journal.events.story import RollMade
from journal.table import rolls
from journal.table.history import Entry
from journal.table.outcomes import SUCCESS
from journal.table.system import RuleSystem
from journal.view import View
from projections.parts import Part, Parts

_SOMEONE = "?"  # all the rollers whom this audience cannot name


class Throws(NamedTuple):
    """One roller's dice and verdicts, counted."""

    faces: Counter[tuple[Sides, str, int]]  # by size, origin and face
    chances: Counter[tuple[str, float]]  # by origin and chance of success
    successes: Counter[str]  # by origin
    left_out: Counter[str]

    @classmethod
    def none(cls) -> "Throws":
        return cls(Counter(), Counter(), Counter(), Counter())

    def add(self, system: RuleSystem, roll: Roll) -> None:
        origin = roll["origin"]
        if not roll["faces"]:
            self.left_out["declared"] += 1
            return
        for sides, face in zip(roll["sides"], roll["faces"], strict=True):
            if sides is not None and _is_on_die(face, sides):
                self.faces[sides, origin, face] += 1
            else:
                self.left_out["unknown_dice"] += 1
        if roll.get("outcome") and (chances := rolls.chance(system, roll)):
            self.chances[origin, chances[SUCCESS]] += 1
            self.successes[origin] += system.outcomes.succeeded(roll)

    def absorb(self, other: "Throws") -> None:
        self.faces.update(other.faces)
        self.chances.update(other.chances)
        self.successes.update(other.successes)
        self.left_out.update(other.left_out)

    def tallies(self) -> dict[tuple[Sides, str], Counter[int]]:
        """The faces of each size of die, by origin."""
        found: dict[tuple[Sides, str], Counter[int]] = defaultdict(Counter)
        for (sides, origin, face), times in self.faces.items():
            found[sides, origin][face] = times
        return found


def throws_by_roller(parts: Parts) -> dict[str | None, Throws]:
    """By character's id, merged characters together. None is the GM."""
    rollers: dict[str | None, Throws] = defaultdict(Throws.none)
    for found in parts.gather(throws_in):
        for roller, throws in found.items():
            rollers[roller].absorb(throws)
    return dict(rollers)


def throws_in(part: Part) -> dict[str | None, Throws]:
    view = part.view
    rollers: dict[str | None, Throws] = defaultdict(Throws.none)
    for entry in part.entries():
        for event in _thrown(entry):
            roll = rolls.as_known(view.system, event, entry.standing)
            rollers[_roller(view, event)].add(view.system, roll)
        if entry.voided:
            for event in each(RollMade, entry.events):
                if "proof" not in event["roll"] and "place" not in event:
                    rollers[_roller(view, event)].left_out["voided"] += 1
    return dict(rollers)


def _thrown(entry: Entry) -> list[RollMade]:
    """The rolls that stand, and the generated ones that do not, since those were no typos.

    Were those left out, voiding the unwelcome ones would skew the sample.
    """
    standing = list(each(RollMade, entry.standing))
    proofs = [event["roll"].get("proof") for event in standing]
    generated = (one for one in each(RollMade, entry.events) if "proof" in one["roll"])
    return standing + [
        event
        for event in generated
        if "place" not in event and event["roll"]["proof"] not in proofs
    ]


def _roller(view: View, event: RollMade) -> str | None:
    if "who" not in event:
        return _SOMEONE if has_unknown_roller(event) else None
    character = view.now.find(event["who"])
    return character.id if character else _SOMEONE


def _is_on_die(face: int, sides: Sides) -> bool:
    """An imported log may give a die a face that it cannot have."""
    return (sides == "F" or sides <= MAX_SIDES) and face in faces_of(sides)
