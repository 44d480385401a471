"""Entries, rolls and the cast, as the rows that `schema` declares."""

import json
from collections.abc import Iterator
from functools import lru_cache

from journal.events import Event, each, formula_of, subjects
from journal.events.story import RollMade
from journal.messages import render
from journal.table.history import Entry
from journal.text import fold
from journal.view import View
from projections.badges import secret_badge, told_events
from projections.index.subjects import columns_of
from projections.index.types import types_of
from projections.mishaps import placeholder
from projections.narration import in_brief

Row = tuple[object, ...]
_LARGEST = 2**63 - 1  # that SQLite can store; a product of dice may be larger
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def entry_row(view: View, entry: Entry) -> Row:
    told = told_events(entry)
    events = told if told is entry.events else [*entry.events, *told]
    text = _text(view, told)
    original = "" if told is entry.events else _text(view, entry.events)
    secret = secret_badge(view, entry) is not None
    return (
        entry.number,
        _session(view, entry),
        entry.time,
        text,
        _as_list(frozenset(_named(view, events))),
        _as_list(frozenset(types_of(view.system, entry, events, secret))),
        secret,
        entry.voided,
        entry.fixed_by,
        fold(f"{text} {original}"),
        *columns_of(entry.standing),
    )


def blank_row(view: View, entry: Entry) -> Row:
    """For an entry that cannot be put into words, so that `log` still lists it."""
    place, text = (entry.number, _session(view, entry), entry.time), placeholder().say(view.lang)
    return (*place, text, "[]", "[]", None, entry.voided, entry.fixed_by, "", *columns_of(()))


def roll_rows(view: View, entry: Entry, first_id: int) -> Iterator[tuple[Row, list[Row]]]:
    """Each roll with its dice. A fixed roll has its row at the original's place."""
    events = each(RollMade, told_events(entry))
    own = (one for one in events if one.get("place", entry.number) == entry.number)
    for id, event in enumerate(own, first_id):
        roll, roller = event["roll"], view.now.find(event.get("who"))
        row = (
            *(id, entry.number, roller and roller.id, roll.get("purpose"), event.get("text")),
            *(roll["origin"], formula_of(roll), _storable(roll.get("total"))),
            *(roll.get("successes"), roll.get("outcome"), event.get("replaces")),
            event not in entry.standing,
        )
        dice: list[Row] = [
            (id, index + 1, _storable(sides), _storable(face), index not in roll["dropped"])
            for index, (sides, face) in enumerate(zip(roll["sides"], roll["faces"], strict=False))
        ]
        yield row, dice


def character_rows(view: View) -> Iterator[Row]:
    for one in view.now.characters.values():
        numbers = (one.sheet, one.pools, one.items, one.counters)
        yield (
            *(one.id, one.name, one.kind, one.description, view.system.state_of(one)),
            *(one.hidden, one.alias, one.retired, one.merged_into),
            *(None if part is None else _as_json(part) for part in numbers),
        )


def session_rows(view: View) -> Iterator[Row]:
    for one in view.now.sessions.values():
        yield one.number, one.date, one.title, one.imported, one.first, one.last


def _session(view: View, entry: Entry) -> int | None:
    session = view.now.sessions.get(entry.session or 0)
    return session.number if session and session.first <= entry.number else None


def _text(view: View, events: list[Event]) -> str:
    return render(in_brief(view, events), view.lang)


def _named(view: View, events: list[Event]) -> Iterator[str]:
    for id in {id for event in events for id in subjects(event)}:
        view.name(id)  # so that a merge makes this row stale, even if its text has no name
        if character := view.now.find(id):
            yield character.id


@lru_cache(maxsize=1024)
def _as_list(words: frozenset[str]) -> str:
    return _as_json(sorted(words))


def _storable(value: object) -> object:
    return str(value) if isinstance(value, int) and abs(value) > _LARGEST else value
