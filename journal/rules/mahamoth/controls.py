"""Mahamoth's buttons and forms."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from journal.messages import Message
from journal.rules.mahamoth import memory, sheet
from journal.rules.mahamoth import vocabulary as v
from journal.table.command import Command
from journal.table.controls import (
    MODIFIERS,
    Action,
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

_FRESH = 10  # entries, after which a roll is no longer on anyone's mind
_DIFFICULTY = Group(
    v.word("difficulty"),
    [
        Pick(v.word(name), (name,), f"{by:+}".replace("-", "−"))
        for name, by in v.LADDER.items()
        if by
    ],
)
_RANGE = Group(
    Message("mahamoth.controls.range"),
    [Pick(v.word(name), options=(("range", name),)) for name in v.RANGES],
)


def _said(key: str) -> Message:
    return Message(f"mahamoth.controls.{key}")


def _gambits(title: str, names: Sequence[str]) -> Group:
    each = [
        Pick(v.word(one), (one,), help=_said(f"gambit.{one}"), spreads=one == "multiple")
        for one in names
    ]
    return Group(_said(title), each, "any", balanced=True)


def _extra_dice(character: Character) -> Group:
    flaws = [name for name in sheet.listed(character, "flaws") if name not in v.ROLLED_FLAWS]
    terms = [*v.EXTRA_DICE, *sheet.listed(character, "advantages"), *flaws]
    return Group(_said("extra-dice"), picks(v.word, terms), "any")


def _scores(character: Character, traits: Sequence[str]) -> list[Pick]:
    return scored(v.word, {trait: character.score(trait) for trait in traits})


class MahamothControls(Controls):
    pad = Pad(range(1, 7))
    most_harm = 15

    def traits(self, state: State, character: Character) -> Sequence[Group]:
        return [Group(v.word("attributes"), _scores(character, list(v.ATTRIBUTES)))]

    def roll(self, state: State, character: Character) -> Sequence[Group]:
        careers = Group(v.word("careers"), scored(str, sheet.ranks(character, "careers")), "last")
        return [_DIFFICULTY, _extra_dice(character), MODIFIERS, careers]

    def attack(self, state: State, character: Character) -> Sequence[Group]:
        return [
            Group(v.word("weapon"), weapon_picks(character)),
            _gambits("chocs", list(v.CHOCS)),
            _gambits("contrecoups", list(v.CONTRECOUPS)),
            Group(v.word("aptitudes"), _scores(character, ("brawl", "melee", "ranged"))),
            _RANGE,
            _extra_dice(character),
            MODIFIERS,
        ]

    def ask(self, state: State) -> Sequence[Group]:
        return [Group(v.word("attributes"), picks(v.word, v.ATTRIBUTES), "needed"), _DIFFICULTY]

    def reactions(self, state: State, character: Character) -> Iterator[Action]:
        who, latest = (character.id,), memory.latest_roll(state, character.id)
        if latest and state.entry - latest["entry"] < _FRESH:
            yield Action(_said("upgrade"), Command("hero", who, terms=("upgrade",)))
            yield Action(_said("reroll"), Command("hero", who, terms=("reroll",)), pad=self.pad)
            yield Action(_said("catastrophe"), Command("catastrophe", who))
        yield Action(_said("parry"), Command("parry", who), pad=self.pad)
        yield Action(_said("defy"), Command("hero", who, terms=("defy",)))

    def others(self, state: State, character: Character) -> Iterator[Action]:
        who = (character.id,)
        if state.is_fighting(character.id):
            yield Action(v.word("full-defence"), Command("defend", who))
        yield Action(_said("shake"), Command("hero", who, terms=("shake",)), pad=self.pad)
        yield Action(_said("favour"), Command("hero", who), text=_said("favour.text"))

    def form(self, state: State, character: Character) -> Sequence[Section]:
        held = character.sheet or {}

        def plain(*keys: str) -> list[Field]:
            return [Field(key, held.get(key)) for key in keys]

        def listed(key: str, plural: str, value: object = None) -> Field:
            value = listing(value or held.get(plural))
            return Field(key, value, v.word(plural), _said(f"example.{key}"))

        flaws = cast("Mapping[str, str]", held.get("flaws", {}))
        as_typed = {kind or name: name if kind else "" for name, kind in flaws.items()}
        combat = [
            *plain("vitality.max", "heroism.max"),
            Field("protection", held.get("protection"), example="1d6-1"),
            Field("weapon", weapon_listing(character), example=_said("example.weapon")),
        ]
        story = [listed("career", "careers"), listed("advantage", "advantages")]
        rare = [listed("power", "powers"), listed("tox", "tox"), *plain("kind", "size")]
        return [
            Section(v.word("attributes"), plain(*v.ATTRIBUTES)),
            Section(v.word("aptitudes"), plain(*v.APTITUDES)),
            Section(Message("pages.form.fighting"), combat),
            Section(v.word("careers"), [*story, listed("flaw", "flaws", as_typed)]),
            Section(Message("pages.form.more"), rare, folded=True),
        ]
