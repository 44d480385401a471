"""The rest of the line, as free text."""

import re
from collections.abc import Iterator

from journal.speech.sentence import Sentence
from journal.speech.spans.runs import Span
from journal.speech.words import unquoted
from journal.text import closest


def text(sentence: Sentence, start: int) -> Iterator[Span]:
    """All the rest of the line, as typed."""
    if start < len(sentence.units) and not sentence.units[start].has(
        "colon", "comma", "dash", "close"
    ):
        yield Span(len(sentence.units), text=sentence.line[sentence.units[start].start :])


def speech(sentence: Sentence, start: int) -> Iterator[Span]:
    return (span._replace(text=unquoted(span.text)) for span in text(sentence, start))


def quotation(sentence: Sentence, start: int) -> Iterator[Span]:
    for unit in sentence.units[start : start + 1]:
        if unit.folded[0] in '"“„«' and len(unit.folded) > 2:
            yield Span(start + 1, text=unquoted(sentence.typed(start, start)))


def label(sentence: Sentence, start: int) -> Iterator[Span]:
    """What follows the colon, unless it opens on the line's only numbers, which are its dice."""
    has_number = any(unit.has("number", "option") for unit in sentence.head)
    following = sentence.units[start : start + 2]
    is_dice = (
        bool(following) and following[0].has("number", "signed") and (not following[-1].is_unknown)
    )
    if start == sentence.colon + 1 and (has_number or not is_dice):
        yield from text(sentence, start)


def prose(sentence: Sentence, start: int) -> Iterator[Span]:
    """The rest of the line, if nothing in it looks like an act that was mistyped."""
    words = [unit for unit in sentence.head[start:] if not unit.has("filler", "link")]
    is_act = any(re.search(r"[\d=]", unit.folded) and not unit.has("name") for unit in words)
    of_the_game = [
        unit
        for unit in words
        if unit.has("term", "verb", "roll", "attack", "shoot")
        or sentence.is_mistyped(unit)
        or (unit.is_guessed and "term" in unit.roles)
    ]
    others = [unit for unit in words if unit not in of_the_game and "name" not in unit.roles]
    if len(words) < 2 or is_act or len(of_the_game) >= len(others):
        return
    first = sentence.units[start]
    is_verb = first.is_unknown and closest(first.folded, sentence.words.with_role("verb"), 0.8)
    if not (is_verb or first.has("verb", "for", "to")):
        yield from text(sentence, start)


def about(sentence: Sentence, start: int) -> Iterator[Span]:
    """The rest of the line, where it is a name, a colon and more."""
    if start + 1 == sentence.colon < len(sentence.units) and sentence.units[start].has("name"):
        yield from text(sentence, start)


def marked(sentence: Sentence, start: int) -> Iterator[Span]:
    """The rest of the line, where its first word speaks of secrecy."""
    if start < len(sentence.units) and sentence.units[start].has("secret", "gm"):
        yield from text(sentence, start)
