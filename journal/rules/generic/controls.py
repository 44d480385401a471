"""The buttons and forms of `generic`, which follow the table's game."""

from collections.abc import Mapping, Sequence

from journal.language.lexicon import Lexicon
from journal.messages import Message
from journal.rules.generic import vocabulary as v
from journal.rules.generic.families import D20, PERCENTILE
from journal.rules.generic.rulebook import scale_of, setting
from journal.table.controls import (
    DICE,
    MODIFIERS,
    OWN_KEYS,
    Controls,
    Field,
    Group,
    Pad,
    Pick,
    Section,
    listing,
    picks,
    scored,
    weapon_listing,
    weapon_picks,
)
from journal.table.state import Character, State

_FACES = {"4dF": (-1, 0, 1), **dict.fromkeys(("pool", "1d6", "2d6", "3d6"), range(1, 7))}
_NEVER_ROLLED = v.DEFENCES | Lexicon({"experience": "xp"})
_TARGETS = (5, 10, 12, 15, 20, 25)


def _said(key: str) -> Message:
    return Message(f"generic.controls.{key}")


def _rolled(counters: Mapping[str, int]) -> dict[str, int]:
    return {name: value for name, value in counters.items() if not _NEVER_ROLLED.exact(name)}


def _has_dice(state: State) -> bool:
    return setting(state, "dice") != v.NONE


def _circumstances(state: State) -> list[Group]:
    if not _has_dice(state):
        return [MODIFIERS]
    edges = Group(_said("edge"), [Pick(_said(one), (one,)) for one in v.EDGES])
    if scale_of(state) is PERCENTILE:
        return [Group(_said("difficulty"), [Pick(_said(one), (one,)) for one in v.LEVELS]), edges]
    if scale_of(state) is D20:
        return [edges, MODIFIERS]
    return [MODIFIERS]


def _targets(state: State) -> list[Group]:
    each = [Pick(str(one), options=(("dc", one),)) for one in _TARGETS]
    return [Group(_said("difficulty"), each)] if scale_of(state) is D20 else []


class GenericControls(Controls):
    def pad_for(self, state: State) -> Pad:
        return Pad(_FACES.get(setting(state, "dice"), ()))

    def traits(self, state: State, character: Character) -> Sequence[Group]:
        return [Group(_said("counters"), scored(v.word, _rolled(character.counters)))]

    def roll(self, state: State, character: Character) -> Sequence[Group]:
        dice = [] if _has_dice(state) else [Group(_said("dice"), DICE, "last")]
        return [*_targets(state), *_circumstances(state), *dice]

    def attack(self, state: State, character: Character) -> Sequence[Group]:
        dice = [] if _has_dice(state) else [Group(_said("dice"), DICE, "needed")]
        # Only a d20 attack has a usual bonus, which the sheet gives unasked.
        takes_one = _has_dice(state) and scale_of(state) is not D20
        counters = scored(v.word, _rolled(character.counters))
        return [
            *dice,
            Group(_said("weapons"), weapon_picks(character)),
            Group(_said("counters"), counters, "needed" if takes_one else "one"),
            *_circumstances(state),
        ]

    def ask(self, state: State) -> Sequence[Group]:
        names = {name: 0 for pc in state.present_pcs() for name in _rolled(pc.counters)}
        dice = [] if _has_dice(state) else [Group(_said("dice"), DICE, "needed")]
        return [*dice, Group(_said("counters"), picks(v.word, names)), *_targets(state)]

    def form(self, state: State, character: Character) -> Sequence[Section]:
        held = character.sheet or {}
        fields = [
            Field("hp.max", held.get("hp.max")),
            Field(OWN_KEYS, listing(character.counters), _said("counters"), _said("example.own")),
            Field("weapon", weapon_listing(character), _said("weapons"), _said("example.weapon")),
        ]
        return [Section(Message("pages.tab.sheet"), fields)]
