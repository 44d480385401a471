"""Finding names in prose, whether or not they are linked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from journal.language.name_words import PARTICLES, TITLES, is_telling
from journal.text import fold

_WORD = re.compile(r"[^\W_]+")
_INDEFINITE = ("un", "une", "an", "some", "quelque")  # "une pierre" is not Pierre


class _Form(NamedTuple):
    words: tuple[str, ...]
    bearer: str
    is_whole: bool


class Spotter:
    """A whole name counts in any case. Part of one counts only with its capital, if it is unique.

    So "les cendres" and "des Cendres" name Les Cendres, and "des cendres" does not.
    """

    def __init__(self) -> None:
        self._forms: dict[str, set[_Form]] = defaultdict(set)  # by first word

    def learn(self, name: str, bearer: str, *, by_last: bool, by_first: bool = False) -> None:
        """`by_last` lets Orsk stand for Maître Orsk, and `by_first` Ysa for Ysa Morn."""
        typed = _WORD.findall(name)
        words = tuple(map(fold, typed))
        if not any(map(is_telling, words)):
            return
        start = next(at for at, word in enumerate(words) if word not in PARTICLES)
        parts = [words[start:]]
        if by_last and typed[-1][0].isupper() and not PARTICLES & {*words[start:-1][-1:]}:
            parts.append(words[-1:])
        if by_first and start == 0 and words[0] not in TITLES:
            parts.append(words[:1])
        self._forms[words[0]].add(_Form(words, bearer, is_whole=True))
        for part in (one for one in parts if one != words and is_telling(one[0])):
            self._forms[part[0]].add(_Form(part, bearer, is_whole=False))

    def spot(self, text: str) -> set[str]:
        typed = _WORD.findall(text)
        words, covered = tuple(map(fold, typed)), 0
        found: set[str] = set()
        for at in (at for at, word in enumerate(words) if word in self._forms):
            forms = list(self._starting(words, at))
            if at and typed[at].islower() and words[at - 1] in _INDEFINITE:
                forms = [form for form in forms if len(form.words) > 1]
            whole = [form for form in forms if form.is_whole]
            found.update(form.bearer for form in whole)
            covered = max([covered, *(at + len(form.words) for form in whole)])
            parts = {form.bearer for form in forms if at + len(form.words) > covered}
            if len(parts) == 1 and typed[at][0].isupper():
                found |= parts
        return found

    def _starting(self, words: tuple[str, ...], at: int) -> Iterator[_Form]:
        return (
            one for one in self._forms[words[at]] if words[at : at + len(one.words)] == one.words
        )
