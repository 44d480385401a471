"""Statistics in words, for the terminal and the site. They speak of dice, never of people."""

from journal.messages import Joined, Message, Text
from projections.stats.fairness import throws_needed
from projections.stats.summary import Luck, Sample, Statistics

_SMALLEST_SHOWN = 0.0001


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
    notes: list[Text] = [] if stats.dice else [Message("stats.no-dice")]
    if stats.left_out:
        parts = [Message(f"stats.left-out.{why}", count=n) for why, n in stats.left_out.items()]
        notes.append(Message("stats.left-out", parts=parts))
    dice = (die for one in (stats, *stats.characters) for die in one.dice.values())
    verdicts = {die.overall.fairness.verdict for die in dice} - {"too-few"}
    if verdicts and stats.tests > 1:
        notes.append(Message("stats.corrected", tests=stats.tests))
    if verdicts:
        notes.append(Message("stats.if-suspect" if "suspect" in verdicts else "stats.no-proof"))
    return notes


def _show_p(p_value: float) -> Text:
    if p_value < _SMALLEST_SHOWN:
        return Message("stats.p-below", p=_SMALLEST_SHOWN)
    return Message("stats.p", p=p_value)
