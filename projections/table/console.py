"""The GM's console, and the panels that it opens."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from journal.messages import Message
from journal.table import turns
from journal.table.album import Picture
from journal.table.blows import Blow
from journal.table.command import Command
from journal.table.controls import Action
from journal.table.seating import LENT, waiting_asks
from journal.table.state import Character
from journal.view import View
from projections.site import board
from projections.table import hand, pictures
from projections.table.buttons import Button, Maker, Option, Row
from projections.table.feed import disputes, feed, reveal
from projections.table.frame import render_page
from projections.table.world import open_quests

REACH = 40  # entries
_NPCS_SHOWN, _HITS_SHOWN = 12, 3


class Member(NamedTuple):
    card: board.Card
    word: str  # their name, as a line gives it
    initiative: float | None
    is_secret: bool
    alias: str | None
    portrait: Picture | None


def console(
    view: View, door: Mapping[str, object], warnings: Mapping[int, Sequence[str]], reach: int
) -> str:
    """From the players' view, it is the same page with nothing to press."""
    maker, state, is_gm = Maker(view), view.now, view.audience.is_gm
    order, active = turns.order(state, view.system), turns.active(state, view.system)
    idle = [one for one in state.cast() if not state.is_fighting(one.id)]
    npcs = [one for one in idle if one.kind == "npc"][::-1]
    return render_page(
        view.lang,
        "console",
        title=view.about.title,
        is_gm=is_gm,
        door=door,
        session=state.open_session(),
        latest=state.latest_session(),
        remarks=view.system.table_remarks(state),
        round=state.combat and state.combat.round,
        active=active and active.id,
        unseen_turn=active.name if active and active.hidden else None,
        fighters=[_member(maker, *one) for one in order],
        party=[_member(maker, one) for one in idle if one.kind == "pc"],
        npcs=[_member(maker, one) for one in npcs[:_NPCS_SHOWN]],
        more_npcs=npcs[_NPCS_SHOWN:],
        shared=board.belongings(view, state.party),
        quests=open_quests(state),
        feed=feed(maker, reach, warnings),
        older=reach * 3 if reach < state.entry else None,
        disputes=[(one, _ruling(maker, one.target)) for one in disputes(view)] if is_gm else [],
        asked=[view.name(one["who"]) for one in waiting_asks(state)],
        wall=pictures.wall(maker),
        buttons=_buttons(maker, active) if is_gm else {},
    )


def _member(maker: Maker, one: Character, initiative: float | None = None) -> Member:
    card = board.card(maker.view, maker.state, one)
    return Member(
        card, maker.name(one), initiative, one.hidden, one.alias, maker.view.album.portrait(one.id)
    )


def _buttons(maker: Maker, active: Character | None) -> dict[str, list[Button]]:
    harms, word = maker.view.system.controls.harms, maker.view.system.word
    hits = hand.waiting_hits(maker)[-_HITS_SHOWN:]
    return {
        "story": list(_story(maker)),
        "fight": list(_fight(maker)),
        "hits": [hand.damage(maker, blow) for blow in hits],
        "turn": list(_turn(maker, active, hits)),
        "session": [_session(maker)],
        "harm": [
            Button(word(verb), tray=maker.amounts(word(verb), Command(verb), harms))
            for verb in ("wound", "heal")
            if verb in maker.verbs
        ],
    }


def _plain(maker: Maker, label: str, command: Command) -> Button:
    return Button(Message(f"pages.{label}"), maker.line(command))


def _worded(maker: Maker, label: str, command: Command) -> Button:
    text = Message(f"pages.{label}.text")
    return maker.button(Action(Message(f"pages.{label}"), command, text=text))


def _ruling(maker: Maker, entry: int) -> Button:
    return _worded(maker, "rule", Command("ruling", entry=entry))


def _session(maker: Maker) -> Button:
    step = "end" if maker.state.session else "start"
    return _worded(maker, f"session-{step}", Command("session", terms=(step,)))


def _story(maker: Maker) -> Iterator[Button]:
    party = [one for one in maker.state.present_pcs() if not one.hidden]
    names = [Option(one.name, maker.name(one)) for one in party]
    if party:
        label, groups = Message("pages.ask"), maker.view.system.controls.ask(maker.state)
        tray = maker.tray(Action(label, Command("ask"), groups, text=Message("pages.ask.text")))
        everyone = Option(Message("pages.everyone"), " ".join(one.words for one in names))
        yield Button(label, tray=tray._replace(targets=[everyone, *names], may_hide=True))
    yield _worded(maker, "scene", Command("scene"))
    note = _worded(maker, "note", Command("note"))
    yield note._replace(tray=note.tray and note.tray._replace(may_hide=True))
    if party:
        whisper = _worded(maker, "whisper", Command("whisper"))
        yield whisper._replace(tray=whisper.tray and whisper.tray._replace(targets=names))


def _turn(maker: Maker, active: Character | None, hits: Sequence[Blow]) -> Iterator[Button]:
    """The attack of whoever's turn it is, then an NPC's answers to the latest hit."""
    if active and active.sheet is not None:
        for button in hand.attack(maker, active):
            yield button._replace(label=Message("pages.attacks", name=active.name))
    target = maker.state.find(hits[-1]["target"]) if hits else None
    if target and target.kind == "npc":
        reactions = maker.view.system.controls.reactions(maker.state, target)
        for one in maker.offered(reactions, wary=True):
            yield one._replace(label=Message("pages.labelled", what=target.name, name=one.label))


def _fight(maker: Maker) -> Iterator[Button]:
    state, controls = maker.state, maker.view.system.controls
    if state.combat is None:
        yield _plain(maker, "fight-start", Command("combat", terms=("start",)))
        return
    if turns.active(state, maker.view.system):
        yield _plain(maker, "next", Command("next"))
    cast = [one for one in state.cast() if one.kind in ("pc", "npc")][::-1]
    owing = [one for one in cast if controls.owes_initiative(state, one)]
    owing.sort(key=lambda one: (not state.is_fighting(one.id), one.kind == "pc"))
    if options := [Option(one.name, maker.name(one)) for one in owing[:40]]:
        label = Message("pages.roll-initiative")
        tray = maker.tray(Action(label, Command("initiative")))
        row = Row(Message("pages.for-whom"), options, "some")
        yield Button(label, tray=tray._replace(rows=[row], go="roll"))
        if again := [one for one in owing if state.is_fighting(one.id) and one.kind == "npc"]:
            parts = tuple(Command("initiative", (one.id,)) for one in again)
            yield _plain(maker, "npcs-initiative", Command("initiative", parts=parts))
    yield _plain(maker, "fight-end", Command("combat", terms=("end",)))


def character_panel(view: View, character: Character) -> str:
    maker = Maker(view)
    return render_page(
        view.lang,
        "character",
        hand=hand.hand_of(maker, character),
        character=character,
        tiles=list(pictures.offered(maker, view.album.of(character.id))),
        borrowers=[view.name(id) for id in LENT.of(view.now).get(character.id, ())],
        buttons=list(_handling(maker, character)),
    )


def _handling(maker: Maker, character: Character) -> Iterator[Button]:
    state, who = maker.state, (character.id,)
    if character.id in state.concealed:
        yield reveal(maker, Command("reveal", who))
    if state.is_fighting(character.id):
        yield _plain(maker, "leave", Command("leave", who))
    if character.id in LENT.of(state):
        yield _plain(maker, "reclaim", Command("reclaim", who))
    players = [one for one in state.present_pcs() if one.id != character.id and not one.hidden]
    if players and not character.hidden:
        tray = maker.tray(Action(Message("pages.lend"), Command("lend", who)))
        names = [Option(one.name, maker.name(one)) for one in players]
        yield Button(Message("pages.lend"), tray=tray._replace(targets=names))
