"""The table at one moment, ready to show: characters' cards, the fight, and dice."""

from collections.abc import Iterable
from typing import NamedTuple

from journal.events import Event, Roll, has_roll, result_of, text_of, who_of
from journal.events.story import RollMade
from journal.messages import Joined, Message, Text, render
from journal.table import turns
from journal.table.state import FIT, Character, State
from journal.view import View
from projections import effects
from projections.narration import show_arithmetic, show_purpose, show_roller
from projections.wordings import worded_once
from projections.writing.prose import unlinked

_MOST_DICE = 30  # the arithmetic beneath them still lists every face
_CONTEST = {1: ("won", "good"), 0: ("tied", "plain"), -1: ("lost", "bad")}


class Meter(NamedTuple):
    label: str
    value: int
    maximum: int | None


class Card(NamedTuple):
    """It holds plain strings, so that two cards that look alike are equal."""

    id: str
    name: str
    condition: str | None  # None when fit
    meters: list[Meter]
    remarks: list[str]
    sheet: list[str]
    belongings: list[str]
    has_scores: bool  # among its belongings, as in a family of games


class Fighter(NamedTuple):
    id: str
    name: str
    initiative: float
    condition: str | None


class Fight(NamedTuple):
    round: int
    order: list[Fighter]


class Die(NamedTuple):
    face: int
    sides: int | str | None
    kept: bool


class Throw(NamedTuple):
    who: Text
    label: Text
    dice: list[Die]
    more: int  # dice too many to draw
    result: float | None
    outcome: Text | None
    tone: str  # good, bad or plain
    arithmetic: Text


def card(view: View, state: State, character: Character) -> Card:
    system, known = view.system, character.sheet is not None
    gauges = system.gauges(character) if known else []
    return Card(
        character.id,
        _name(view, character),
        _condition(view, character),
        [Meter(render(system.word(key), view.lang), value, top) for key, value, top in gauges],
        remarks(view, state, character),
        _said(view, system.show_sheet(character) if known else []),
        belongings(view, character),
        bool(character.counters) and state.has_game(),
    )


def remarks(view: View, state: State, character: Character) -> list[str]:
    return _said(view, effects.remarks(view.system, state, character))


def belongings(view: View, owner: Character) -> list[str]:
    items = [item if count == 1 else f"{item} × {count}" for item, count in owner.items.items()]
    counters = (
        Joined([view.system.word(counter), str(value)], " ")
        for counter, value in owner.counters.items()
    )
    return items + _said(view, counters)


def fight(view: View, state: State) -> Fight | None:
    if state.combat is None:
        return None
    order = [
        Fighter(one.id, _name(view, one), initiative, _condition(view, one))
        for one, initiative in turns.order(state, view.system)
    ]
    return Fight(state.combat.round, order)


def throws(view: View, events: Iterable[Event]) -> list[Throw]:
    events, margin = list(events), view.system.controls.margin
    margins = {who_of(one): by for one in events if (by := margin(one)) is not None}
    rolls = filter(has_roll, events)
    return [contested(_throw(view, one), margins.get(who_of(one))) for one in rolls]


def contested(throw: Throw, margin: int | None) -> Throw:
    """In a contest, a good roll that loses is no success."""
    if margin is None:
        return throw
    key, tone = _CONTEST[(margin > 0) - (margin < 0)]
    return throw._replace(outcome=Message(f"pages.contest.{key}"), tone=tone)


@worded_once
def _throw(view: View, event: RollMade) -> Throw:
    roll, word = event["roll"], view.system.word
    faces = zip(roll["faces"][:_MOST_DICE], roll["sides"], strict=False)
    dice = [Die(face, sides, at not in roll["dropped"]) for at, (face, sides) in enumerate(faces)]
    return Throw(
        show_roller(view, event),
        Joined([show_purpose(view.system, roll), unlinked(view, text_of(event))]),
        dice,
        len(roll["faces"]) - len(dice),
        result_of(roll),
        word(outcome) if (outcome := roll.get("outcome")) else None,
        _tone(view, roll),
        show_arithmetic(view, roll),
    )


def _tone(view: View, roll: Roll) -> str:
    if not roll.get("outcome"):
        return "plain"
    return "good" if view.system.outcomes.succeeded(roll) else "bad"


def _name(view: View, character: Character) -> str:
    return render(view.name(character.id), view.lang)


def _condition(view: View, character: Character) -> str | None:
    condition = view.system.state_of(character)
    return None if condition == FIT else render(view.system.word(condition), view.lang)


def _said(view: View, texts: Iterable[Text]) -> list[str]:
    return [render(text, view.lang) for text in texts]
