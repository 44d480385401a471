"""What the characters' pages tell, gathered part by part."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from journal.events import Event, is_a, subjects, text_of
from journal.events.story import QuoteSaid, SessionAmended, SessionStarted
from journal.table.history import Entry
from journal.table.state import Character
from journal.view import View, question
from projections.parts import Part, Parts
from projections.site.addresses import BETWEEN, session_of, step_page
from projections.site.charts import Reading
from projections.writing.prose import mentions


class Saying(NamedTuple):
    entry: int
    session: int | None
    text: str


class Survey(NamedTuple):
    """All three are by character id."""

    appearances: Mapping[str, dict[int, int]]  # session: first entry
    sayings: Mapping[str, list[Saying]]
    readings: Mapping[str, dict[str, list[Reading]]]  # then by gauge


def survey(parts: Parts) -> Survey:
    whole = _blank()
    for found in parts.gather(survey_part):
        for id, sessions in found.appearances.items():
            for session, entry in sessions.items():
                whole.appearances[id].setdefault(session, entry)
        for id, sayings in found.sayings.items():
            whole.sayings[id].extend(sayings)
        for id, gauges in found.readings.items():
            for key, readings in gauges.items():
                whole.readings[id].setdefault(key, []).extend(readings)
    for gauges in whole.readings.values():
        for key, readings in list(gauges.items()):
            gauges[key] = _charted(readings)
            if not gauges[key]:
                del gauges[key]
    return whole


def survey_part(part: Part) -> Survey:
    view, found, party = part.view, _blank(), _party(part.view)
    for entry in part.entries():
        for event in entry.standing:
            _note(view, found, entry, event)
        _read_gauges(view, found, entry, party)
    return Survey(dict(found.appearances), dict(found.sayings), dict(found.readings))


def _blank() -> Survey:
    return Survey(defaultdict(dict), defaultdict(list), defaultdict(dict))


@question
def _party(view: View) -> list[str]:
    return [id for id, one in view.now.characters.items() if one.kind == "pc"]


def _note(view: View, found: Survey, entry: Entry, event: Event) -> None:
    session = session_of(view, entry.session) or None
    if session and event["type"] != "character.retired":
        for character in _named_in(view, event):
            found.appearances[character.id].setdefault(session, entry.number)
    if is_a(event, QuoteSaid) and (speaker := view.now.find(event.get("who"))):
        found.sayings[speaker.id].append(Saying(entry.number, session, event["text"]))


def _named_in(view: View, event: Event) -> Iterator[Character]:
    ids = [*subjects(event), *mentions(view, text_of(event))]
    if is_a(event, SessionStarted) or is_a(event, SessionAmended):
        ids += event.get("present", ())
    return filter(None, map(view.now.find, ids))


def _read_gauges(view: View, found: Survey, entry: Entry, party: list[str]) -> None:
    before, after = entry.before, entry.after
    session = after.session or before.session or BETWEEN
    is_opening = after.session not in (None, before.session)
    for id in party:
        character = after.characters.get(id)
        if character is None or character.sheet is None or character.retired:
            continue
        if is_opening or before.characters.get(id) is not character:
            for key, value, maximum in view.system.gauges(character):
                series = found.readings[id].setdefault(key, [])
                if not series or series[-1][:3] != (session, value, maximum):
                    step = step_page(session_of(view, entry.session), entry.number)
                    series.append(Reading(session, value, maximum, entry.number, step))


def _charted(readings: list[Reading]) -> list[Reading]:
    """What changes between two sessions shows as the later one opens."""
    last = max((one.entry for one in readings if one.session != BETWEEN), default=0)
    series: list[Reading] = []
    for one in readings if last else ():
        if one.session != BETWEEN:
            series += [] if series and series[-1][:3] == one[:3] else [one]
        elif one.entry > last and series[-1][1:3] != one[1:3]:
            series.append(one)
    return series
