"""The dice statistics, worded for the site."""

from typing import NamedTuple

from journal.messages import Text
from projections.stats import Statistics
from projections.stats.fairness import Bar
from projections.stats.wording import (
    answer,
    caveat,
    show_luck,
    show_plainly,
    show_sample,
    show_verdict,
)


class Histogram(NamedTuple):
    sides: int | str
    caption: Text
    verdict: Text  # with p-values, which anyone's next throw may move
    plainly: Text
    bars: list[Bar]
    tallest: float


class Roller(NamedTuple):
    id: str | None
    name: str | None
    histograms: list[Histogram]
    luck: list[Text]
    answer: Text
    caveat: Text | None


def roller(stats: Statistics) -> Roller:
    histograms = [
        Histogram(
            sample.sides,
            show_sample(sample, origin),
            show_verdict(sample),
            show_plainly(sample),
            sample.histogram,
            max(max(bar.observed, bar.expected) for bar in sample.histogram),
        )
        for die in stats.dice.values()
        for origin, sample in die.origins.items()
    ]
    luck = [show_luck(one, origin) for origin, one in stats.luck.items()]
    return Roller(stats.id, stats.name, histograms, luck, answer(stats), caveat(stats))
