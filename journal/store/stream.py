"""The campaign's one stream: one order, one chain, and no way to change the past."""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf
from typing import NamedTuple

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder

from journal.errors import Refusal
from journal.events import CORE_EVENTS, CORRECTIONS, PLAYERS, Event, Upcast
from journal.proof import chain
from journal.store import mapper
from journal.store.database import Database
from journal.store.failures import flaw_in
from journal.store.pictures import Pictures

STREAM = "campaign"
_scan = json.JSONDecoder().raw_decode  # a third faster than `loads`
_ABOUT = ("id", "title", "system", "lang")
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_LATEST = 500  # events
_FIRST_PAGE, _LARGEST_PAGE = 400, 2048
_ROWS = f"FROM stored_events WHERE originator_id = '{STREAM}'"
_RAW = "originator_version, CAST(topic AS BLOB), CAST(state AS BLOB)"
_STRAY_ROW = "SELECT 1 FROM stored_events WHERE originator_id < ? OR originator_id > ? LIMIT 1"
_KEY = "json_extract(CAST(state AS TEXT), '$.event.key')"
_HAS_CAUSES = """instr(CAST(state AS TEXT), '"because":[')"""
_FIRST_CAUSE = "json_extract(CAST(state AS TEXT), '$.event.because[0]')"
_LAST_CAUSE = "json_extract(CAST(state AS TEXT), '$.event.because[#-1]')"
_IS_CORRECTION = f"topic IN {CORRECTIONS!r}"
_REACH = "json_extract(CAST(state AS TEXT), '$.event.reach')"
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'events are never changed'); END"
_SCHEMA = (
    "CREATE INDEX events_by_type ON stored_events (topic, originator_version)",
    f"CREATE INDEX events_by_key ON stored_events ({_KEY}) WHERE topic = 'key.used'",
    f"""CREATE INDEX events_by_cause ON stored_events ({_LAST_CAUSE}, {_FIRST_CAUSE})
        WHERE {_HAS_CAUSES}""",
    f"""CREATE INDEX corrections_by_reach ON stored_events (topic, originator_version, {_REACH})
        WHERE {_IS_CORRECTION}""",
    f"CREATE TRIGGER no_update BEFORE UPDATE ON stored_events {_REFUSE}",
    f"CREATE TRIGGER no_delete BEFORE DELETE ON stored_events {_REFUSE}",
    # The two above miss INSERT OR REPLACE, and gaps.
    f"""CREATE TRIGGER only_next BEFORE INSERT ON stored_events
        WHEN NEW.originator_id IS NOT '{STREAM}'
          OR NEW.originator_version IS NOT 1 + coalesce((SELECT max(originator_version) {_ROWS}), 0)
        {_REFUSE}""",
)
_DEFINITIONS = {words[2]: words for words in map(str.split, _SCHEMA)}


class Head(NamedTuple):
    position: int
    entry: int
    hash: bytes


class Stream:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.vocabulary: Mapping[str, Sequence[Upcast]] = dict.fromkeys(CORE_EVENTS, ())
        self.pictures = Pictures(database)
        self._recorder = SQLiteApplicationRecorder(database)
        self._starts: dict[int, int] = {}
        database.on_rollback.append(self._starts.clear)

    def close(self) -> None:
        self.database.close()

    def create_tables(self) -> None:
        self._recorder.create_table()
        for statement in _SCHEMA:
            self.database.all(statement)

    def head(self, entry: int | None = None) -> Head:
        """Where the chain stands, now or at the end of `entry`."""
        if entry is None:
            self.database.refresh()
        end = 2**62 if entry is None else self._start_of(entry + 1)
        order = "ORDER BY originator_version DESC LIMIT 1"
        sql = f"SELECT originator_version, state {_ROWS} AND originator_version < ? {order}"
        row = self.database.one(sql, end)
        if row is None:
            return Head(0, -1, chain.GENESIS)
        link = mapper.from_row(row[1])
        if link is None:
            raise self._damaged(row[0])
        return Head(row[0], self._entry_in(*row), link.head)

    def append(self, head: Head, events: Sequence[Event], entropy: Callable[[int], bytes]) -> Head:
        links = []
        self._starts[events[0]["entry"]] = head.position + 1
        for event in events:
            salt, stored = entropy(chain.SALT_SIZE), mapper.encode(event)
            position, entry = head.position + 1, event["entry"]
            public = event["audience"] == PLAYERS
            hash = chain.link(head.hash, position, entry, public, chain.leaf(salt, stored))
            head = Head(position, entry, hash)
            links.append((position, event["type"], mapper.Link(salt, hash, stored)))
        self.insert(links)
        return head

    def insert(self, links: Iterable[tuple[int, str, mapper.Link]]) -> None:
        """Stores events that are already chained, each with its position and type."""
        rows = [StoredEvent(STREAM, at, type, mapper.to_row(link)) for at, type, link in links]
        self._recorder.insert_events(rows)

    def links(self, last: int, start: int = 1) -> Iterator[tuple[int, mapper.Link, Event]]:
        """Up to a position, each event's bytes beside what they mean."""
        for position, row in self._rows(start, _LARGEST_PAGE, last):
            if (link := mapper.from_row(row)) is None:
                raise self._damaged(position)
            yield position, link, self._decode(position, row)

    def _rows(self, start: int, size: int, last: int = 2**62) -> Iterator[tuple[int, bytes]]:
        """Pages grow, since most readers want a few rows. The recorder's own are slower."""
        sql = f"""SELECT originator_version, state {_ROWS} AND originator_version BETWEEN ? AND ?
                  ORDER BY originator_version LIMIT ?"""
        while page := self.database.all(sql, start, last, size):
            yield from page
            start, size = page[-1][0] + 1, min(size * 2, _LARGEST_PAGE)

    def raw_rows(self, start: float = -inf) -> Iterator[tuple[object, bytes, bytes]]:
        """Position, topic and row, whatever may have been put in their place."""
        with self.database.transaction(commit=False) as cursor:
            cursor.row_factory = None
            sql = f"SELECT {_RAW} {_ROWS} AND originator_version >= ? ORDER BY originator_version"
            # Not the cursor itself, which `yield from` would close, perhaps after its connection.
            yield from iter(cursor.execute(sql, [start]).fetchone, None)

    def check_file(self) -> None:
        """Corrections are found by index, so a damaged index would change the story unseen."""
        if self.database.one(_STRAY_ROW, STREAM, STREAM):
            raise self.database.damaged("stored_events.originator_id")
        if flaw := flaw_in(self.database.connection):
            raise self.database.damaged(flaw)
        for name, sql in self.database.all("SELECT name, sql FROM sqlite_master"):
            if name in _DEFINITIONS and sql.split() != _DEFINITIONS[name]:
                raise self.database.damaged(name)

    def require_intact(self) -> None:
        """For when something has gone wrong, to learn whether the file is why. It reads it all."""
        self.check_file()
        previous = chain.GENESIS
        for due, (_, topic, row) in enumerate(self.raw_rows(), 1):
            previous = self._checked(previous, due, topic, row)

    def require_latest_intact(self) -> None:
        """Quick at any size: for a refusal, which an altered name or number may have caused."""
        start = self.head().position - _LATEST
        before = self.database.one(f"SELECT state {_ROWS} AND originator_version = ?", start)
        link = mapper.from_row(before[0]) if before else None
        previous = link.head if link else chain.GENESIS
        for due, (_, topic, row) in enumerate(self.raw_rows(start + 1), max(start, 0) + 1):
            previous = self._checked(previous, due, topic, row)

    @contextmanager
    def blaming_damage(self) -> Iterator[None]:
        """An altered event may make its reader fail in any way, far from here."""
        try:
            yield
        except OSError:
            raise
        except Refusal as refusal:
            if refusal.code == "sqlite-error":
                self.require_intact()
            raise
        except Exception:
            self.require_intact()
            raise

    def _checked(self, previous: bytes, position: int, topic: bytes, row: bytes) -> bytes:
        """Gives the head after a row that is as it was written."""
        link = mapper.from_row(row)
        try:
            event = _scan(row.decode())[0]["event"]
            place = position, event["entry"], event["audience"] == PLAYERS
            head = link and chain.link(previous, *place, chain.leaf(link.salt, link.stored))
            if link and link.head == head and topic == event["type"].encode():
                return link.head
        except _UNREADABLE as error:
            raise self._damaged(position) from error
        raise self._damaged(position)

    def entries(self, first: int, last: int) -> Iterator[list[Event]]:
        if first > last:
            return
        events: list[Event] = []
        size = min(3 * (last - first + 2), _FIRST_PAGE)
        for position, row in self._rows(self._start_of(first), size):
            event = self._decode(position, row)
            if events and event["entry"] != events[0]["entry"]:
                yield events
                events = []
            if event["entry"] > last:
                self._starts[event["entry"]] = position
                return
            events.append(event)
        if events:
            yield events

    def events_of(self, types: Sequence[str], first: int, last: int) -> Iterator[Event]:
        if first > last:
            return
        start, end = self._start_of(first), self._start_of(last + 1)
        sql = f"""SELECT originator_version, state FROM stored_events
                  WHERE topic IN ({", ".join("?" * len(types))})
                    AND originator_version >= ? AND originator_version < ?
                  ORDER BY originator_version"""
        for row in self.database.all(sql, *types, start, end):
            yield self._decode(*row)

    def corrections(self, first: int, last: int, reach: int) -> list[Event]:
        sql = f"""SELECT originator_version, state FROM stored_events
                  WHERE {_IS_CORRECTION} AND originator_version >= ? AND originator_version < ?
                    AND {_REACH} <= ?"""
        rows = self.database.all(sql, self._start_of(first), self._start_of(last + 1), reach)
        return [self._decode(*row) for row in rows]

    def events_following(self, first: int, last: int) -> list[Event]:
        """Those that follow from any of these entries, and a few whose causes lie either side."""
        sql = f"""SELECT originator_version, state FROM stored_events
                  WHERE {_HAS_CAUSES} AND {_LAST_CAUSE} >= ? AND {_FIRST_CAUSE} <= ?"""
        return [self._decode(*row) for row in self.database.all(sql, first, last)]

    def picture(self, hash: str) -> bytes | None:
        return self.pictures.get(hash)

    def first_event(self) -> Event | None:
        """It names the rule system, without which no other event can be read."""
        row = self.database.one(f"SELECT {_RAW} {_ROWS} AND originator_version = 1")
        if row is None:
            return None
        self._checked(chain.GENESIS, *row)
        event = self._decode(1, row[2])
        if not all(isinstance(event.get(key), str) for key in _ABOUT):
            raise self._damaged(1)
        return event

    def entry_with_key(self, key: str) -> int | None:
        sql = f"""SELECT originator_version, state FROM stored_events
                  WHERE topic = 'key.used' AND {_KEY} = ?"""
        row = self.database.one(sql, key)
        return None if row is None else int(self._decode(*row)["entry"])

    def _start_of(self, entry: int) -> int:
        """The position of an entry's first event; one past the end if there is none yet."""
        if entry in self._starts:
            return self._starts[entry]
        end = self.database.one(f"SELECT coalesce(max(originator_version), 0) + 1 {_ROWS}")[0]
        if end == 1 or self._entry_at(end - 1) < entry:
            return int(end)
        self._starts[entry] = bisect_left(range(end), entry, lo=1, key=self._entry_at)
        return self._starts[entry]

    def _entry_at(self, position: int) -> int:
        order = "ORDER BY originator_version LIMIT 1"
        sql = f"SELECT originator_version, state {_ROWS} AND originator_version >= ? {order}"
        return self._entry_in(*self.database.one(sql, position))

    def _entry_in(self, position: int, row: str | bytes) -> int:
        """It takes no vocabulary: the chain has a head before its rule system is known."""
        try:
            entry = _scan(row if isinstance(row, str) else row.decode())[0]["event"]["entry"]
        except _UNREADABLE as error:
            raise self._damaged(position) from error
        if type(entry) is not int:
            raise self._damaged(position)
        return entry

    def _decode(self, position: int, row: str | bytes) -> Event:
        try:
            event: Event = _scan(row if isinstance(row, str) else row.decode())[0]["event"]
            if type(event["entry"]) is not int:
                raise self._damaged(position)
            if event["v"] == 1 and self.vocabulary.get(event["type"]) == ():
                return event
            return mapper.upcast(event, self.vocabulary)
        except Refusal:
            self.require_intact()  # a newer version's event, or a flipped bit in its name
            raise
        except _UNREADABLE as error:
            raise self._damaged(position) from error

    def _damaged(self, position: int) -> Refusal:
        return self.database.damaged(f"row {position}")
