"""What a rule system's verdicts mean to those who read them: odds, statistics and recaps."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from journal.events import Event, Roll

SUCCESS = "success"  # among a roll's chances, that of all the outcomes that succeed


class Outcome(NamedTuple):
    """Named in the system's catalogue as `word.NAME`.

    A recap tells it with `recap.result.NAME`, or `recap.hit.NAME` for an attack: the system's own
    phrase, or else the shared one.
    """

    succeeds: bool
    turning_point: Literal["triumph", "disaster"] | None = None
    always_told: bool = False  # however crowded the scene


def _as_judged(roll: Roll) -> str | None:
    return roll.get("outcome")


def _all_alike(roll: Roll) -> Sequence[str]:
    return ()


def _never(roll: Roll, events: Sequence[Event]) -> bool:
    return False


class Outcomes(NamedTuple):
    table: Mapping[str, Outcome] = {}
    defences: Collection[str] = ()  # the purposes of the rolls that answer an attack
    averts: Callable[[Roll, Sequence[Event]], bool] = _never  # of such a roll, and its entry
    told_as: Callable[[Roll], str | None] = _as_judged  # for a finer row of the table
    by_target: Callable[[Roll], Sequence[str]] = _all_alike  # where one roll is judged on each

    def succeeds(self, outcome: str | None) -> bool:
        found = self.table.get(outcome or "")
        return found is not None and found.succeeds

    def succeeded(self, roll: Roll) -> bool:
        return self.succeeds(roll.get("outcome"))

    def targets_hit(self, roll: Roll, targets: Sequence[str]) -> list[str]:
        each = self.by_target(roll) or [roll.get("outcome") or ""] * len(targets)
        return [id for id, outcome in zip(targets, each, strict=False) if self.succeeds(outcome)]
