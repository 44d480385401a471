"""How characters differ between two states, in words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from journal.events import Event, each, is_correction, subjects
from journal.events.characters import SheetSet
from journal.messages import Joined, Message, Text
from journal.table.evolve.sheets import number_at
from journal.table.history import Entry
from journal.table.state import PARTY, Character, State
from journal.view import View
from projections.fields import trait_name
from projections.wordings import worded_once


class Change(NamedTuple):
    who: str
    key: str  # a gauge, a number of `status --json`, a counter, an item, or `state`
    before: int | str
    after: int | str


def changes(view: View, before: State, after: State, events: Iterable[Event]) -> list[Change]:
    """What an entry changed. A correction may touch anyone; any other, only whom it names."""
    events = list(events)
    named = (id for event in events for id in subjects(event))
    ids = [*after.characters, PARTY] if is_correction(events) else dict.fromkeys(named)
    found = [change for id in ids for change in changes_of(view, before, after, id)]
    told = {change[:2] for change in found}
    replaced = dict.fromkeys(_traits_replaced(view, before, after, events))
    return [*(one for one in replaced if one[:2] not in told), *found]


def _traits_replaced(
    view: View, before: State, after: State, events: list[Event]
) -> Iterator[Change]:
    """`set` shows the value that it replaces, so that a slip is noticed."""
    for event in () if is_correction(events) else each(SheetSet, events):
        was, now = before.find(event["who"]), after.find(event["who"])
        for key in (*event["values"], *(event.get("shifts") or ())) if was and now else ():
            old, new = (one and number_at(view.system, one, key) for one in (was, now))
            if isinstance(old, int) and isinstance(new, int) and old != new:
                yield Change(event["who"], key, old, new)


def changes_of(view: View, before: State, after: State, id: str) -> list[Change]:
    was, now = before.find(id), after.find(id)
    if was is None or now is None or now.id != id:
        return []
    # The table's memory, such as effects, may move the figures of anyone still in play.
    if was == now and (now.retired or before.memory == after.memory):
        return []
    old, new = figures(view, before, was), figures(view, after, now)
    pairs = ((key, old.get(key, 0), new.get(key, 0)) for key in old | new)
    return [Change(id, key, first, second) for key, first, second in pairs if first != second]


def figures(view: View, state: State, character: Character) -> dict[str, int | str]:
    """The character's numbers and condition, flat."""
    described = {} if character.sheet is None else view.system.describe(state, character)
    condition = {"state": view.system.state_of(character)}
    return {**character.items, **character.counters, **flat_numbers(described.items()), **condition}


def flat_numbers(values: Iterable[tuple[str, object]]) -> dict[str, int]:
    """The whole numbers among them, and within groups such as the kinds of wound."""
    found: dict[str, int] = {}
    for key, value in values:
        inner = value.items() if isinstance(value, dict) else [(key, value)]
        found |= {name: number for name, number in inner if type(number) is int}
    return found


@worded_once
def changed_by(view: View, entry: Entry) -> list[Text]:
    return show_changes(view, changes(view, entry.before, entry.after, entry.standing))


def show_changes(view: View, found: Iterable[Change]) -> list[Text]:
    """One line for each character: "Ysa: vitality 11 → 8"."""
    by_character: dict[str, list[Text]] = {}
    word = view.system.word
    for who, key, before, after in found:
        if key == "state":
            text = Message("events.became", before=word(str(before)), after=word(str(after)))
        else:
            what = trait_name(view.system, key)
            text = Message("events.moved", what=what, before=before, after=after)
        by_character.setdefault(who, []).append(text)
    return [
        Message("events.changes", name=view.name(who), changes=Joined(texts, ", "))
        for who, texts in by_character.items()
    ]
