"""Spaces, capitals and dates, as each language sets them."""

import re
from datetime import date

from babel.dates import format_date

from journal.messages import Text, render, say

_LOCALES = {"en": "en_GB", "fr": "fr"}
_FRENCH_GAP = re.compile(" (?=[:;!?»%])")
_FULL_STOP = re.compile(r"""[.!?…][\s"”»’']*$""")


def typeset(text: Text, lang: str) -> str:
    """French punctuation never starts a line. No space is added, so `10:30` and URLs hold."""
    said = render(text, lang)
    return _FRENCH_GAP.sub("\u00a0", said).replace("« ", "«\u00a0") if lang == "fr" else said


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names further on as they are."""
    return text[:1].upper() + text[1:]


def ends_a_sentence(text: str) -> bool:
    return bool(_FULL_STOP.search(text))


def long_date(iso: str, lang: str, style: str = "long") -> str:
    """`iso` is a date or a time. `style` is `short`, `medium`, `long`, `full` or a CLDR pattern."""
    if not iso:
        return say(lang, "import.undated")
    written = format_date(date.fromisoformat(iso[:10]), style, _LOCALES[lang])
    return re.sub(r"\b1(?= \w)", "1er", written) if lang == "fr" else written
