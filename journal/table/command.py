"""What a line asks for, once understood: the value that every door hands to the table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

Value = int | str | tuple[int, ...] | tuple[str, ...]


class Command(NamedTuple):
    """It holds ids and whole English words, so it means the same whoever joins the cast later.

    It prints as one exact line, which reads back as the same Command.
    """

    verb: str
    who: tuple[str, ...] = ()  # the actor then the targets, or those who each do it in turn
    label: str = ""  # a word of the GM's own: a new name, an effect
    entry: int | None = None  # the one that it corrects, discloses or comments on
    terms: tuple[str, ...] = ()
    notation: str = ""
    modifiers: tuple[int, ...] = ()
    digits: str = ""  # a bare number: an amount, or the faces of physical dice
    options: tuple[tuple[str, Value], ...] = ()  # the verb's own keys, in the order typed
    ratings: tuple[tuple[str, int], ...] = ()  # the table's own keys: counters, new traits
    shifts: tuple[tuple[str, int], ...] = ()  # `melee+=1`, for a key of either kind
    text: str = ""
    overrule: bool = False
    secret: bool = False
    prep: bool = False  # preparation, which is secret too
    told: tuple[str, ...] = ()  # who is let in on the secret
    parts: tuple[Command, ...] = ()  # each fighter's share of an `initiative`; a `fix`'s new line
    then: tuple[Command, ...] = ()  # further acts of the same entry
    pages: tuple[str, ...] = ()  # those that it acts on, which a line names before `who`

    def has(self, key: str) -> bool:
        return any(key == given for given, _ in self.options)

    def value(self, key: str) -> Value | None:
        return next((value for given, value in self.options if given == key), None)

    def number(self, key: str) -> int | None:
        return cast("int | None", self.value(key))

    def word(self, key: str) -> str | None:
        return cast("str | None", self.value(key))

    def words(self, key: str) -> list[str]:
        """Of a key that may be repeated, or that takes a list."""
        values = (value for given, value in self.options if given == key)
        return [str(one) for some in values for one in (some if type(some) is tuple else [some])]

    def faces(self, key: str = "dice") -> list[int] | None:
        faces = cast("tuple[int, ...] | None", self.value(key))
        return None if faces is None else list(faces)

    def gives_a_result(self) -> bool:
        """For a roll: whether the line says how the dice fell, by their faces or their total."""
        return bool(self.digits) or self.has("dice") or self.has("total")

    def without(self, *keys: str) -> Command:
        return self._replace(options=tuple(one for one in self.options if one[0] not in keys))

    def to_edit(self) -> Command:
        """As a `fix` starts from it. A picture's file is read again only if the fix names it."""
        return self.without("file") if self.verb == "picture" else self

    def acts(self) -> Iterator[Command]:
        yield self._replace(then=()) if self.then else self
        yield from self.then

    def as_json(self) -> dict[str, object]:
        return {key: _listed(value) for key, value in self._asdict().items() if _is_given(value)}

    @classmethod
    def from_json(cls, stored: Mapping[str, object]) -> Command:
        return cls._make(_tupled(stored.get(key, _EMPTY.get(key))) for key in cls._fields)


_EMPTY = Command._field_defaults


def _is_given(value: object) -> bool:
    return bool(value) or type(value) is int


def _listed(value: object) -> object:
    if isinstance(value, Command):
        return value.as_json()
    return list(map(_listed, value)) if isinstance(value, tuple) else value


def _tupled(value: object) -> object:
    if isinstance(value, dict):
        return Command.from_json(value)
    return tuple(map(_tupled, value)) if isinstance(value, list) else value
