"""The table at a glance, and one character's whole sheet."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from journal.messages import Joined, Message, Text
from journal.table import turns
from journal.table.state import FIT, PARTY, Character, State
from journal.view import View
from projections import effects
from projections.fields import show_details, show_values
from projections.terminal.listing import session_heading

MOST_OTHERS = 6  # a long campaign has hundreds


class Row(NamedTuple):
    name: Text
    text: Text
    initiative: float | None = None
    active: bool = False


class Section(NamedTuple):
    title: Text
    rows: list[Row]
    footer: Text | None = None


def overview(view: View, state: State) -> list[Section]:
    """The party, then the fight, then the newest of the others."""
    cast = list(state.cast())
    party = [_row(view, state, one) for one in cast if one.kind == "pc"]
    if shared := _belongings(view, state.party):
        party.append(Row(Message("reading.shared"), shared))
    fighting = state.combat.initiative if state.combat else {}
    others = [one for one in cast if one.kind != "pc" and one.id not in fighting]
    return [
        *([Section(Message("reading.party"), party)] if party else ()),
        *_fight(view, state),
        *([_others(view, state, others)] if others else ()),
    ]


def where(view: View, state: State) -> Text:
    session = state.latest_session()
    remarks = [*effects.clock(state), *view.system.table_remarks(state)]
    if session is None:
        return Joined([view.about.title, Message("reading.no-session"), *remarks])
    ended = None if state.session else Message("reading.ended")
    return Joined([view.about.title, Joined([session_heading(session), ended], " "), *remarks])


def sheet(view: View, state: State, character: Character) -> Iterator[Text]:
    """Its first line is the name."""
    system = view.system
    if character.id == PARTY:
        yield Message("reading.party")
        yield _belongings(view, character) or Message("reading.nothing-shared")
        return
    retired = Message("reading.retired") if character.retired else None
    condition = system.word(system.state_of(character))
    yield Joined([view.name(character.id), system.word(character.kind), condition, retired])
    said = [_particulars(view, character), character.description, _secrecy(view, character)]
    yield from filter(None, [*said, *_figures(view, state, character)])


def numbers_of(view: View, state: State, character: Character) -> Iterator[Text]:
    """The sheet less the names and the description, which a dossier gives in its own way."""
    condition = view.system.state_of(character)
    standing = [
        None if condition == FIT else view.system.word(condition),
        Message("reading.retired") if character.retired else None,
        None if character.hidden else _secrecy(view, character),
        show_details(view.system, player=character.player),
    ]
    yield from filter(None, [Joined(standing), *_figures(view, state, character)])


def _figures(view: View, state: State, character: Character) -> Iterator[Text]:
    lines = [_numbers(view, state, character)]
    if character.sheet is not None:
        lines += view.system.show_sheet(character)
    if state.combat and character.id in state.combat.initiative:
        lines.append(Message("reading.initiative", value=state.combat.initiative[character.id]))
    yield from filter(None, [*lines, _belongings(view, character)])


def _fight(view: View, state: State) -> Iterator[Section]:
    if state.combat is None:
        return
    active = turns.active(state, view.system)
    rows = [
        _row(view, state, one, brief=one.kind == "pc")._replace(
            initiative=initiative, active=one == active
        )
        for one, initiative in turns.order(state, view.system)
    ]
    turn = active and Message("events.turn.began", name=view.name(active.id))
    title = Joined([Message("reading.fight", round=state.combat.round), turn])
    yield Section(title, rows, None if rows else Message("reading.no-initiative"))


def _others(view: View, state: State, others: list[Character]) -> Section:
    """Those who are up before those who are down, and imported speakers last."""

    def interest(one: Character) -> tuple[bool, bool]:
        return one.kind == "npc", view.system.state_of(one) == FIT

    shown = {one.id for one in sorted(others, key=interest)[-MOST_OTHERS:]}
    rows = [_row(view, state, one) for one in others if one.id in shown]
    more = len(others) - len(rows)
    footer = Message("reading.more-others", count=more) if more else None
    return Section(Message("reading.others"), rows, footer)


def _row(view: View, state: State, character: Character, brief: bool = False) -> Row:
    condition = view.system.state_of(character)
    session = state.open_session()
    parts = [
        None if condition == FIT else view.system.word(condition),
        None if brief else _numbers(view, state, character),
        None if brief else _counted(view, character.counters),
        view.system.word(character.kind) if character.kind == "speaker" else None,
        Message("reading.absent") if session and character.id in session.absent else None,
        _secrecy(view, character),
        None if brief else show_details(view.system, player=character.player),
    ]
    return Row(view.name(character.id), Joined(parts))


def _particulars(view: View, character: Character) -> Text:
    aka = Message("events.aka", names=list(character.aka)) if character.aka else None
    return Joined([aka, show_details(view.system, character.gender, character.player)])


def _numbers(view: View, state: State, character: Character) -> Text | None:
    system = view.system
    gauges = [
        Message("reading.gauge" if top else "reading.count", what=system.word(key), n=n, top=top)
        for key, n, top in (() if character.sheet is None else system.gauges(character))
    ]
    return Joined([*gauges, *effects.remarks(system, state, character)])


def _secrecy(view: View, character: Character) -> Text | None:
    if not view.audience.is_gm:
        return None
    if character.hidden:
        return Message("events.prepared" if character.prepared else "events.secret")
    return Message("reading.alias", alias=character.alias) if character.alias else None


def _belongings(view: View, character: Character) -> Text:
    items = (name if count == 1 else f"{name} ×{count}" for name, count in character.items.items())
    return Joined([_counted(view, character.counters), Joined(items, ", ")])


def _counted(view: View, counters: Mapping[str, int]) -> Text:
    return show_values(view.system, counters)
