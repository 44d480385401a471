"""Whether the faces of a die look like chance. docs/accuracy.md gives the method."""

from collections.abc import Mapping, Sequence
from math import ceil, erfc, exp, fsum, lgamma, log, sqrt
from typing import Literal, NamedTuple

from journal.dice.faces import Sides, faces_of

Verdict = Literal["too-few", "consistent", "suspect"]
Tally = Mapping[int, int]
"""How many times each face came up."""

FALSE_ALARMS = 0.01
"""The share of fair campaigns that may have anything called suspect. It is stricter than the usual
5%, because the χ² law understates rare events in small samples, and an alarm costs a table dearly.
"""
_LEAST_EXPECTED = 5
_MOST_BARS = 20


class Bar(NamedTuple):
    """How often the faces from `low` to `high` came up, and how often they would on average."""

    low: int
    high: int
    observed: int
    expected: float


class Fairness(NamedTuple):
    """`p_value` stands alone; `adjusted_p_value` allows for the other tests, and decides."""

    verdict: Verdict
    p_value: float | None = None
    adjusted_p_value: float | None = None


def judge(samples: Sequence[tuple[Sides, Tally]]) -> list[Fairness]:
    """Test samples together, with Holm's correction. Those too small to test cost nothing."""
    results = [Fairness("too-few")] * len(samples)
    p_values = [p_value(sides, tally) for sides, tally in samples]
    tested = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted = 0.0
    for rank, (p, place) in enumerate(tested):
        adjusted = max(adjusted, min(1.0, p * (len(tested) - rank)))
        verdict: Verdict = "suspect" if adjusted < FALSE_ALARMS else "consistent"
        results[place] = Fairness(verdict, p, adjusted)
    return results


def p_value(sides: Sides, tally: Tally) -> float | None:
    """Pearson's test: the chance that a fair die falls this unevenly, or None if too few fell."""
    count, needed = sum(tally.values()), throws_needed(sides)
    if needed is None or count < needed:
        return None
    faces = len(faces_of(sides))
    bars = histogram(sides, tally, faces if count >= _LEAST_EXPECTED * faces else _MOST_BARS)
    statistic = fsum((bar.observed - bar.expected) ** 2 / bar.expected for bar in bars)
    return chi_squared_tail(statistic, len(bars) - 1)


def throws_needed(sides: Sides) -> int | None:
    """Enough for the narrowest bar to expect five throws. No number will do for a one-sided die."""
    faces = len(faces_of(sides))
    narrowest = max(1, faces // _MOST_BARS)
    return ceil(_LEAST_EXPECTED * faces / narrowest) if faces > 1 else None


def histogram(sides: Sides, tally: Tally, most_bars: int = _MOST_BARS) -> list[Bar]:
    """A bar for each face or, on a large die, for each of `most_bars` runs of faces."""
    faces = faces_of(sides)
    size = min(len(faces), most_bars)
    observed = [0] * size
    for face, times in tally.items():
        observed[faces.index(face) * size // len(faces)] += times
    per_face = sum(observed) / len(faces)
    edges = [ceil(place * len(faces) / size) for place in range(size + 1)]
    return [
        Bar(faces[start], faces[stop - 1], times, per_face * (stop - start))
        for start, stop, times in zip(edges, edges[1:], observed, strict=False)
    ]


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """P(χ² ≥ statistic). For whole degrees of freedom it is a finite sum."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    odd = freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, fsum(terms) + (erfc(sqrt(half)) if odd else 0.0))
