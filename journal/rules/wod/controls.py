"""This system's buttons and forms."""

from collections.abc import Iterable, Iterator, Sequence

from journal.events import Event, is_a
from journal.messages import Message
from journal.rules.wod import manoeuvres, rounds
from journal.rules.wod import vocabulary as v
from journal.rules.wod.arithmetic import word
from journal.rules.wod.events import RollResisted
from journal.rules.wod.sheet import kind_of
from journal.table import blows
from journal.table.command import Command
from journal.table.controls import (
    MODIFIERS,
    OWN_KEYS,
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


def _said(key: str) -> Message:
    return Message(f"wod.controls.{key}")


_DIFFICULTY = Group(
    _said("difficulty"), [Pick(str(one), options=(("diff", one),)) for one in range(3, 11)]
)
_EDGES = Group(
    _said("edges"),
    [
        Pick(word(v.WILLPOWER), (v.WILLPOWER,), help=word("auto"), costs=True),
        Pick(word("specialty"), ("specialty",)),
    ],
    "any",
)


def _rated(character: Character, traits: Iterable[str]) -> dict[str, int]:
    return {trait: score for trait in traits if (score := character.score(trait))}


def _own_traits(character: Character) -> dict[str, int]:
    """Those that the table has declared, by their names alone."""
    held = _rated(character, (key for key in character.sheet or {} if ":" in key))
    return {key.partition(":")[2]: score for key, score in held.items()}


class PoolControls(Controls):
    pad = damage_pad = Pad(range(1, 11))
    harms = (Group(word("wounds"), picks(word, v.WOUNDS)),)
    most_harm = 7

    def traits(self, state: State, character: Character) -> Sequence[Group]:
        reserves = [
            Pick(word(name), score=character.score(f"{name}.max"), options=(("pool", name),))
            for name in v.RESERVES
            if name != v.BLOOD and character.score(f"{name}.max")
        ]
        virtues = scored(word, _rated(character, v.VIRTUES))
        return [
            Group(_said("attributes"), scored(word, _rated(character, v.ATTRIBUTES))),
            Group(_said("reserves"), [*reserves, *virtues], "last"),
        ]

    def roll(self, state: State, character: Character) -> Sequence[Group]:
        known = _rated(character, (*v.ABILITIES, *v.DISCIPLINES)) | _own_traits(character)
        abilities = Group(_said("abilities"), scored(word, known), "last")
        return [_DIFFICULTY, _EDGES, MODIFIERS, abilities]

    def attack(self, state: State, character: Character) -> Sequence[Group]:
        bare = [one._replace(costs=True) for one in picks(word, manoeuvres.TABLE)]
        arms = Group(word("weapon"), [*weapon_picks(character), *bare])
        return [arms, _EDGES, _DIFFICULTY, MODIFIERS]

    def ask(self, state: State) -> Sequence[Group]:
        party = state.present_pcs()
        known = [one for one in v.ABILITIES if any(pc.score(one) for pc in party)]
        return [
            Group(_said("attributes"), picks(word, v.ATTRIBUTES), "needed"),
            Group(_said("abilities"), picks(word, known)),
            _DIFFICULTY,
        ]

    def owes_initiative(self, state: State, character: Character) -> bool:
        return "initiative" not in rounds.stance(state, character.id)

    def reactions(self, state: State, character: Character) -> Iterator[Action]:
        aimed = blows.waiting(state, character.id)
        if aimed and aimed[-1]["hits"] and not {"countered", "stale"} & aimed[-1].keys():
            for verb in ("dodge", "parry"):
                yield Action(_said(verb), Command(verb, (character.id,)), pad=self.pad)

    def others(self, state: State, character: Character) -> Iterator[Action]:
        who = (character.id,)
        if state.is_fighting(character.id):
            yield Action(_said("wait"), Command("wait", who))
        if character.score("celerity"):
            yield Action(word("celerity"), Command("power", who, label="celerity"))
        if kind_of(character) == v.GAROU:
            forms = Group(_said("form"), picks(word, v.FORMS), "last")
            yield Action(_said("form"), Command("form", who), [forms])
        for name in v.RESERVES:
            if name in character.pools:
                label = Message("pages.spend-one", what=word(name))
                yield Action(label, Command("spend", who, terms=(name,), digits="1"))

    def form(self, state: State, character: Character) -> Sequence[Section]:
        held = character.sheet or {}

        def plain(keys: Iterable[str]) -> list[Field]:
            return [Field(key, held.get(key)) for key in keys]

        arms = Field("weapon", weapon_listing(character), example=_said("example.weapon"))
        own = Field(OWN_KEYS, listing(_own_traits(character)), _said("own"), _said("example.own"))
        return [
            Section(word("kind"), plain(("kind", "generation", *v.LINEAGE))),
            Section(_said("attributes"), plain(v.ATTRIBUTES)),
            Section(_said("reserves"), plain(f"{name}.max" for name in v.RESERVES)),
            Section(Message("pages.form.fighting"), [*plain(["armor"]), arms]),
            Section(_said("abilities"), [*plain(v.ABILITIES), own], folded=True),
            Section(_said("disciplines"), plain(v.DISCIPLINES), folded=True),
            Section(_said("virtues"), plain(v.OPTIONAL_TRAITS), folded=True),
        ]

    def margin(self, event: Event) -> int | None:
        return event["margin"] if is_a(event, RollResisted) else None
