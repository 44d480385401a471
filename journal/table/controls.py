"""What a rule system offers as buttons and forms. Each one only ever makes a Command.

A system declares what might be done, and need not say when: a page tries each action against the
rules, and shows those that they allow.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from journal.events import Event
from journal.messages import Message, Text
from journal.table import weapons
from journal.table.command import Command, Value
from journal.table.state import Character, State


class Pick(NamedTuple):
    """Words that one tap adds to a line."""

    label: Text
    terms: tuple[str, ...] = ()
    score: int | str | None = None  # shown beside the label
    options: tuple[tuple[str, Value], ...] = ()
    notation: str = ""
    modifiers: tuple[int, ...] = ()
    digits: str = ""
    help: Text | None = None
    spreads: bool = False  # with it, an attack takes several targets
    costs: bool = False  # it is offered only if the rules allow it


class Group(NamedTuple):
    """`one` takes a pick at most, `needed` exactly one, and a `last` pick also sends the line."""

    title: Text
    picks: Sequence[Pick]
    takes: Literal["one", "any", "needed", "last"] = "one"
    balanced: bool = False  # as many picks as in the action's other balanced groups


class Pad(NamedTuple):
    """For physical dice: a key for each face, or with none, digits for any die or for a total."""

    faces: Sequence[int] = ()


class Action(NamedTuple):
    label: Text
    command: Command
    groups: Sequence[Group] = ()
    pad: Pad | None = None  # None if it throws no dice
    text: Text | None = None  # the question to which its free text is the answer


class Field(NamedTuple):
    """A key of `pc`, `npc` and `set`, whose kind of value gives the kind of input."""

    key: str
    value: object = None
    label: Text | None = None  # by default, the system's word for the key
    example: Text | None = None


class Section(NamedTuple):
    title: Text
    fields: Sequence[Field]
    folded: bool = False


OWN_KEYS = "="
"""The key of a field that lists the table's own `name:number`, such as counters."""

MODIFIERS = Group(
    Message("pages.modifier"),
    [Pick(Message("pages.signed", by=by), modifiers=(by,)) for by in (-3, -2, -1, 1, 2, 3)],
)
_USUAL_DICE = ("1d20", "2d6", "1d100", "1d4", "1d6", "1d8", "1d10", "1d12")
DICE = [Pick(one.removeprefix("1"), notation=one) for one in _USUAL_DICE]


def picks(word: Callable[[str], Text], terms: Iterable[str]) -> list[Pick]:
    return [Pick(word(term), (term,)) for term in terms]


def scored(word: Callable[[str], Text], scores: Mapping[str, int]) -> list[Pick]:
    return [Pick(word(term), (term,), score) for term, score in scores.items()]


def weapon_picks(character: Character) -> list[Pick]:
    return [Pick(one.name, (one.name,)) for one in weapons.of(character)]


def listing(held: object) -> str:
    """A sheet's names, or names with details, as a line lists them."""
    if isinstance(held, Mapping):
        return ", ".join(f"{name}:{one}" if one != "" else name for name, one in held.items())
    return ", ".join(held) if isinstance(held, list | tuple) else ""


def weapon_listing(character: Character) -> str:
    """The default weapon and the named ones, as `weapon=` lists them."""
    held = character.sheet or {}
    return ", ".join(
        filter(None, (str(held.get(weapons.KEY, "")), listing(held.get(weapons.FIELD))))
    )


class Controls:
    """The defaults suit a system that declares nothing. Every character here has a sheet."""

    pad = Pad()
    damage_pad = Pad()
    harms: Sequence[Group] = ()  # what a `wound` or a `heal` may be
    most_harm = 20  # the largest amount that gets a key of its own

    def traits(self, state: State, character: Character) -> Sequence[Group]:
        """Each pick is a button of the sheet, which begins a `roll`.

        No second trait is offered after one of a `last` group.
        """
        return ()

    def roll(self, state: State, character: Character) -> Sequence[Group]:
        """What may follow a trait."""
        return ()

    def attack(self, state: State, character: Character) -> Sequence[Group]:
        return ()

    def ask(self, state: State) -> Sequence[Group]:
        """What the GM may call for."""
        return ()

    def pad_for(self, state: State) -> Pad:
        return self.pad

    def owes_initiative(self, state: State, character: Character) -> bool:
        """In a fight."""
        return not state.is_fighting(character.id)

    def reactions(self, state: State, character: Character) -> Iterable[Action]:
        """Answers to what has just happened. They are kept under the player's thumb."""
        return ()

    def others(self, state: State, character: Character) -> Iterable[Action]:
        return ()

    def form(self, state: State, character: Character) -> Sequence[Section]:
        """A character who is being created has an empty sheet."""
        return ()

    def margin(self, event: Event) -> int | None:
        """For the event that settles a contest: by how much its `who` beat its target."""
        return None
