"""The buttons under an entry. A press is judged afresh, in the view of whoever presses."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from journal.discord.drafts import Button, shortened
from journal.errors import Refusal
from journal.events import has_roll, place_of, subjects, targets_of, who_of
from journal.messages import Joined, Message, Text, render
from journal.table.command import Command
from journal.table.controls import Action
from journal.table.history import Entry
from journal.table.seating import played_by, waiting_asks
from journal.table.state import Character
from journal.table.verbs.players import answer_to
from journal.view import View
from projections.table.buttons import Maker
from projections.table.hand import damage_command, waiting_hits

ASK, DISPUTE = "ask", "dispute"
_ID = re.compile(r"journal:([0-9a-f]+):([0-9]{1,15}):(\w+)")
_MOST, _LONGEST_LABEL = 25, 40  # Discord takes 80, where an emoji may count for two
_FRESH = 60  # entries: an older roll is not worth rehearsing


class Press(NamedTuple):
    """All that a button stands for is in its id, so it outlives a restart."""

    campaign: str
    entry: int
    action: str

    def __str__(self) -> str:
        return f"journal:{self.campaign}:{self.entry}:{self.action}"

    @classmethod
    def read(cls, id: str) -> "Press | None":
        found = _ID.fullmatch(id)
        return cls(found[1], int(found[2]), found[3]) if found else None


def buttons(maker: Maker, entry: Entry) -> tuple[Button, ...]:
    view = maker.view
    labels: dict[str, Text] = {code: one.label for code, one in _actions(maker, entry).items()}
    if any(one["entry"] == entry.number for one in waiting_asks(maker.state)):
        labels[ASK] = Message("discord.button.roll")
    if any(map(has_roll, entry.standing)):
        labels[DISPUTE] = Message("pages.dispute")
    return tuple(
        Button(
            shortened(render(label, view.lang), _LONGEST_LABEL),
            str(Press(view.about.id, entry.number, action)),
            expires=action != DISPUTE,
        )
        for action, label in list(labels.items())[-_MOST:]
    )


def line_of(view: View, press: Press) -> str:
    maker, entry = Maker(view), view.entry(press.entry)
    if press.action == ASK:
        return _answer(maker, entry)
    if action := _actions(maker, entry).get(press.action):
        return maker.line(action.command)
    raise Refusal("discord.not-offered")


def _answer(maker: Maker, entry: Entry) -> str:
    """The GM may roll for anyone, so a slip of theirs must roll for nobody."""
    view = maker.view
    owed = {one["who"]: one for one in waiting_asks(view.now) if one["entry"] == entry.number}
    if owed and view.audience.is_gm:
        line = maker.line(answer_to(next(iter(owed.values()))))
        raise Refusal("discord.asked-of-others", names=list(map(view.name, owed)), line=line)
    for who in played_by(view.now, view.audience.name):
        if who in owed:
            return maker.line(answer_to(owed[who]))
    raise Refusal("discord.not-asked")


def _actions(maker: Maker, entry: Entry) -> dict[str, Action]:
    """What the PCs of a roll may do about it in one press, by a code that names nobody."""
    if maker.state.entry - entry.number > _FRESH:
        return {}
    cast = list(_concerned(maker.view, entry))
    found = [
        action._replace(label=Joined([one.name if cast[1:] else None, action.label]))
        for one in cast
        for action in _of_one(maker, entry, one)
        if not (action.groups or action.text) and maker.allows(action.command, wary=True, by=one.id)
    ]
    return {_code(one.command): one for one in found}


def _of_one(maker: Maker, entry: Entry, character: Character) -> Iterator[Action]:
    for blow in waiting_hits(maker):
        if (blow["who"], blow["first"]) == (character.id, entry.number):
            label = Message("pages.damage-to", name=maker.view.name(blow["target"]))
            yield Action(label, damage_command(blow))
    yield from maker.view.system.controls.reactions(maker.state, character)


def _concerned(view: View, entry: Entry) -> Iterator[Character]:
    """A reaction is to the latest roll, so an older message must not offer it."""
    rolls = list(filter(has_roll, entry.standing))
    if not rolls:
        return
    story = view.history.story(entry.number, view.head)
    later = [
        one
        for one in view.events_of("roll.made", first=entry.number + 1)
        if place_of(one) > entry.number and not story.is_voided(one["entry"])
    ]
    rollers = {who_of(one) for one in rolls} - {who_of(one) for one in later}
    targets = {id for one in rolls for id in targets_of(one)}
    targets -= {id for one in later for id in subjects(one)}
    for character in view.now.present_pcs():
        if character.id in rollers | targets and character.sheet is not None:
            yield character


def _code(command: Command) -> str:
    return f"{crc32(repr(command).encode()):08x}"
