"""What was sent to Discord, and where. It is kept in discord.db, with no address and no token."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from journal.errors import Refusal
from journal.store.stream import Head

RECORDS = "discord.db"
EXPIRING = "~"  # opens the digest of a message with a button that will have to come off
_SCHEMA = """
CREATE TABLE IF NOT EXISTS venues (
    campaign TEXT PRIMARY KEY, server INTEGER NOT NULL, channel INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS feeds (
    campaign TEXT, feed TEXT, first INTEGER NOT NULL, seen INTEGER NOT NULL, hash BLOB NOT NULL,
    PRIMARY KEY (campaign, feed));
CREATE TABLE IF NOT EXISTS sent (
    campaign TEXT, feed TEXT, slot INTEGER, part INTEGER,
    id TEXT, digest TEXT NOT NULL, opening TEXT NOT NULL, drawn INTEGER NOT NULL,
    PRIMARY KEY (campaign, feed, slot, part));
"""
_OF_FEED = "campaign = ? AND feed = ?"


class Venue(NamedTuple):
    """The GM's server, and the channel that is the table."""

    server: int
    channel: int


class Cursor(NamedTuple):
    """How far a feed of messages has followed the campaign."""

    first: int  # it sends nothing of what came before this entry
    seen: int
    hash: bytes  # of the history up to `seen`, which a restored backup may not share


class Sent(NamedTuple):
    """It is written before the message goes, so one with no `id` may or may not have arrived."""

    slot: int  # the entry or the session that it tells
    part: int
    id: str | None = None
    digest: str = ""
    opening: str = ""  # its first words, by which to find it again
    drawn: int = 0  # the campaign's last entry when it was worded


class Records:
    """Each call goes to the file, so threads and processes may share it."""

    def __init__(self, folder: Path, campaign: str) -> None:
        self._path = folder / RECORDS
        self._campaign = campaign

    def venue(self) -> Venue | None:
        with self._reading("SELECT server, channel FROM venues WHERE campaign = ?") as rows:
            return next(map(Venue._make, rows), None)

    def move(self, venue: Venue) -> None:
        self._change("REPLACE INTO venues VALUES (?, ?, ?)", *venue)

    def cursors(self) -> dict[str, Cursor]:
        with self._reading("SELECT feed, first, seen, hash FROM feeds WHERE campaign = ?") as rows:
            return {feed: Cursor(*rest) for feed, *rest in rows}

    def begin(self, feed: str, head: Head) -> None:
        """From the next entry on. A feed that is taken up again still has its messages to mend."""
        sql = """INSERT INTO feeds VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (campaign, feed) DO UPDATE SET first = excluded.first"""
        self._change(sql, feed, head.entry + 1, head.entry, head.hash)

    def advance(self, feed: str, head: Head) -> None:
        sql = """INSERT INTO feeds VALUES (?, ?, 1, ?, ?) ON CONFLICT (campaign, feed) DO UPDATE
            SET first = min(first, excluded.seen + 1), seen = excluded.seen, hash = excluded.hash"""
        self._change(sql, feed, head.entry, head.hash)

    def sent(self, feed: str, first: int = 0, last: int = 2**62) -> list[Sent]:
        sql = f"""SELECT slot, part, id, digest, opening, drawn FROM sent
            WHERE {_OF_FEED} AND slot BETWEEN ? AND ? ORDER BY slot, part"""
        with self._reading(sql, feed, first, last) as rows:
            return list(map(Sent._make, rows))

    def first_drawn_since(self, feed: str, entry: int) -> int | None:
        """The earliest entry whose message may owe something to `entry`, such as a new name."""
        sql = f"SELECT min(slot) FROM sent WHERE {_OF_FEED} AND slot > 0 AND drawn >= ?"
        with self._reading(sql, feed, entry) as rows:
            return next((slot for (slot,) in rows), None)

    def expiring(self, feed: str, before: int) -> list[Sent]:
        """All the messages of the earlier entries that have such a button."""
        sql = f"SELECT slot FROM sent WHERE {_OF_FEED} AND slot < ? AND digest LIKE ?"
        with self._reading(sql, feed, before, f"{EXPIRING}%") as rows:
            slots = [slot for (slot,) in rows]
        return [one for slot in slots for one in self.sent(feed, slot, slot)]

    def keep(self, feed: str, sent: Sent) -> None:
        self._change("REPLACE INTO sent VALUES (?, ?, ?, ?, ?, ?, ?, ?)", feed, *sent)

    def forget(self, feed: str, sent: Sent) -> None:
        sql = f"DELETE FROM sent WHERE {_OF_FEED} AND slot = ? AND part = ?"
        self._change(sql, feed, sent.slot, sent.part)

    @contextmanager
    def alone(self, work: str, busy: Refusal) -> Iterator[None]:
        """Two at once would send everything twice. SQLite's lock ends with its process."""
        with ExitStack() as held:
            path = self._path.with_name(f".discord-{work}.lock")
            try:
                lock = held.enter_context(closing(sqlite3.connect(path, timeout=0)))
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                is_held = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
                raise (busy if is_held else _unusable(path, error)) from error
            yield

    @contextmanager
    def _reading(self, sql: str, *values: object) -> Iterator[sqlite3.Cursor]:
        """Reading makes no file."""
        with self._connected(self._path if self._path.exists() else ":memory:") as connection:
            yield connection.execute(sql, (self._campaign, *values))

    def _change(self, sql: str, *values: object) -> None:
        with self._connected(self._path) as connection:
            connection.execute(sql, (self._campaign, *values))

    @contextmanager
    def _connected(self, path: Path | str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(path, isolation_level=None)) as connection:
                connection.executescript(_SCHEMA)
                yield connection
        except sqlite3.Error as error:
            raise _unusable(self._path, error) from error


def _unusable(path: Path, error: sqlite3.Error) -> Refusal:
    return Refusal("store.discord", path=str(path), detail=str(error))
