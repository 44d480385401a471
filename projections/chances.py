"""Chances in words."""

from collections.abc import Mapping

from journal.messages import Joined, Message, Text
from journal.table.system import RuleSystem

_SMALLEST = 0.0001


def percent(chance: float) -> Text:
    """What is merely unlikely never reads as 0%, nor what is merely likely as 100%."""
    if 0 < chance < _SMALLEST:
        return Message("audit.below", percent=percent(_SMALLEST))
    # A sum of floats may fall a hair short of a true certainty.
    if 1e-12 < 1 - chance < _SMALLEST:
        return Message("audit.above", percent=percent(1 - _SMALLEST))
    return Message("audit.percent", value=round(float(chance) * 100, 2))


def show_outcomes(system: RuleSystem, chances: Mapping[str, float]) -> Text:
    """Success first, which includes the better outcomes."""
    outcomes = sorted(chances, key=lambda outcome: outcome != "success")
    possible = (one for one in outcomes if chances[one] or one == "success")
    return Joined(Joined([system.word(one), percent(chances[one])], " ") for one in possible)
