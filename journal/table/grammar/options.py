"""`key=value`. A verb's table of options serves reading, printing, `fix` and completion alike."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import cast as typed_as

from journal.language.lexicon import NOTHING, Lexicon, choose
from journal.language.line import Token
from journal.language.numbers import INTEGER, LARGEST, integer
from journal.table import names
from journal.table.command import Command, Value
from journal.table.grammar.cast import Cast, Speller


class Text:
    """A kind of value: this one is taken as typed. The others say how they read and print."""

    repeats = False  # whether its key may come twice on a line

    def read(self, text: str, cast: Cast) -> Value:
        return text

    def show(self, value: Value, speller: Speller) -> str:
        return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)

    def ids(self, value: Value) -> tuple[str, ...]:
        """The characters whom it involves in the line."""
        return ()

    def pages(self, value: Value) -> tuple[str, ...]:
        """Likewise, the pages."""
        return ()


class Texts(Text):
    repeats = True


class Number(Text):
    def __init__(self, low: int = -LARGEST, high: int = LARGEST) -> None:
        self.low, self.high = low, high

    def read(self, text: str, cast: Cast) -> Value:
        return integer(text, self.low, self.high)


class Choice(Text):
    def __init__(self, choices: Lexicon) -> None:
        self.choices = choices

    def read(self, text: str, cast: Cast) -> Value:
        return choose(text, self.choices)

    def show(self, value: Value, speller: Speller) -> str:
        return speller.word(str(value), self.choices)


class Parsed(Text):
    """A value with a syntax of its own, which must read what it gives."""

    def __init__(self, parse: Callable[[str], Value]) -> None:
        self._parse = parse

    def read(self, text: str, cast: Cast) -> Value:
        return self._parse(text)


class Name(Text):
    def read(self, text: str, cast: Cast) -> Value:
        return cast.resolve(text).id

    def show(self, value: Value, speller: Speller) -> str:
        return speller.name(str(value))

    def ids(self, value: Value) -> tuple[str, ...]:
        return (str(value),)


class Names(Text):
    repeats = True

    def read(self, text: str, cast: Cast) -> Value:
        return tuple(cast.resolve(name).id for name in names.split(text))

    def show(self, value: Value, speller: Speller) -> str:
        return speller.names(self.ids(value)) or ","

    def ids(self, value: Value) -> tuple[str, ...]:
        return typed_as("tuple[str, ...]", value)


TEXT = Text()
FACES = Parsed(lambda text: tuple(integer(face) for face in re.split(r"[,;\s]+", text)))


Claim = Callable[[Token, Cast], bool]


def unless_a_number(token: Token, cast: Cast) -> bool:
    """The claim of a key that, with a plain number, is a counter or a trait of the table's own."""
    return not INTEGER.fullmatch(token.text)


class Options:
    """Each key, spelled in English, with its other spellings (French first) and its kind.

    Options({"range": ("portee distance", Choice(RANGES)), "total": ("", Number())})

    A key with `claims` is spelt like something that released lines already say. It exists only on
    a line where it claims a word.
    """

    def __init__(
        self,
        rows: Mapping[str, tuple[str, Text]],
        *,
        whole: bool = False,
        claims: Claim | None = None,
    ) -> None:
        self._claims = dict.fromkeys(rows, claims) if claims else {}
        self._narrowed: dict[frozenset[str], Options] = {}
        self.keys = Lexicon({key: others for key, (others, _) in rows.items()}, whole=whole)
        self.kinds = {key: kind for key, (_, kind) in rows.items()}

    @classmethod
    def of(cls, keys: Lexicon, kind: Text, claims: Claim | None = None) -> Options:
        options = cls({})
        options._claims = dict.fromkeys(keys, claims) if claims else {}
        options.keys, options.kinds = keys, dict.fromkeys(keys, kind)
        return options

    def __or__(self, other: Options) -> Options:
        union = Options({})
        union.keys, union.kinds = self.keys | other.keys, self.kinds | other.kinds
        union._claims = self._claims | other._claims
        return union

    def owns(self, key: str) -> bool:
        """Whether it is one of these whatever the line."""
        return key in self.keys and key not in self._claims

    def ids(self, command: Command) -> Iterator[str]:
        """The characters whom its options involve."""
        return (id for key, value in command.options for id in self.kinds[key].ids(value))

    def on_line(self, tokens: Sequence[Token], cast: Cast) -> Options:
        """Without the keys that claim none of these words."""
        if not self._claims:
            return self
        keyed = [(self.keys.exact(token.key), token) for token in tokens if token.key]
        claimed = {
            key for key, one in keyed if key in self._claims and self._claims[key](one, cast)
        }
        idle = frozenset(self._claims.keys() - claimed)
        if idle not in self._narrowed:
            self._narrowed[idle] = self._without(idle)
        return self._narrowed[idle]

    def _without(self, idle: frozenset[str]) -> Options:
        options = Options({})
        options.keys = self.keys.without(idle)
        options.kinds = {key: kind for key, kind in self.kinds.items() if key not in idle}
        return options


NO_OPTIONS = Options.of(NOTHING, TEXT)
