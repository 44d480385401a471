"""Every word that has a role under one rule system: from the data files, and from the verbs.

A folder of data holds `en.toml`, `fr.toml` and `patterns.toml`. See docs/architecture.md.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from journal.language.lexicon import Lexicon
from journal.messages import LANGUAGES
from journal.speech.patterns import Patterns
from journal.speech.words import phrase
from journal.table.grammars import grammar_of
from journal.table.system import RuleSystem

Roles = dict[str, list[str]]  # each role that a word may have, with what it then means
Spellings = Mapping[str, str | Mapping[str, str]]

_ACTING = ("dice", "pools", "combat")  # the groups of verbs whose first name is who does it


class Vocabulary:
    def __init__(self, system: RuleSystem) -> None:
        here = Path(__file__).parent
        folders = [here / "data", here.parent / "rules" / system.name / "speech"]
        self.roles: dict[str, Roles] = defaultdict(dict)
        for lang in LANGUAGES:
            files = [_read(folder / f"{lang}.toml") for folder in folders]
            endings = files[0].pop("endings")
            assert not isinstance(endings, str)
            for file in files:
                self._add_file(file, endings)
        self._add_verbs(system)
        self.roles = dict(self.roles)
        self.patterns = Patterns(_read(folder / "patterns.toml") for folder in folders)

    def with_role(self, *roles: str) -> list[str]:
        return [word for word, own in self.roles.items() if any(role in own for role in roles)]

    def _add(self, spelling: str, role: str, meaning: str) -> None:
        meanings = self.roles[phrase(spelling)].setdefault(role, [])
        if meaning not in meanings:
            meanings.append(meaning)

    def _add_file(self, file: Spellings, endings: Mapping[str, str]) -> None:
        for role, listed in file.items():
            by_meaning = {"": listed} if isinstance(listed, str) else listed
            for meaning, spellings in by_meaning.items():
                for spelling in _conjugated(spellings, endings):
                    self._add(spelling, role, meaning)

    def _add_lexicon(self, lexicon: Lexicon, role: str) -> None:
        for spelling in lexicon.spellings():
            self._add(spelling, role, lexicon.exact(spelling) or spelling)

    def _add_verbs(self, system: RuleSystem) -> None:
        """So that a new verb, term or key is understood with no word of data."""
        verbs = grammar_of(system).verbs
        self._add_lexicon(system.pool_words, "pool")
        self._add_lexicon(system.sheet_keys, "sheetkey")
        for verb in verbs.values():
            for spelling in (verb.name, verb.french, *verb.short.split()):
                if len(spelling) > 1:
                    self._add(spelling, "verb", verb.name)
            if verb.group in _ACTING and verb.name not in ("spend", "gain", "give", "combat"):
                self._add_lexicon(verb.terms, "term")
                self._add_lexicon(verb.keys, "key")
        for roles in self.roles.values():
            acting = [
                name
                for name in roles.get("verb", ())
                if name in verbs and verbs[name].group in _ACTING
            ]
            terms = roles.get("term", ())
            traits = [
                one for one in terms if one in system.sheet_keys and one in verbs["roll"].terms
            ]
            if acting:
                roles["deed"] = acting
            if traits and "pool" not in roles:
                roles["trait"] = traits
                roles.setdefault("sheetkey", traits)
            if "pool" in roles:
                roles.setdefault("sheetkey", roles["pool"])
            if "pool" in roles or "wound" in roles:
                roles.pop("term", None)  # beside a number, these are counted rather than rolled


vocabulary_of = cache(Vocabulary)


def _conjugated(spellings: str, endings: Mapping[str, str]) -> Iterator[str]:
    """`gagn~er` is `gagn` with each of the endings listed as `er`, where `_` is none."""
    for spelling in spellings.split():
        stem, tilde, model = spelling.partition("~")
        if stem and tilde:
            yield from (stem + ending.strip("_") for ending in endings[model].split())
        else:
            yield spelling


def _read(path: Path) -> dict[str, str | Mapping[str, str]]:
    """A rule system needs no data of its own."""
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
