"""Folded states kept to save time. They are a cache: one that is stale or unreadable is skipped."""

import json
import zlib
from collections import defaultdict
from hashlib import sha256

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from journal.store.state_encoder import StateEncoder
from journal.store.stream import Stream
from journal.table.history import Stamp
from journal.table.state import State

SPARSE = 400  # entries between the old snapshots that are kept: each holds the whole cast
# The `+` stops SQLite from seeking by this bound, rather than by a query's own.
_SANE = "typeof(originator_version) = 'integer' AND +originator_version >= 0"
_ROWS = f"FROM stored_snapshots WHERE {_SANE} AND originator_id = ?"


class Snapshots:
    """One series for each audience, numbered by entry and stamped with the chain's head."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._database = stream.database
        self._recorder = SQLiteAggregateRecorder(stream.database, "stored_snapshots")
        self._parsed: dict[str, tuple[str, State]] = {}
        self._encoders: dict[str, StateEncoder] = defaultdict(StateEncoder)

    def create_table(self) -> None:
        self._recorder.create_table()

    def latest(self, audience: str, last: int, stamp: Stamp) -> tuple[int, State] | None:
        order = "ORDER BY originator_version DESC LIMIT 1"
        sql = f"SELECT originator_version, topic {_ROWS} AND originator_version <= ? {order}"
        while self._exist() and (row := self._database.one(sql, audience, last)):
            entry, seal = row
            if seal == self._seal(entry, stamp) and (state := self._load(audience, entry, seal)):
                return entry, state.fork()
            last = entry - 1
        return None

    def seals(self) -> dict[int, dict[str, str]]:
        """By entry, then audience. A fold trusts a snapshot whose seal is the one it expects."""
        sql = f"SELECT originator_version, originator_id, topic FROM stored_snapshots WHERE {_SANE}"
        seals: dict[int, dict[str, str]] = {}
        for entry, audience, seal in self._database.all(sql) if self._exist() else ():
            seals.setdefault(entry, {})[audience] = seal
        return seals

    def holds(self, audience: str, entry: int, state: State) -> bool | None:
        """Whether the stored snapshot is this state; None if it cannot be read."""
        text, expected = self._unpack(audience, entry), self._encoders[audience].encode(state)
        if text == expected:
            return True
        stored = _parse(text)  # the same state may list its keys in another order
        return None if stored is None else stored == state or stored == _parse(expected)

    def save(self, audience: str, entry: int, stamp: Stamp, state: State) -> None:
        seal = self._seal(entry, stamp)
        packed = zlib.compress(self._encoders[audience].encode(state), 1)
        with self._database.transaction(commit=True):
            self.create_table()
            self._database.all(f"DELETE {_ROWS} AND originator_version = ?", audience, entry)
            self._recorder.insert_events([StoredEvent(audience, entry, seal, packed)])
            self._thin(audience, entry // SPARSE * SPARSE - 2 * SPARSE)
        self._parsed[audience] = seal, state.fork()

    def clear(self) -> None:
        self._database.all("DROP TABLE IF EXISTS stored_snapshots")
        self.create_table()
        self._parsed.clear()

    def _thin(self, audience: str, start: int) -> None:
        """Keeps only the first snapshot of the stretch that begins at `start`."""
        first = f"SELECT min(originator_version) {_ROWS} AND originator_version >= ?"
        later = f"originator_version > ({first}) AND originator_version < ?"
        self._database.all(f"DELETE {_ROWS} AND {later}", audience, audience, start, start + SPARSE)

    def _exist(self) -> bool:
        sql = "SELECT 1 FROM sqlite_master WHERE name = 'stored_snapshots'"
        return self._database.one(sql) is not None

    def _seal(self, entry: int, stamp: Stamp) -> str:
        return seal_of(self._stream.head(entry).hash, stamp(entry))

    def _load(self, audience: str, entry: int, seal: str) -> State | None:
        if self._parsed.get(audience, ("",))[0] != seal:
            if (state := _parse(self._unpack(audience, entry))) is None:
                return None
            self._parsed[audience] = seal, state
        return self._parsed[audience][1]

    def _unpack(self, audience: str, entry: int) -> bytes:
        try:
            rows = self._recorder.select_events(audience, gt=entry - 1, lte=entry)
            return zlib.decompress(rows[0].state)
        except (zlib.error, LookupError, TypeError):
            return b""


def seal_of(head: bytes, stamp: str) -> str:
    return f"{head.hex()} {sha256(stamp.encode()).hexdigest()[:16]}"


def _parse(text: bytes) -> State | None:
    try:
        return State.from_json(json.loads(text))
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
