"""Spaces, capitals and dates, as each language sets them."""

import re
from datetime import date
from functools import lru_cache

from babel.dates import format_date

from journal.messages import Text, say

_LOCALES = {"en": "en_GB", "fr": "fr"}
_FRENCH_GAPS = [(gap, gap.replace(" ", "\u00a0")) for gap in (*(f" {m}" for m in ":;!?»%"), "« ")]
_FULL_STOP = re.compile(r"""[.!?…][\s"”»’']*$""")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\b[DM][rs]\.) (?=[A-ZÀ-Ý«“])")
_PLAIN_WORD = re.compile(r"(?:\[\[)?[\w'’-]+(?:\]\]|,)?")
_LONG_SENTENCE = 40  # words


def typeset(text: Text, lang: str) -> str:
    """French punctuation never starts a line. No space is added, so `10:30` and URLs hold."""
    said = text if isinstance(text, str) else text.say(lang)
    return _in_french(said) if lang == "fr" else said


@lru_cache(maxsize=2048)
def _in_french(text: str) -> str:
    for gap, unbreakable in _FRENCH_GAPS:
        text = text.replace(gap, unbreakable)
    return text


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names further on as they are."""
    return text[:1].upper() + text[1:]


def ends_a_sentence(text: str) -> bool:
    return bool(_FULL_STOP.search(text))


def stopped(text: str) -> str:
    return text if not text or ends_a_sentence(text) else f"{text}."


def polished(text: str) -> str:
    """A hasty line, with a capital and a full stop. An address at either end is left be."""
    words = text.split(" ")
    text = capitalised(text) if _PLAIN_WORD.fullmatch(words[0]) and words[0].islower() else text
    is_open = "\n" not in text and text[:1] not in "#|>-" and _PLAIN_WORD.fullmatch(words[-1])
    return f"{text}." if is_open else text


def sentences_of(text: str) -> list[str]:
    return _BETWEEN_SENTENCES.split(text)


def first_sentences(text: str, words: int) -> str:
    """The first, and as many more as fit in about that many words. A very long first one is cut."""
    kept, *others = sentences_of(text)
    for sentence in others:
        if f"{kept} {sentence}".count(" ") >= words:
            break
        kept = f"{kept} {sentence}"
    room = max(2 * words, _LONG_SENTENCE)
    return " ".join(kept.split(" ")[:room]) + "…" if kept.count(" ") >= room else kept


@lru_cache(maxsize=2048)
def long_date(iso: str, lang: str, style: str = "long") -> str:
    """`iso` is a date or a time. `style` is `short`, `medium`, `long`, `full` or a CLDR pattern."""
    if not iso:
        return say(lang, "import.undated")
    written = format_date(date.fromisoformat(iso[:10]), style, _LOCALES[lang])
    return re.sub(r"\b1(?= \w)", "1er", written) if lang == "fr" else written
