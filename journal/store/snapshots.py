"""Folded states kept to save time. They are a cache: one that is stale or unreadable is skipped."""

import json
import zlib
from collections.abc import Callable
from hashlib import sha256

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from journal.store.stream import Stream
from journal.table.state import State

Stamp = Callable[[int], str]
_ROWS = "FROM stored_snapshots WHERE originator_id = ?"


class Snapshots:
    """One series for each audience, numbered by entry and stamped with the chain's head."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._database = stream.database
        self._recorder = SQLiteAggregateRecorder(stream.database, "stored_snapshots")
        self._parsed: dict[str, tuple[str, State]] = {}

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

    def current(self, audience: str, stamp: Stamp) -> list[int]:
        """The entries whose snapshots a fold would trust."""
        sql = f"SELECT originator_version, topic {_ROWS} ORDER BY originator_version"
        rows = self._database.all(sql, audience) if self._exist() else []
        return [entry for entry, seal in rows if seal == self._seal(entry, stamp)]

    def save(self, audience: str, entry: int, stamp: Stamp, state: State) -> None:
        seal = self._seal(entry, stamp)
        packed = zlib.compress(json.dumps(state.as_json(), separators=(",", ":")).encode(), 1)
        with self._database.transaction(commit=True):
            self.create_table()
            self._database.all(f"DELETE {_ROWS} AND originator_version = ?", audience, entry)
            self._recorder.insert_events([StoredEvent(audience, entry, seal, packed)])
        self._parsed[audience] = seal, state.fork()

    def clear(self) -> None:
        self._database.all("DROP TABLE IF EXISTS stored_snapshots")
        self.create_table()
        self._parsed.clear()

    def _exist(self) -> bool:
        sql = "SELECT 1 FROM sqlite_master WHERE name = 'stored_snapshots'"
        return self._database.one(sql) is not None

    def _seal(self, entry: int, stamp: Stamp) -> str:
        head = self._stream.head(entry).hash.hex()
        return f"{head} {sha256(stamp(entry).encode()).hexdigest()[:16]}"

    def _load(self, audience: str, entry: int, seal: str) -> State | None:
        if self._parsed.get(audience, ("",))[0] != seal:
            rows = self._recorder.select_events(audience, gt=entry - 1, limit=1)
            try:
                state = State.from_json(json.loads(zlib.decompress(rows[0].state)))
            except (zlib.error, ValueError, LookupError, TypeError):
                return None
            self._parsed[audience] = seal, state
        return self._parsed[audience][1]
