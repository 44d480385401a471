"""What the characters' pages tell, gathered in one walk through the story."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from journal.events import Event, is_a, subjects, text_of
from journal.events.story import QuoteSaid, SessionAmended, SessionStarted
from journal.table.history import Entry
from journal.table.state import Character
from journal.view import View
from projections.site.addresses import BETWEEN
from projections.site.charts import Reading
from projections.writing.prose import mentions


class Saying(NamedTuple):
    entry: int
    session: int | None
    text: str


class Survey:
    """All three are by character id."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._party = [id for id, one in view.now.characters.items() if one.kind == "pc"]
        played = (one for one in view.now.sessions.values() if not one.imported)
        self._last_opening = max((one.first for one in played), default=0)
        self.appearances: dict[str, dict[int, int]] = defaultdict(dict)  # session: first entry
        self.sayings: dict[str, list[Saying]] = defaultdict(list)
        self.readings: dict[str, dict[str, list[Reading]]] = defaultdict(dict)  # then by gauge
        for entry in view.entries():
            for event in entry.standing:
                self._note(entry, event)
            self._read_gauges(entry)

    def _note(self, entry: Entry, event: Event) -> None:
        now = self._view.now
        if entry.session in now.sessions and event["type"] != "character.retired":
            for character in self._named_in(event):
                self.appearances[character.id].setdefault(entry.session, entry.number)
        if is_a(event, QuoteSaid) and (speaker := now.find(event.get("who"))):
            self.sayings[speaker.id].append(Saying(entry.number, entry.session, event["text"]))

    def _named_in(self, event: Event) -> Iterator[Character]:
        linked = mentions(self._view, text_of(event))
        ids = [*subjects(event), *linked]
        if is_a(event, SessionStarted) or is_a(event, SessionAmended):
            ids += event.get("present", ())
        return filter(None, map(self._view.now.find, ids))

    def _read_gauges(self, entry: Entry) -> None:
        """What changes between sessions shows as the next one opens, or else after the last."""
        before, after = entry.before, entry.after
        session = after.session or before.session
        for id in self._party if session or entry.number > self._last_opening else ():
            if session != before.session or before.characters.get(id) != after.characters.get(id):
                self._read(entry, session or BETWEEN, id)

    def _read(self, entry: Entry, session: int, id: str) -> None:
        character = entry.after.characters.get(id)
        if character is None or character.sheet is None or character.retired:
            return
        for key, value, maximum in self._view.system.gauges(character):
            series = self.readings[id].get(key, [])
            reading = Reading(session, value, maximum, entry.number)
            since = 0 if session else 1  # after the last session, only a change is a reading
            if series[-1][since:3] != reading[since:3] if series else session:
                self.readings[id].setdefault(key, []).append(reading)
