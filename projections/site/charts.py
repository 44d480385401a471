"""The geometry of the inline SVG charts. Templates only draw it."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

WIDTH, HEIGHT = 1000, 100
_MOST_LABELS = 10


class Reading(NamedTuple):
    """A gauge's value just after an entry."""

    session: int
    value: int
    maximum: int | None


class Span(NamedTuple):
    """A session's share of a chart, and its figures for those who cannot see it."""

    session: int
    start: float  # percent of the width
    middle: float
    labelled: bool
    opening: int
    lowest: int
    closing: int


class Chart(NamedTuple):
    low: int
    high: int
    line: str  # SVG paths, in a box of WIDTH by HEIGHT
    area: str
    spans: list[Span]


def chart(readings: Sequence[Reading]) -> Chart:
    """A step line. Every session gets the same width, and shares it among its readings."""
    low = min(0, *(one.value for one in readings))
    high = max(low + 1, *(max(one.value, one.maximum or 0) for one in readings))
    sessions = [
        (number, [one.value for one in group])
        for number, group in groupby(readings, lambda one: one.session)
    ]

    def height(value: int) -> str:
        return f"{HEIGHT * (high - value) / (high - low):.1f}"

    steps = "".join(
        f"V{height(value)}H{WIDTH * (place + (rank + 1) / len(values)) / len(sessions):.1f}"
        for place, (_, values) in enumerate(sessions)
        for rank, value in enumerate(values)
    )
    line = f"M0 {height(readings[0].value)}{steps}"
    return Chart(low, high, line, f"{line}V{height(0)}H0Z", _spans(sessions))


def _spans(sessions: Sequence[tuple[int, list[int]]]) -> list[Span]:
    share, every = 100 / len(sessions), ceil(len(sessions) / _MOST_LABELS)
    return [
        Span(
            number,
            round(place * share, 2),
            round((place + 0.5) * share, 2),
            place % every == every // 2,
            values[0],
            min(values),
            values[-1],
        )
        for place, (number, values) in enumerate(sessions)
    ]
