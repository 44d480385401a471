"""Places, quests and promises, and the sentences that are kept whole as the story's own words."""

import re
from collections.abc import Iterator

from journal.events.world import OPEN, PLACE, PROMISE, QUEST, QUESTS
from journal.language.line import as_word, quote
from journal.speech.sentence import PEOPLE, Sentence
from journal.speech.spans.runs import DOUBTS, LONGEST, Span, as_typed, runs
from journal.speech.words import unquoted
from journal.table.world import lookup
from journal.text import closest

_ARTICLES = {"au": "Le ", "aux": "Les ", "l'": "L'"} | {
    one: f"{one.title()} " for one in ("le", "la", "les", "the")
}
_TYPO = 0.8
_INFINITIVE = re.compile(
    r"(?:(?:ne|pas|plus|jamais|rien|tout|le|la|les|lui|leur|se|y|en) |[nls]['’])*"
    r"[a-zà-ÿ]+(?:er|ir|[^è]re)\b"
)


def place(sentence: Sentence, start: int) -> Iterator[Span]:
    """By its whole name, or by words of it with their capital if it is no longer in waiting."""
    state = sentence.cast.state
    for end, typed in _destinations(sentence, start):
        parts = lookup.with_word(state, typed, (PLACE,)) if typed[0].isupper() else []
        whole = lookup.whole(state, typed, (PLACE,))
        found = [whole] if whole else [one for one in parts if not one.prepared]
        # The words as typed, since a secret alias is what makes its line secret.
        yield from (Span(end, as_word(typed) if whole else as_word(one.name)) for one in found)


def likely_place(sentence: Sentence, start: int) -> Iterator[Span]:
    """One that the words are part of, or a typo of."""
    state = sentence.cast.state
    for end, typed in _destinations(sentence, start):
        found = [one.name for one in lookup.with_word(state, typed, (PLACE,))]
        found = found or closest(typed, lookup.names_of(state, (PLACE,)), _TYPO)
        yield from (Span(end, as_word(name)) for name in found)


def new_place(sentence: Sentence, start: int) -> Iterator[Span]:
    """A name with its capital, and with the article that was said before it."""
    before = sentence.units[start - 1].folded.split()[-1] if start else ""
    for run in runs(sentence, start, (*DOUBTS, *PEOPLE, "and", "with", "for", "secret")):
        typed = as_typed(sentence, start, run)
        is_proper = typed[0].isupper() and sentence.line[run[-1].start].isupper()
        if is_proper and not _is_origin(sentence, start):
            yield Span(start + len(run), as_word(_ARTICLES.get(before, "") + typed))


def unmet(sentence: Sentence, start: int) -> Iterator[Span]:
    """A prepared character who has not come on. A secret line brings on nobody."""
    for unit in () if sentence.is_secret else sentence.units[start : start + 1]:
        for name in unit.roles.get("name", ()):
            if (one := sentence.cast.state.named(unquoted(name))) and one.prepared:
                yield Span(start + 1, name)


def whole_party(sentence: Sentence, start: int) -> Iterator[Span]:
    """No word, once every PC has been named."""
    named = {name for unit in sentence.units[:start] for name in unit.roles.get("player", ())}
    if named == {as_word(one.name) for one in sentence.cast.everyone if one.kind == "pc"}:
        yield Span(start)


def quest_name(sentence: Sentence, start: int) -> Iterator[Span]:
    for end, typed in _names(sentence, start):
        found = lookup.with_word(sentence.cast.state, typed, QUESTS)
        found = [one for one in found if one.state == OPEN] or found
        yield from (Span(end, as_word(one.name)) for one in found if not one.prepared)


def open_quest(sentence: Sentence, start: int) -> Iterator[Span]:
    """No word: each that `quest done` may mean."""
    return _open(sentence, start, QUEST)


def open_promise(sentence: Sentence, start: int) -> Iterator[Span]:
    return _open(sentence, start, PROMISE)


def heading(sentence: Sentence, start: int) -> Iterator[Span]:
    """All as far as the next colon, as the name of a new quest."""
    units = sentence.units
    end = next((at for at in range(start, len(units)) if units[at].has("colon")), len(units))
    if start < end and not _is_hushed(sentence):
        yield Span(end, _as_title(unquoted(sentence.typed(start, end - 1))))


def addressee(sentence: Sentence, start: int) -> Iterator[Span]:
    """Whoever is promised something, be they a character or not."""
    return (Span(start + len(run)) for run in runs(sentence, start, (*DOUBTS, "and", "comma")))


def pledge(sentence: Sentence, start: int) -> Iterator[Span]:
    """The rest of the line, where it opens on a verb: the promise's name. The line is its text."""
    if not 0 < start < len(sentence.units):
        return
    first, deed = sentence.units[start], sentence.line[sentence.units[start].start :]
    is_english = sentence.units[start - 1].folded == "to"
    is_verb = deed[0].islower() and not first.has("filler", *PEOPLE, "him")
    if is_verb if is_english else _INFINITIVE.match(deed):
        yield from (one._replace(words=_as_title(deed)) for one in _line(sentence))


def retold(sentence: Sentence, start: int) -> Iterator[Span]:
    """The rest of the line, if it holds no act. The whole line is the free text."""
    rest = sentence.units[start:]
    if not any(unit.has("life", "damage", "xp", "signed", "dice", "option") for unit in rest):
        yield from _line(sentence)


def as_said(sentence: Sentence, start: int) -> Iterator[Span]:
    """No word, at the end of a line that is its own free text."""
    return _line(sentence) if start == len(sentence.units) else iter(())


def _line(sentence: Sentence) -> Iterator[Span]:
    said = sentence.line.removeprefix("secret ").strip()
    if not (said.endswith("?") or _is_hushed(sentence)):
        stop = "." if said[-1].isalnum() else ""
        yield Span(len(sentence.units), text=_capitalised(said) + stop)


def _is_hushed(sentence: Sentence) -> bool:
    """Whether a word suggests that it is not for all to hear, though none makes the line secret."""
    hints = ("secret", "softly", "whisper", "only", "gm")
    return not sentence.is_secret and any(unit.has(*hints) for unit in sentence.units)


def _names(sentence: Sentence, start: int) -> Iterator[tuple[int, str]]:
    for end in range(start, min(start + 2 * LONGEST, len(sentence.units))):
        if typed := unquoted(sentence.typed(start, end)):
            yield end + 1, typed


def _destinations(sentence: Sentence, start: int) -> Iterator[tuple[int, str]]:
    return iter(()) if _is_origin(sentence, start) else _names(sentence, start)


def _is_origin(sentence: Sentence, start: int) -> bool:
    """Elsewhere `de` says nothing before a noun, but `on revient de Tungour` goes the other way."""
    return any(unit.has("of", "with") for unit in sentence.units[:start])


def _open(sentence: Sentence, start: int, kind: str) -> Iterator[Span]:
    for one in sentence.cast.state.known_pages():
        if one.kind == kind and one.state == OPEN and not one.prepared:
            yield Span(start, as_word(one.name))


def _as_title(words: str) -> str:
    return quote(_capitalised(words.rstrip(".!… ")))


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
