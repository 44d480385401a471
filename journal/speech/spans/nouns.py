"""Things and new names."""

from collections.abc import Iterator

from journal.language.line import as_word
from journal.speech.sentence import Sentence, Unit
from journal.speech.spans.runs import (
    BREAKS,
    COUNTED,
    DOUBTS,
    GEAR,
    LONGEST,
    MOVES,
    Span,
    as_typed,
    runs,
)
from journal.speech.words import phrase, singular, unquoted
from journal.table.names import split

_ON_A_SHEET = ("sheetkey", "life", "times", "kind", "dash", "open", "like")


def thing(sentence: Sentence, start: int) -> Iterator[Span]:
    """What someone already holds keeps its spelling."""
    for run in runs(sentence, start, BREAKS):
        first, is_gear = run[0], any(unit.has(*GEAR) for unit in run)
        is_counted = first.has(*COUNTED, "abstract", *MOVES, "to", "be")
        # `a silver tankard` is one thing, and `5 silver coins` no thing at all.
        is_metal = run[-1].is_unknown and start > 0 and sentence.units[start - 1].folded == "a"
        is_counted |= first.has("money", "counter") and not is_metal
        is_counted |= any(unit.has("life", "damage", "xp", "pool") for unit in run)
        is_doubtful = is_counted or sentence.is_mistyped(first) or run[-1].has("abstract")
        if is_gear or (any(unit.is_unknown for unit in run) and not is_doubtful):
            typed = as_typed(sentence, start, run)
            same = (
                one for one in _items(sentence) if singular(phrase(one)) == singular(phrase(typed))
            )
            yield Span(start + len(run), as_word(next(same, typed)))


def known_thing(sentence: Sentence, start: int) -> Iterator[Span]:
    """A thing that is known for one: whoever `takes` anything else may be taking fright."""
    if start < len(sentence.units) and sentence.units[start].has(*GEAR):
        yield from thing(sentence, start)


def prop(sentence: Sentence, start: int) -> Iterator[Span]:
    """A known thing that is only mentioned, as free text."""
    return (Span(one.end, text=unquoted(one.words)) for one in known_thing(sentence, start))


def held(sentence: Sentence, start: int) -> Iterator[Span]:
    """An item of someone on the line, by its name or by some words of it."""
    items = {item: singular(phrase(item)) for item in _items(sentence)}
    for run in runs(sentence, start, ("colon",)):
        said = singular(" ".join(unit.folded for unit in run))
        is_plain = not any(unit.has(*COUNTED, "money", "name") for unit in run)
        whole = [item for item, key in items.items() if key == said]
        part = [item for item, key in items.items() if is_plain and f" {said} " in f" {key} "]
        yield from (Span(start + len(run), as_word(item)) for item in whole or part)


def supply(sentence: Sentence, start: int) -> Iterator[Span]:
    """An item that using uses up: a potion, but not a rope."""
    for span in held(sentence, start):
        if not any(
            unit.has("lasting", "gun", "blade") for unit in sentence.units[start : span.end]
        ):
            yield span


def _items(sentence: Sentence) -> list[str]:
    cast = sentence.cast
    holders = [*sentence.named, *filter(None, [cast.speaker]), cast.state.party]
    return [item for one in holders for item, count in one.items.items() if count]


def new_name(sentence: Sentence, start: int) -> Iterator[Span]:
    """Up to the first word of a sheet. An article belongs to it only with a capital."""
    units = sentence.units
    if start < len(units) and units[start].has("quoted"):
        yield Span(start + 1, units[start].roles["quoted"][0])
    stops = (*DOUBTS, *_ON_A_SHEET, "and", "comma", "with", "secret", "verb", "called", "arrives")
    for end, unit in enumerate(units[start : start + LONGEST], start):
        is_capital = sentence.line[unit.start].isupper()
        is_first = end == start and is_capital and not unit.has("quoted", "option", "dice")
        if not unit.folded[0].isalpha() or (unit.has(*stops) and not is_first):
            return
        if not is_capital and (
            unit.has("filler", "link") if end == start else sentence.is_mistyped(unit)
        ):
            return
        if not unit.has("filler", "link"):
            yield Span(end + 1, as_word(sentence.typed(start, end)))


def proper_name(sentence: Sentence, start: int) -> Iterator[Span]:
    """A new name whose last word has a capital, or that is typed with none at all."""
    for span in new_name(sentence, start):
        last = sentence.line[sentence.units[span.end - 1].start]
        if not last.islower() or span.end == start + 1:
            yield span


def epithet(sentence: Sentence, start: int) -> Iterator[Span]:
    """Words with no capital after a name. Any that could end the name could describe it instead."""
    for span in new_name(sentence, start):
        if (typed := sentence.typed(start, span.end - 1))[0].islower():
            yield Span(span.end, text=typed)


def new_word(sentence: Sentence, start: int) -> Iterator[Span]:
    """One word that nothing knows, such as a career."""
    for unit in sentence.units[start : start + 1]:
        if unit.has("own") or (unit.is_unknown and not sentence.is_mistyped(unit)):
            yield Span(start + 1, sentence.typed(start, start))


def new_rating(sentence: Sentence, start: int) -> Iterator[Span]:
    """`médecin=2`, as `médecin:2`, unless it looks like a slip of the finger."""
    for unit in sentence.units[start : start + 1]:
        key, _, value = unit.folded.partition("=")
        is_new = unit.has("other-setting") and key.isalpha() and key not in sentence.words.roles
        if is_new and value.isdecimal() and not sentence.is_mistyped(Unit(key, 0, 0, {})):
            yield Span(start + 1, sentence.typed(start, start).replace("=", ":"))


def kit(sentence: Sentence, start: int) -> Iterator[Span]:
    """`équipement="pistolet, corde"`, as one `item=` for each."""
    for unit in sentence.units[start : start + 1]:
        if "equipment" in sentence.words.roles.get(unit.folded.partition("=")[0], {}):
            listed = unquoted(sentence.typed(start, start).partition("=")[2])
            if items := [f"item={as_word(item)}" for item in split(listed)]:
                yield Span(start + 1, " ".join(items))


def word(sentence: Sentence, start: int) -> Iterator[Span]:
    for unit in sentence.units[start : start + 1]:
        if unit.folded[0].isalpha() and not unit.has(*DOUBTS, "filler", "link"):
            yield Span(start + 1, as_word(sentence.typed(start, start)))
