"""A cursor over the text of a roll."""

import re

from journal.errors import Refusal

MAX_VALUE = 10**15
"""Every result stays exact in SQLite, in a spreadsheet and in a browser's JSON."""

_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "≥": ">=", "≤": "<="})
_DIGITS = re.compile(r"[0-9]+")
_QUOTED_LENGTH = 40


def plain(text: str) -> str:
    """Lower case, with the signs of a keyboard for those of a word processor."""
    return " ".join(text.lower().translate(_PLAIN_SIGNS).split())


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = plain(text)
        self.position = 0

    @property
    def rest(self) -> str:
        return self.text[self.position :]

    def take(self, *symbols: str) -> str:
        """Pass the first of these symbols that comes next, and give it; else the empty string."""
        for symbol in symbols:
            if self.text.startswith(symbol, self.position):
                self.position += len(symbol)
                return symbol
        return ""

    def operator(self, *symbols: str) -> str:
        """Like `take`, but spaces may surround it. Elsewhere they may not: `1d6 2` is no d62."""
        start = self.position
        self.take(" ")
        if symbol := self.take(*symbols):
            self.take(" ")
        else:
            self.position = start
        return symbol

    def number(self) -> int | None:
        """Anything beyond every limit reads as just beyond them, so that its length is free."""
        found = _DIGITS.match(self.text, self.position)
        if not found:
            return None
        self.position = found.end()
        digits = found[0].lstrip("0") or "0"
        return int(digits) if len(digits) <= len(str(MAX_VALUE)) else MAX_VALUE + 1

    def refusal(self, key: str, **values: object) -> Refusal:
        return Refusal(key, text=clip(self.text), **values)

    def unexpected(self) -> Refusal:
        if not self.rest:
            return self.refusal("dice.unfinished-notation")
        return self.refusal("dice.bad-notation", rest=clip(self.rest.lstrip()))


def clip(text: str) -> str:
    """Short and printable enough to quote in a message."""
    shown = "".join(sign if sign.isprintable() else "?" for sign in text[:_QUOTED_LENGTH])
    return shown if len(text) <= _QUOTED_LENGTH else f"{shown}…"
