"""The chances of a roll, as a table with bars."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from journal.messages import Message, Text, render, signed
from journal.view import View
from projections.chances import named_outcomes, percent
from projections.odds import Spread
from projections.terminal.pen import Pen, Span

_MOST_ROWS = 24
_RARE = 0.00005  # the far tails that are left out of a long table
_BAR_WIDTH = 24


class Band(NamedTuple):
    """A row of the table: one result, or a range of them."""

    low: int
    high: int
    chance: float
    or_more: float

    @property
    def label(self) -> str:
        ends = dict.fromkeys((self.low, self.high))
        return "…".join(signed(value).lstrip("+") for value in ends)


def show_odds(pen: Pen, view: View, found: Spread | Mapping[str, float]) -> None:
    if isinstance(found, Spread):
        _show_spread(pen, found)
    else:
        _show_outcomes(pen, view, found)


def _show_outcomes(pen: Pen, view: View, found: Mapping[str, float]) -> None:
    outcomes = named_outcomes(view.system, found)
    names = pen.padded(name for name, _ in outcomes)
    for name, (_, chance) in zip(names, outcomes, strict=True):
        pen.line(name, _cell(pen, percent(chance)), _bar(chance))


def _show_spread(pen: Pen, spread: Spread) -> None:
    pen.line(Span(Message("reading.odds.mean", formula=spread.formula, mean=spread.mean), "bold"))
    if spread.repeats > 1:
        pen.line(Message("reading.odds.each", count=spread.repeats))
    if spread.success is not None:
        pen.line(Message("reading.odds.target", n=spread.target, chance=percent(spread.success)))
    bands = _bands(spread)
    names = pen.padded([Message("reading.odds.result"), *(band.label for band in bands)])
    columns = (_cell(pen, Message(f"reading.odds.{key}")) for key in ("exactly", "or-more"))
    pen.line(*(Span(text, "faint") for text in (names[0], *columns)))
    tallest = max(band.chance for band in bands)
    for name, band in zip(names[1:], bands, strict=True):
        cells = (_cell(pen, percent(one)) for one in (band.chance, band.or_more))
        pen.line(name, *cells, _bar(band.chance / tallest))
    if not spread.exact:
        pen.line(Span(Message("reading.odds.inexact"), "faint"))


def _bands(spread: Spread) -> list[Band]:
    """Results one by one, or in ranges if they are many."""
    results, left = [], 1.0
    for value, chance in spread.chances.items():
        is_tail = left < _RARE or 1 - left + chance < _RARE
        if len(spread.chances) <= _MOST_ROWS or not is_tail:
            results.append(Band(value, value, float(chance), left))
        left -= float(chance)
    size = ceil(len(results) / _MOST_ROWS)
    return [_joined(results[start : start + size]) for start in range(0, len(results), size)]


def _joined(run: Sequence[Band]) -> Band:
    return Band(run[0].low, run[-1].high, sum(band.chance for band in run), run[0].or_more)


def _cell(pen: Pen, text: Text) -> str:
    return render(text, pen.lang).rjust(10)


def _bar(share: float) -> str:
    return "█" * round(share * _BAR_WIDTH)
