"""The geometry of the inline SVG charts. Templates only draw it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from operator import attrgetter
from typing import NamedTuple

WIDTH, HEIGHT = 1000, 100
_MOST_LABELS = 10
_MOST_POINTS = 40
_VALUE = attrgetter("value")


class Reading(NamedTuple):
    """A gauge's value just after an entry. Those since the last session have the session 0."""

    session: int
    value: int
    maximum: int | None
    entry: int = 0
    address: str = ""  # of the entry


class Span(NamedTuple):
    """A session's share of a chart, and its figures for those who cannot see it."""

    session: int
    start: float  # percent of the width
    middle: float
    labelled: bool
    opening: int
    lowest: int
    closing: int


class Point(NamedTuple):
    """A reading that leads to its entry. Its band reaches to the next point's. All in percent."""

    address: str
    entry: int
    value: int
    x: float
    y: float
    width: float


class Chart(NamedTuple):
    low: int
    high: int
    line: str  # SVG paths, in a box of WIDTH by HEIGHT
    area: str
    spans: list[Span]
    points: list[Point]


def chart(readings: Sequence[Reading]) -> Chart:
    """A step line. Every session gets the same width, and shares it among its readings."""
    low = min(0, *(one.value for one in readings))
    high = max(low + 1, *(max(one.value, one.maximum or 0) for one in readings))
    sessions = [list(group) for _, group in groupby(readings, lambda one: one.session)]
    starts = [
        (place + rank / len(group)) / len(sessions)
        for place, group in enumerate(sessions)
        for rank in range(len(group))
    ]

    def height(value: int) -> float:
        return HEIGHT * (high - value) / (high - low)

    ends = zip(readings, [*starts[1:], 1], strict=True)
    steps = "".join(f"V{height(one.value):.1f}H{WIDTH * end:.1f}" for one, end in ends)
    line = f"M0 {height(readings[0].value):.1f}{steps}"
    marked = [(100 * starts[at], readings[at]) for at in _worth_a_point(sessions)]
    points = [
        _point(one, x, height(one.value), end - x)
        for (x, one), end in zip(marked, [*(x for x, _ in marked[1:]), 100], strict=True)
    ]
    return Chart(low, high, line, f"{line}V{height(0):.1f}H0Z", _spans(sessions), points)


def _point(reading: Reading, *place: float) -> Point:
    return Point(reading.address, reading.entry, reading.value, *(round(one, 2) for one in place))


def _worth_a_point(sessions: Sequence[list[Reading]]) -> Iterator[int]:
    """By rank among all readings. Where they would crowd the chart, each session's lowest."""
    are_few, first = sum(map(len, sessions)) <= _MOST_POINTS, 0
    for group in sessions:
        ranks = range(first, first + len(group))
        yield from ranks if are_few else [ranks[group.index(min(group, key=_VALUE))]]
        first = ranks.stop


def _spans(sessions: Sequence[list[Reading]]) -> list[Span]:
    share, every = 100 / len(sessions), ceil(len(sessions) / _MOST_LABELS)
    return [
        Span(
            group[0].session,
            round(place * share, 2),
            round((place + 0.5) * share, 2),
            place % every == every // 2,
            group[0].value,
            min(map(_VALUE, group)),
            group[-1].value,
        )
        for place, group in enumerate(sessions)
    ]
