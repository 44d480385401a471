"""Comparing words as people type them."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Unicode decomposes none of these.
_PLAIN = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "đ": "d", "ł": "l", "’": "'", "‘": "'", "ʼ": "'"}
)


def fold(text: str) -> str:
    """The same text without case, accents or ligatures."""
    return text.lower() if text.isascii() else "".join(map(_fold_letter, text))


def closest(word: str, candidates: Iterable[str], likeness: float = 0.6) -> list[str]:
    """The candidates that `word` may be a typo of, best first."""
    from difflib import get_close_matches

    by_folded = {fold(candidate): candidate for candidate in candidates}
    return [by_folded[match] for match in get_close_matches(fold(word), by_folded, 2, likeness)]


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", letter.translate(_PLAIN)).casefold().translate(_PLAIN)
    return "".join(part for part in parts if not unicodedata.combining(part))
