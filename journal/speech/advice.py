"""For a line with no reading: the word to blame, and the lines nearest to it."""

import re
from collections.abc import Iterator

from journal.errors import Refusal
from journal.language.line import as_word
from journal.speech.readings import Heard
from journal.speech.sentence import Sentence, Unit
from journal.table.names import unknown_name
from journal.text import closest, fold

_BLAMING = ("unknown-word", "unknown-verb", "unknown-name", "ambiguous", "whole-verb")
_MOST_TYPOS = 3
_LIKENESS, _NAMESAKE = 0.75, 0.65
_NOUNS = ("term", "pool", "life", "damage", "money", "verb", "key", "sheetkey", "skill", "wound")
_DEEDS = ("attack", "take", "lose", "gain", "give", "spend", "heal", "buy", "find", "regain")


def blames_a_word(refusal: Refusal) -> bool:
    return refusal.code in _BLAMING


def is_misplaced(heard: Heard, refused: Refusal) -> bool:
    """Whether the exact language took an everyday word, such as `le`, for an abbreviation."""
    word = fold(str(refused.cause.values.get("word", "")))
    units = heard.sentence.units
    return any(
        one.folded.split()[0] == word and (one.has("filler", "link") or " " in one.folded)
        for one in units
    )


def unknown_words(sentence: Sentence) -> list[Unit]:
    return [unit for unit in sentence.head if not unit.roles]


def refusal(heard: Heard, refused: Refusal) -> Refusal:
    """The exact language's own, where it blames the right word and its advice is sound."""
    sentence, is_astray = heard.sentence, is_misplaced(heard, refused)
    if refused.code == "whole-verb" and not is_astray:
        return refused
    denied = next((unit for unit in sentence.head if unit.has("never")), None)
    if denied and (sentence.named or sentence.cast.speaker):
        return Refusal("speech.not-an-act", word=_typed(sentence, denied), note=heard.as_note())
    values, unknown = refused.cause.values, unknown_words(sentence)
    blamed = str(values.get("name", values.get("word", "")))
    if refused.code == "unknown-name" and is_astray and not unknown:
        return Refusal("language.unknown-name", name=blamed)
    is_understood = len(sentence.head) > 1 and heard.matcher.furthest > 0 and "=" not in blamed
    is_sound = refused.cause.key == "language.unknown-name" or not is_understood
    if not sentence.head or (is_sound and not is_astray):
        return refused
    stuck = sentence.head[min(heard.matcher.furthest, len(sentence.head) - 1)]
    word = _typed(sentence, unknown[0] if unknown else stuck)
    if fold(blamed).startswith(fold(word)) and not is_astray:
        return refused
    if word[0].isupper() and unknown and unknown[0].start and not sentence.is_mistyped(unknown[0]):
        names = closest(word, [one.name for one in sentence.cast.everyone])
        return unknown_name(sentence.cast.state, word, names)
    return Refusal("speech.unknown-word", word=word, note=heard.as_note())


def mended(heard: Heard) -> Iterator[str]:
    """With each unknown word respelled; then with those words moved to the free text."""
    sentence = heard.sentence
    unknown = unknown_words(sentence)
    if not 0 < len(unknown) <= _MOST_TYPOS:
        return
    common = sentence.words.with_role(*_NOUNS, *_DEEDS)
    known = [*sentence.cast.parts, *sentence.cast.own_words, *common]
    # One wrong letter in a short name leaves it less alike than any word may be.
    guesses = [
        closest(unit.folded, known, _LIKENESS)
        or closest(unit.folded, sentence.cast.parts, _NAMESAKE)
        for unit in unknown
    ]
    if all(guesses):
        yield _replaced(sentence, unknown, [guess[0] for guess in guesses])
        yield _replaced(sentence, unknown, [guess[-1] for guess in guesses])
    is_prose = all(unit.is_unknown and not sentence.line[unit.start].isupper() for unit in unknown)
    if is_prose and sentence.colon == len(sentence.units) and heard.matcher.furthest > 1:
        moved = " ".join(_typed(sentence, unit) for unit in unknown)
        yield f"{_replaced(sentence, unknown, [''] * len(unknown))} : {moved}"


def spelled_out(line: str, ambiguous: Refusal) -> list[str]:
    """The line with each word that its abbreviation may stand for."""
    values = ambiguous.cause.values
    found = re.search(rf"(?<!\w){re.escape(values['word'])}(?!\w)", line, re.IGNORECASE)
    if not found:
        return []
    return [
        line[: found.start()] + as_word(word) + line[found.end() :] for word in values["candidates"]
    ]


def _typed(sentence: Sentence, unit: Unit) -> str:
    return sentence.line[unit.start : unit.end]


def _replaced(sentence: Sentence, units: list[Unit], words: list[str]) -> str:
    line = sentence.line
    for unit, word in reversed(list(zip(units, words, strict=True))):
        line = line[: unit.start] + word + line[unit.end :]
    return line
