"""The properties at the top of a note, read as far as they can be."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import yaml

from journal.obsidian.vocabulary import words

_CLOSED = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_UNCLOSED = re.compile(r"\s*---[ \t]*\n((?:.+\n?)+)")
_KEY = re.compile(r"""^["']?\w[^:\n]*:""", re.MULTILINE)
_NOTHING = ("", "~", "null", "-")


class FrontMatter(NamedTuple):
    source: str = ""
    properties: Mapping[str, list[str]] = {}  # by each key's words: `dg-publish` is `dg publish`
    is_faulty: bool = False

    def values(self, *keys: str) -> list[str]:
        return [value for key in keys for value in self.properties.get(key, ())]


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """With the rest of the note. Faulty properties are still properties, so players see none."""
    found = _CLOSED.match(text) or _UNCLOSED.match(text)
    if not found or (found[1].strip() and not _KEY.search(found[1])):
        return FrontMatter(), text
    source = found[1]
    whole = _load(source)
    # One bad line must not cost a note its aliases, still less its `private: true`.
    parts = [whole] if whole is not None else map(_load, re.split(r"\n(?=[^\s#-])", source))
    properties = {key: values for part in parts for key, values in (part or {}).items()}
    is_faulty = whole is None or found.re is _UNCLOSED
    return FrontMatter(source.strip(), properties, is_faulty), text[found.end() :]


def _load(source: str) -> dict[str, list[str]] | None:
    """The base loader builds only text, lists and maps, so an alias `No` or `007` stays itself."""
    try:
        loaded = yaml.load(source.expandtabs(2).replace("\xa0", " "), yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return None
    if not isinstance(loaded, dict):
        return None
    return {words(key): _texts(value) for key, value in loaded.items()}


def _texts(value: object) -> list[str]:
    listed = value if isinstance(value, list) else [value]
    return [text for text in map(_text, listed) if text not in _NOTHING]


def _text(value: object) -> str:
    """To YAML, a `[[link]]` without quotes is a list within a list."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str):
        return f"[[{value[0]}]]"
    return value.strip() if isinstance(value, str) else ""
