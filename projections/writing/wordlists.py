"""What prose must know of a language, read from `words/LANG.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path

_WORD = re.compile(r"\b[dlDL]['’]|[^\s]+")


class Wordlists:
    def __init__(self, lang: str) -> None:
        data = tomllib.loads((Path(__file__).parent / f"words/{lang}.toml").read_text("utf-8"))
        labels = data.pop("labels")
        self.plurals: dict[str, str] = data.pop("plurals")
        pairs = labels.pop("present", "").split()
        self.infinitives: dict[str, str] = dict(pair.split("=") for pair in pairs)
        self.infinitive = re.compile(labels.pop("infinitive", "(?!)"), re.VERBOSE)
        self.cardinals: list[str] = data["cardinals"].split()
        self.ordinals: list[str] = data["ordinals"].split()
        self._lists = {name: frozenset(text.split()) for name, text in (data | labels).items()}

    def __getitem__(self, name: str) -> frozenset[str]:
        return self._lists.get(name, frozenset())

    def has(self, word: str, *names: str) -> bool:
        return any(word.lower().replace("’", "'") in self[name] for name in names)


@cache
def wordlists(lang: str) -> Wordlists:
    return Wordlists(lang)


def words_in(text: str) -> list[str]:
    """An elided `l'` or `d'` is a word of its own."""
    return _WORD.findall(text)
