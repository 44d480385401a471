"""Finding names in prose, whether or not they are linked."""

import re
from collections import defaultdict
from functools import lru_cache

from journal.language.name_words import PARTICLES, TITLES, is_telling
from journal.text import fold

Run = tuple[str, ...]
"""Folded words in a row."""

_WORD = re.compile(r"[^\W_]+")
_INDEFINITE = ("un", "une", "an", "some", "quelque")  # "une pierre" is not Pierre
_fold_word = lru_cache(maxsize=16384)(fold)


class Spotter:
    """A whole name counts in any case. Part of one counts only with its capital, if it is unique.

    So "les cendres" and "des Cendres" name Les Cendres, and "des cendres" does not.
    """

    def __init__(self) -> None:
        self._whole: dict[Run, set[str]] = defaultdict(set)
        self._parts: dict[Run, set[str]] = defaultdict(set)
        self._lengths: dict[str, set[int]] = defaultdict(set)  # of the runs that a word begins

    def learn(self, name: str, bearer: str, *, by_last: bool, by_first: bool = False) -> None:
        """`by_last` lets Orsk stand for Maître Orsk, and `by_first` Ysa for Ysa Morn."""
        typed = _WORD.findall(name)
        words = tuple(map(_fold_word, typed))
        if not any(map(is_telling, words)):
            return
        start = next(at for at, word in enumerate(words) if word not in PARTICLES)
        parts = [words[start:]]
        is_complement = len(words) > start + 1 and words[-2] in PARTICLES  # as in "Tour du Mage"
        if by_last and typed[-1][0].isupper() and not is_complement:
            parts.append(words[-1:])
        if by_first and start == 0 and words[0] not in TITLES:
            parts.append(words[:1])
        for run in (words, *(one for one in parts if is_telling(one[0]))):
            (self._whole if run == words else self._parts)[run].add(bearer)
            self._lengths[run[0]].add(len(run))

    def spot(self, text: str, *, apart_from: str = "") -> set[str]:
        """`apart_from` is for the names within that bearer's own."""
        typed = _WORD.findall(text)
        words, covered = tuple(map(_fold_word, typed)), 0
        found: set[str] = set()
        for at in [at for at, word in enumerate(words) if word in self._lengths]:
            is_common = at > 0 and words[at - 1] in _INDEFINITE and typed[at].islower()
            lengths = sorted(self._lengths[words[at]] - {int(is_common)}, reverse=True)
            for run in (words[at : at + length] for length in lengths):
                bearers = self._whole.get(run, set()) - {apart_from}
                if not bearers and at + len(run) > covered and typed[at][0].isupper():
                    bearers = self._parts.get(run, set()) - {apart_from}
                    bearers = bearers if len(bearers) == 1 else set()
                found |= bearers
                covered = max(covered, at + len(run)) if bearers else covered
        return found
