"""All that one character can do just now, for their player's seat or for the GM."""

from collections.abc import Iterator
from typing import NamedTuple

from journal.messages import Joined, Message, Text
from journal.table import blows, turns
from journal.table.blows import Blow
from journal.table.command import Command
from journal.table.controls import DICE, MODIFIERS, Action, Group, Pad
from journal.table.seating import played_by, waiting_asks
from journal.table.state import FIT, Character
from journal.table.verbs.players import answer_to
from journal.text import fold
from projections.site import board
from projections.table.buttons import Button, Maker, Option, with_pick

_RECENT_NPCS = 15


class Hand(NamedTuple):
    card: board.Card
    asked: list[Button]
    urgent: list[Button]  # damage to land, an initiative to give
    reactions: list[Button]
    turn: list[Button]
    traits: list[tuple[Text, list[Button]]]  # each group shares one tray
    others: list[Button]


def hand_of(maker: Maker, character: Character) -> Hand:
    view, state = maker.view, maker.state
    card = board.card(view, state, character)
    if character.sheet is None:
        return Hand(card, [], [], [], [], [], [])
    controls = view.system.controls
    hits = [one for one in waiting_hits(maker) if one["who"] == character.id]
    others = [
        _plain_dice(maker, character),
        *maker.offered(controls.others(state, character)),
        *_own_record(maker, character),
    ]
    return Hand(
        card,
        list(_asked(maker, character)),
        [*(damage(maker, one) for one in hits), *_initiative(maker, character)],
        maker.offered(controls.reactions(state, character), wary=True),
        [*attack(maker, character), *_end_of_turn(maker, character)],
        list(_traits(maker, character)),
        others,
    )


def waiting_hits(maker: Maker) -> list[Blow]:
    hits = (one for one in blows.waiting(maker.state) if one["hits"] and "stale" not in one)
    return [one for one in hits if maker.state.find(one["target"])]


def damage_command(blow: Blow) -> Command:
    return Command("damage", (blow["target"],), options=(("of", blow["first"]),))


def damage(maker: Maker, blow: Blow) -> Button:
    """One tap if the journal knows the weapon. Otherwise it asks how much."""
    command = damage_command(blow)
    label = Message("pages.damage-to", name=maker.view.name(blow["target"]))
    if maker.allows(command):
        return maker.button(Action(label, command, pad=maker.view.system.controls.damage_pad))
    return Button(label, tray=maker.amounts(label, command))


def attack(maker: Maker, character: Character) -> Iterator[Button]:
    state, system = maker.state, maker.view.system
    targets = _targets(maker, character)
    if "attack" in maker.verbs and targets and system.state_of(character) == FIT:
        label, command = Message("pages.attack"), Command("attack", (character.id,))
        groups, pad = system.controls.attack(state, character), system.controls.pad_for(state)
        trial = command._replace(who=(character.id, targets[0].id))
        tray = maker.tray(Action(label, command, groups, pad), trial)
        options = [
            Option(one.name, maker.name(one), is_unlikely=any(_spared(maker, character, one)))
            for one in targets
        ]
        yield Button(label, tray=tray._replace(targets=options))


def _targets(maker: Maker, character: Character) -> list[Character]:
    """Those in the fight. With no foe in it, those most recently met."""
    state = maker.state
    found = [one for one, _ in turns.order(state, maker.view.system)]
    if all(one.kind == character.kind for one in found):
        npcs = [one for one in state.cast() if one.kind == "npc"]
        found = [*npcs[-_RECENT_NPCS:], *state.present_pcs()]
    others = (one for one in found if one.id != character.id)
    return sorted(others, key=lambda one: (_spared(maker, character, one), _by_name(one)))


def _spared(maker: Maker, attacker: Character, target: Character) -> tuple[bool, bool]:
    return target.kind == attacker.kind, maker.view.system.state_of(target) != FIT


def _by_name(one: Character) -> tuple[str, int, str]:
    """Garde2 before Garde10."""
    return fold(one.name).rstrip("0123456789"), len(one.name), one.name


def _asked(maker: Maker, character: Character) -> Iterator[Button]:
    system = maker.view.system
    for ask in waiting_asks(maker.state, character.id):
        roll = answer_to(ask)
        pad = Pad() if roll.notation else system.controls.pad_for(maker.state)
        label = maker.line(roll._replace(who=(), text=""))
        yield maker.button(Action(label, roll, pad=pad), ask["text"] or Message("pages.asked"))


def _initiative(maker: Maker, character: Character) -> Iterator[Button]:
    state, system = maker.state, maker.view.system
    if state.combat and system.controls.owes_initiative(state, character):
        command = Command("initiative", parts=(Command("initiative", (character.id,)),))
        pad = system.controls.pad
        yield from maker.offered([Action(Message("pages.roll-initiative"), command, pad=pad)])


def _end_of_turn(maker: Maker, character: Character) -> Iterator[Button]:
    active = turns.active(maker.state, maker.view.system)
    if maker.state.session and active and active.id == character.id:
        yield Button(Message("pages.end-turn"), maker.line(Command("next")))


def _traits(maker: Maker, character: Character) -> Iterator[tuple[Text, list[Button]]]:
    state, controls = maker.state, maker.view.system.controls
    command, following = Command("roll", (character.id,)), controls.roll(state, character)
    for group in filter(lambda one: one.picks, controls.traits(state, character)):
        groups = [one for one in following if not one.takes == group.takes == "last"]
        action = Action(group.title, command, groups, controls.pad_for(state))
        tray = maker.tray(action, with_pick(command, group.picks[0]))._replace(may_hide=True)
        options = (maker.option("roll", pick) for pick in group.picks)
        yield group.title, [Button(one.label, "", tray, one.words, one.score) for one in options]


def _plain_dice(maker: Maker, character: Character) -> Button:
    label = Message("pages.other-dice")
    groups = [MODIFIERS, Group(label, DICE, "last")]
    tray = maker.tray(Action(label, Command("roll", (character.id,)), groups, Pad()))
    return Button(label, tray=tray._replace(may_hide=True))


def _own_record(maker: Maker, character: Character) -> Iterator[Button]:
    """Wounds, healing and words."""
    view, who = maker.view, (character.id,)
    for verb in ("wound", "heal"):
        command = Command(verb, who)
        if verb in maker.verbs and maker.allows(command._replace(digits="1")):
            label = view.system.word(verb)
            yield Button(label, tray=maker.amounts(label, command, view.system.controls.harms))
    says = Joined([character.name, Message("pages.says")], " ")
    yield maker.button(Action(Message("pages.quote"), Command("quote", who), text=says))
    if not view.audience.is_gm and character.id in played_by(maker.state, view.audience.name):
        aside = Message("pages.aside")
        yield maker.button(Action(aside, Command("note", secret=True), text=aside))
