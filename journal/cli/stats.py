"""journal stats."""

import sys
from collections.abc import Iterator

import click

from journal.cli.base import command
from journal.cli.output import show, show_json
from journal.cli.settings import Settings
from journal.events import GM
from journal.messages import Message, render
from journal.table.secrecy.audience import AUDIENCES
from journal.view import View
from projections.parts import Parts
from projections.stats import Statistics, statistics, stats_json
from projections.stats.fairness import Bar
from projections.stats.wording import answer, footnotes, show_luck, show_sample, show_verdict

_BAR_WIDTH = 30


@command("stats", help="stats.help")
@click.argument("name", required=False)
def stats(settings: Settings, name: str | None) -> None:
    view = settings.view()
    who = None if name is None else _roller(view, name)
    parts = Parts.kept_for("stats", settings.campaign(), view)
    found = statistics(view, who, parts)
    parts.keep()
    if settings.json:
        show_json(stats_json(found))
    else:
        show("\n\n".join("\n".join(lines) for lines in _paragraphs(found, view.lang) if lines))


def _roller(view: View, name: str) -> str:
    return GM if AUDIENCES.exact(name) == GM else view.character(name).id


def _paragraphs(found: Statistics, lang: str) -> Iterator[list[str]]:
    yield [found.name] if found.name else []
    for die in found.dice.values():
        for origin, sample in die.origins.items():
            verdict = render(show_verdict(sample), lang)
            heading = render(show_sample(sample, origin), lang)
            yield [heading, *_chart(sample.histogram), f"  {verdict}"]
    yield _luck(found, lang)
    for character in found.characters:
        if lines := [*_in_brief(character, lang), *_luck(character, lang)]:
            yield [str(character.name), *(f"  {line}" for line in lines)]
    said = Message("stats.question", answer=answer(found)) if found.dice else answer(found)
    yield [render(line, lang) for line in (said, *footnotes(found))]


def _in_brief(character: Statistics, lang: str) -> Iterator[str]:
    for die in character.dice.values():
        for origin, sample in die.origins.items():
            yield render(show_sample(sample, origin), lang)
            if sample.fairness.verdict != "too-few":
                yield f"  {render(show_verdict(sample), lang)}"


def _luck(found: Statistics, lang: str) -> list[str]:
    return [render(show_luck(luck, origin), lang) for origin, luck in found.luck.items()]


def _chart(bars: list[Bar]) -> Iterator[str]:
    block = "█" if "█".encode(sys.stdout.encoding or "ascii", "ignore") else "#"
    labels = [str(bar.low) if bar.low == bar.high else f"{bar.low}-{bar.high}" for bar in bars]
    tallest, widest = max(bar.observed for bar in bars), max(map(len, labels))
    for label, bar in zip(labels, bars, strict=True):
        # Scaled down only, so that a handful of throws looks like a handful.
        length = round(bar.observed * min(1, _BAR_WIDTH / tallest))
        yield f"  {label:>{widest}} | {bar.observed:>{len(str(tallest))}} {block * length}".rstrip()


COMMAND = stats
