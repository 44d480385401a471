"""Sentences in French and English, looked up in templates/messages/LANG/TOPIC.json.

A rule system is a topic too, and keeps its own in its folder, as messages/LANG.json.

A key is `topic.name`. A pattern takes the fields of `str.format`, and these formats:

    {count:die|dice}   the word that agrees with a number
    {by:+}             a signed number, with a true minus sign
    {name:de}          "de Kor", but "d'Ysa" and "du Troll"; likewise `que`
    {names:à}          "à Kor et au Troll"
    {names:and}        "Ysa, Kor and Noé"; likewise `or`
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from journal.text import fold
from templates import FOLDER

LANGUAGES = ("en", "fr")
_CONJUNCTIONS = {"en": {"and": "and", "or": "or"}, "fr": {"and": "et", "or": "ou"}}
_PREPOSITIONS = {"à": {"le": "au", "les": "aux"}, "de": {"le": "du", "les": "des"}, "que": {}}
_SEARCH_PATHS: list[Iterable[str]] = []


class Message:
    """A sentence whose language is not chosen yet. Its values may be messages too.

    It never changes, so it is worded only once for each language in a row.
    """

    _said = "", ""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values: dict[str, Any] = values

    @property
    def code(self) -> str:
        return self.key.partition(".")[2]

    def say(self, lang: str) -> str:
        said = self._said
        if said[0] != lang:
            said = self._said = lang, self._word(lang)
        return said[1]

    def _word(self, lang: str) -> str:
        return _fill(_pieces(lang, self.key), self.values, lang)

    def __repr__(self) -> str:
        return f"Message({self.key!r}, {self.values!r})"


class Joined(Message):
    """Several pieces of text in a row. Empty pieces are left out."""

    def __init__(self, parts: Iterable[Text | None], separator: str = " · ") -> None:
        self.parts = list(filter(None, parts))
        self.separator = separator
        self.key, self.values = "", {"parts": self.parts, "separator": separator}

    def _word(self, lang: str) -> str:
        return self.separator.join(
            [one if isinstance(one, str) else one.say(lang) for one in self.parts]
        )

    def __bool__(self) -> bool:
        return bool(self.parts)


Text = str | Message


def render(text: Text, lang: str) -> str:
    return text if isinstance(text, str) else text.say(lang)


def say(lang: str, key: str, /, **values: object) -> str:
    return _fill(_pieces(lang, key), values, lang)


def known(key: str) -> bool:
    topic, _, name = key.partition(".")
    return name in catalogue("en", topic)


def signed(value: float) -> str:
    return f"{value:+}".replace("-", "−")


def look_also_in(package_path: Iterable[str]) -> None:
    """Makes a topic of each folder that is, or ever comes to be, on a package's `__path__`."""
    _SEARCH_PATHS.append(package_path)


def topics() -> list[str]:
    shared = (path.stem for path in FOLDER.glob("messages/en/*.json"))
    own = (path.parents[1].name for root in _roots() for path in root.glob("*/messages/en.json"))
    return sorted({*shared, *own})


def catalogue_file(lang: str, topic: str) -> Path:
    shared = FOLDER / "messages" / lang / f"{topic}.json"
    own = (root / topic / "messages" / f"{lang}.json" for root in _roots())
    return shared if shared.exists() else next(filter(Path.exists, own), shared)


def _roots() -> Iterator[Path]:
    return (Path(root) for path in _SEARCH_PATHS for root in path)


@cache
def catalogue(lang: str, topic: str) -> dict[str, str]:
    patterns: dict[str, str] = json.loads(catalogue_file(lang, topic).read_bytes())
    return patterns


@cache
def _pieces(lang: str, key: str) -> list[tuple[str, str | None, str]]:
    topic, _, name = key.partition(".")
    parsed = Formatter().parse(catalogue(lang, topic)[name])
    return [(literal, field, spec or "") for literal, field, spec, _ in parsed]


def _fill(pieces: list[tuple[str, str | None, str]], values: dict[str, object], lang: str) -> str:
    text = ""
    for literal, field, spec in pieces:
        text += literal if field is None else literal + _format(values[field], spec, lang)
    return text


def _format(value: Any, spec: str, lang: str) -> str:
    if isinstance(value, Message):
        value = value.say(lang)
    if isinstance(value, str) and not spec:
        return value
    if type(value) is int and value >= 0 and not spec:
        return str(value)
    if isinstance(value, list | tuple) and spec in _PREPOSITIONS:
        return _enumerate([_format(item, spec, lang) for item in value], "and", lang)
    if isinstance(value, list | tuple):
        return _enumerate([_format(item, "", lang) for item in value], spec, lang)
    if "|" in spec:
        one, many = spec.split("|")
        return one if (abs(value) < 2 if lang == "fr" else abs(value) == 1) else many
    if spec == "+":
        return signed(value)
    if spec in _PREPOSITIONS:
        return _governed(spec, value)
    if isinstance(value, int | float):
        digits = format(value, spec).replace("-", "−")
        return digits.replace(",", " ").replace(".", ",") if lang == "fr" else digits
    return format(value, spec)


def _enumerate(items: list[str], conjunction: str, lang: str) -> str:
    if not conjunction or len(items) < 2:
        return ", ".join(items)
    return f"{', '.join(items[:-1])} {_CONJUNCTIONS[lang][conjunction]} {items[-1]}"


def _governed(preposition: str, noun: str) -> str:
    """An article with a capital is part of a name as typed, and is left be."""
    article, _, rest = noun.partition(" ")
    if contracted := _PREPOSITIONS[preposition].get(article):
        return f"{contracted} {rest}"
    is_elided = preposition.endswith("e") and elides(noun)
    return f"{preposition[:-1]}'{noun}" if is_elided else f"{preposition} {noun}"


def elides(word: str) -> bool:
    """Y is a vowel in "d'Ysa" but not in "de Yann". An H may be aspirated, so it is left be."""
    start = fold(word).ljust(2).replace("heroi", "eroi")  # but "d'héroïsme"
    return start[0] in "aeiou" or (start[0] == "y" and start[1] not in "aeiou")
