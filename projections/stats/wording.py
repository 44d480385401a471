"""Statistics in words, for the terminal and the site. They speak of dice, never of people."""

from collections.abc import Iterator
from math import sqrt

from journal.dice.faces import faces_of
from journal.messages import Joined, Message, Text
from projections.stats.fairness import Verdict, throws_needed
from projections.stats.summary import Luck, Sample, Statistics

_SMALLEST_SHOWN = 0.0001
_LEANING = 2  # standard errors between the mean and a fair die's


def answer(stats: Statistics) -> Text:
    """To "are my dice cursed?", in one sentence: for one roller, or for the table and all at it."""
    if findings := list(dict.fromkeys(_findings(stats))):
        return Message("stats.answer.suspect", findings=[_show_finding(*one) for one in findings])
    if not stats.dice:
        return Message("stats.answer.no-dice")
    return Message("stats.answer.consistent" if _verdicts(stats) else "stats.answer.too-few")


def show_plainly(sample: Sample) -> Text:
    """The verdict without its figures, and which way the die leans."""
    verdict, lean, needed = sample.fairness.verdict, _lean(sample), throws_needed(sample.sides)
    if needed is None:
        return Message("stats.plainly.one-face")
    leaning = ".leaning" if lean != "uneven" and verdict != "suspect" else ""
    way = Message(f"stats.lean.{lean}")
    return Message(f"stats.plainly.{verdict}{leaning}", lean=way, needed=needed)


def show_sample(sample: Sample, origin: str) -> Text:
    figures = Message(
        "stats.figures",
        count=sample.thrown,
        total=sample.total,
        mean=sample.mean,
        expected=sample.expected_mean,
    )
    return Joined([f"d{sample.sides}", Message(f"table.word.{origin}"), figures])


def show_verdict(sample: Sample) -> Text:
    verdict, alone, adjusted = sample.fairness
    if alone is not None and adjusted is not None:
        return Message(f"stats.{verdict}", alone=_show_p(alone), adjusted=_show_p(adjusted))
    needed = throws_needed(sample.sides)
    return Message("stats.too-few", needed=needed) if needed else Message("stats.one-face")


def show_luck(luck: Luck, origin: str) -> Text:
    return Message("stats.luck", origin=Message(f"table.word.{origin}"), **luck._asdict())


def footnotes(stats: Statistics) -> list[Text]:
    """What the figures leave out, and what the verdicts do and do not mean."""
    notes: list[Text] = []
    if stats.left_out:
        parts = [Message(f"stats.left-out.{why}", count=n) for why, n in stats.left_out.items()]
        notes.append(Message("stats.left-out", parts=parts))
    if warning := caveat(stats):
        notes += [Message("stats.corrected", tests=stats.tests)] if stats.tests > 1 else []
        notes.append(warning)
    return notes


def caveat(stats: Statistics) -> Text | None:
    """What must be said wherever a verdict is."""
    if verdicts := _verdicts(stats):
        return Message("stats.if-suspect" if "suspect" in verdicts else "stats.no-proof")
    return None


def _verdicts(stats: Statistics) -> set[Verdict]:
    dice = (die for one in (stats, *stats.characters) for die in one.dice.values())
    return {die.overall.fairness.verdict for die in dice} - {"too-few"}


def _findings(stats: Statistics) -> Iterator[tuple[str | None, int | str, str]]:
    """Whose die, which, and how it leans. The table's is named only if no roller's explains it."""
    named = [(one.name, *found) for one in stats.characters for found in _suspects(one)]
    yield from named
    explained = {found[1:] for found in named}
    yield from ((None, *found) for found in _suspects(stats) if found not in explained)


def _suspects(stats: Statistics) -> Iterator[tuple[int | str, str]]:
    samples = (sample for die in stats.dice.values() for sample in die.origins.values())
    return ((one.sides, _lean(one)) for one in samples if one.fairness.verdict == "suspect")


def _lean(sample: Sample) -> str:
    spread = sqrt((len(faces_of(sample.sides)) ** 2 - 1) / 12 / sample.thrown)
    gap = sample.mean - sample.expected_mean
    return "uneven" if abs(gap) <= _LEANING * spread else "low" if gap < 0 else "high"


def _show_finding(name: str | None, sides: int | str, lean: str) -> Text:
    key = "stats.finding.of" if name else "stats.finding"
    return Message(key, name=name, sides=sides, lean=Message(f"stats.lean.{lean}"))


def _show_p(p_value: float) -> Text:
    if p_value < _SMALLEST_SHOWN:
        return Message("stats.p-below", p=_SMALLEST_SHOWN)
    return Message("stats.p", p=p_value)
