"""The bar under the prompt: where play stands, and how the party is."""

from journal.messages import Joined, Message, Text, render
from journal.table import turns
from journal.table.state import FIT, Character
from journal.view import View


def table_bar(view: View) -> list[Text]:
    members = Joined([_member(view, one) for one in view.now.present_pcs()], "  |  ")
    return [_where(view), members] if members else [_where(view)]


def _where(view: View) -> Text:
    state = view.now
    session = Message("prompt.session" if state.session else "prompt.no-session", n=state.session)
    if state.combat is None:
        return session
    active = turns.active(state, view.system)
    order = [
        f"[{one.name} {value}]" if active and one.id == active.id else f"{one.name} {value}"
        for one, value in turns.order(state, view.system)
        if view.system.state_of(one) == FIT
    ]
    turn = active and Message("events.turn.began", name=active.name)
    round = Message("events.round.began", round=state.combat.round)
    return Joined([session, round, turn, Joined(order, "  ")])


def _member(view: View, character: Character) -> Text:
    system = view.system
    gauges = [
        f"{_short(render(system.word(key), view.lang))} {value}" + (f"/{top}" if top else "")
        for key, value, top in (system.gauges(character) if character.sheet is not None else ())
    ]
    condition = system.state_of(character)
    unfit = None if condition == FIT else system.word(condition)
    return Joined([character.name, *gauges, unfit], " ")


def _short(word: str) -> str:
    """Three letters of one word, or the initials of several: vit, pv."""
    words = [one for one in word.lower().split() if len(one) > 2]
    return "".join(one[0] for one in words) if len(words) > 1 else word.lower()[:3]
