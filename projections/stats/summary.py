"""Dice statistics, for the whole table and for each character, with origins kept apart."""

from collections import Counter
from collections.abc import Mapping
from math import fsum, sqrt
from typing import NamedTuple

from journal.dice.faces import Sides, faces_of
from journal.events import GM
from journal.messages import render
from journal.view import View
from projections.parts import Parts
from projections.stats.fairness import Bar, Fairness, Tally, histogram, judge
from projections.stats.throws import Throws, throws_by_roller

# A roller who threw all the table's dice of a kind has the table's own sample: it is tested once.
_Question = tuple[Sides, str, frozenset[tuple[int, int]]]


class Sample(NamedTuple):
    """Dice of one size, dropped ones included."""

    sides: Sides
    thrown: int
    total: int
    histogram: list[Bar]
    fairness: Fairness

    @property
    def mean(self) -> float:
        return self.total / self.thrown

    @property
    def expected_mean(self) -> float:
        faces = faces_of(self.sides)
        return (faces[0] + faces[-1]) / 2


class DieStats(NamedTuple):
    """Only `origins` are tested. `overall` adds them up, and takes the most telling verdict."""

    overall: Sample
    origins: dict[str, Sample]


class Luck(NamedTuple):
    """Successes as the dice fell, against the sum of the exact chances that those rolls had."""

    rolls: int
    successes: int
    expected: float
    deviation: float  # the standard deviation of the number of successes


class Statistics(NamedTuple):
    id: str | None  # None for the whole table, and for the GM
    name: str | None  # None for the whole table
    dice: dict[str, DieStats]  # by `d6`, `d20`…, smallest first
    luck: dict[str, Luck]  # by origin
    left_out: dict[str, int]  # `declared` totals, `voided` rolls, `unknown_dice`
    tests: int  # how many the campaign's verdicts are corrected for
    characters: list["Statistics"]  # for the whole table: each roller's own


def statistics(view: View, who: str | None = None, parts: Parts | None = None) -> Statistics:
    """The table's, or those of `who`, an id or `gm`. Verdicts are the same either way."""
    rollers = throws_by_roller(parts or Parts(view))
    table = Throws.none()
    for throws in rollers.values():
        table.absorb(throws)
    questions = list(
        dict.fromkeys(
            _question(sides, origin, faces)
            for throws in (table, *rollers.values())
            for (sides, origin), faces in throws.tallies().items()
        )
    )
    judged = judge([(sides, dict(faces)) for sides, _, faces in questions])
    verdicts = dict(zip(questions, judged, strict=True))

    def of_roller(id: str | None) -> Statistics:
        summary = _summary(rollers.get(id, Throws.none()), verdicts)
        return summary._replace(id=id, name=render(view.name(id), view.lang))

    if who is not None:
        return of_roller(None if who == GM else who)
    places: dict[str | None, int] = {id: place for place, id in enumerate(view.now.characters)}
    in_order = sorted(rollers, key=lambda id: places.get(id, len(places)))
    return _summary(table, verdicts)._replace(characters=[of_roller(id) for id in in_order])


def stats_json(stats: Statistics) -> dict[str, object]:
    """The JSON of `journal stats`."""
    own: dict[str, object] = {
        "dice": {
            die: _sample_json(overall)
            | {"origins": {origin: _sample_json(one) for origin, one in origins.items()}}
            for die, (overall, origins) in stats.dice.items()
        },
        "successes": {origin: luck._asdict() for origin, luck in stats.luck.items()},
        "left_out": stats.left_out,
        "tests": stats.tests,
    }
    if stats.name is not None:
        return {"name": stats.name, **own}
    return own | {"characters": {one.name: stats_json(one) for one in stats.characters}}


def _sample_json(sample: Sample) -> dict[str, object]:
    return {
        "count": sample.thrown,
        "sum": sample.total,
        "mean": sample.mean,
        "expected_mean": sample.expected_mean,
        **sample.fairness._asdict(),
        "histogram": [bar._asdict() for bar in sample.histogram],
    }


def _question(sides: Sides, origin: str, faces: Tally) -> _Question:
    return sides, origin, frozenset(faces.items())


def _summary(throws: Throws, verdicts: Mapping[_Question, Fairness]) -> Statistics:
    tallies = throws.tallies()
    sizes = sorted({sides for sides, _ in tallies}, key=lambda s: 0 if s == "F" else s)
    dice = {f"d{sides}": _die(sides, tallies, verdicts) for sides in sizes}
    luck = {origin: _luck(throws, origin) for origin in sorted(throws.successes)}
    tests = sum(fairness.p_value is not None for fairness in verdicts.values())
    return Statistics(None, None, dice, luck, dict(sorted(throws.left_out.items())), tests, [])


def _die(
    sides: Sides,
    thrown: Mapping[tuple[Sides, str], Counter[int]],
    verdicts: Mapping[_Question, Fairness],
) -> DieStats:
    tallies = {origin: faces for (size, origin), faces in thrown.items() if size == sides}
    origins = {
        origin: _sample(sides, faces, verdicts[_question(sides, origin, faces)])
        for origin, faces in sorted(tallies.items())
    }
    tested = (one.fairness for one in origins.values() if one.fairness.p_value is not None)
    most_telling = min(tested, key=lambda one: one.p_value or 0, default=Fairness("too-few"))
    return DieStats(_sample(sides, sum(tallies.values(), Counter()), most_telling), origins)


def _sample(sides: Sides, faces: Tally, fairness: Fairness) -> Sample:
    total = sum(face * times for face, times in faces.items())
    return Sample(sides, sum(faces.values()), total, histogram(sides, faces), fairness)


def _luck(throws: Throws, origin: str) -> Luck:
    chances = [chance for source, chance in throws.chances.elements() if source == origin]
    variance = fsum(chance * (1 - chance) for chance in chances)
    return Luck(len(chances), throws.successes[origin], fsum(chances), sqrt(max(0.0, variance)))
