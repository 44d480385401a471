"""Comparing words as people type them."""

import unicodedata
from collections.abc import Iterable

# Unicode decomposes none of these.
_PLAIN = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "đ": "d", "ł": "l", "’": "'", "‘": "'", "ʼ": "'"}
)


def fold(text: str) -> str:
    """The same text without case, accents or ligatures."""
    return text.lower() if text.isascii() else text.translate(_FOLDED)


def closest(word: str, candidates: Iterable[str], likeness: float = 0.6) -> list[str]:
    """The candidates that `word` may be a typo of, best first."""
    from difflib import get_close_matches

    by_folded = {fold(candidate): candidate for candidate in candidates}
    return [by_folded[match] for match in get_close_matches(fold(word), by_folded, 2, likeness)]


class _Folded(dict[int, str]):
    """Each letter is worked out when it is first met."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code).translate(_PLAIN))
        parts = parts.casefold().translate(_PLAIN)
        self[code] = "".join(part for part in parts if not unicodedata.combining(part))
        return self[code]


_FOLDED = _Folded()
