"""Chances in words."""

from collections.abc import Mapping
from functools import lru_cache

from journal.messages import Joined, Message, Text
from journal.table.outcomes import SUCCESS
from journal.table.system import RuleSystem

_SMALLEST = 0.0001


def percent(chance: float) -> Text:
    """What is merely unlikely never reads as 0%, nor what is merely likely as 100%."""
    if 0 < chance < _SMALLEST:
        return Message("audit.below", percent=_rounded(_SMALLEST))
    # A sum of floats may fall a hair short of a true certainty.
    if 1e-12 < 1 - chance < _SMALLEST:
        return Message("audit.above", percent=_rounded(1 - _SMALLEST))
    return _rounded(chance)


def _rounded(chance: float) -> Text:
    return Message("audit.percent", value=round(float(chance) * 100, 2))


def named_outcomes(system: RuleSystem, chances: Mapping[str, float]) -> list[tuple[Text, float]]:
    """Success first, then the better outcomes that it includes, then the rest."""
    named, succeeds = [], system.outcomes.succeeds
    for outcome in sorted(chances, key=lambda one: (one != SUCCESS, not succeeds(one))):
        name = system.word(outcome)
        if outcome != SUCCESS and succeeds(outcome):
            name = Message("audit.of-which", outcome=name)
        named.append((name, chances[outcome]))
    return named


def show_outcomes(system: RuleSystem, chances: Mapping[str, float]) -> Text:
    return _show_outcomes(system, *chances.items())


@lru_cache(maxsize=256)
def _show_outcomes(system: RuleSystem, *chances: tuple[str, float]) -> Text:
    first, *others = named_outcomes(system, dict(chances))
    possible = [first, *(outcome for outcome in others if outcome[1])]
    return Joined(Joined([name, percent(chance)], " ") for name, chance in possible)
