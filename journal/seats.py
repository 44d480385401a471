"""Who holds a key to which seat. It is kept in seats.db, which no export, backup or site holds."""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from journal.errors import Refusal

SEATS = "seats.db"
LINK_LIFE = 24 * 3600  # seconds
KNOCK_LIFE = 15 * 60
MOST_KNOCKS = 30
MOST_KNOCKS_FROM_ONE = 10  # behind a proxy, a whole table has one address

_SCHEMA = """CREATE TABLE IF NOT EXISTS keys (
    id INTEGER PRIMARY KEY AUTOINCREMENT, campaign TEXT NOT NULL, hash TEXT NOT NULL UNIQUE,
    seat TEXT NOT NULL, label TEXT NOT NULL, issued REAL NOT NULL,
    expires REAL, code TEXT, origin TEXT)"""
_LIVE = "FROM keys WHERE campaign = ? AND (expires IS NULL OR expires > ?)"


class Key(NamedTuple):
    """All that is known of a key but its token, of which only a hash is stored."""

    id: int
    seat: str  # `gm`, or a character's id
    label: str  # what its holder called themselves
    issued: float
    code: str | None  # while its holder waits to be admitted: the GM sees it on both screens


class Keyring:
    """Every question goes to the file, so another process's change counts at once.

    Keys are tied to one campaign's id, since every campaign has a `c1`. With no folder, they last
    as long as the process. Threads may share it.
    """

    def __init__(self, folder: Path | None, campaign: str) -> None:
        self._path = folder / SEATS if folder else None
        self._campaign = campaign
        self._lock = RLock()
        self._connection: sqlite3.Connection | None = None
        self._file: tuple[int, int] | None = None
        self.clock = time.time

    def issue(self, seat: str, label: str = "", *, life: float | None = None) -> str:
        """Gives the token, which cannot be had again."""
        return self._add(seat, label, life)

    def find(self, token: str) -> Key | None:
        return next(iter(self._select("AND hash = ?", _hashed(token))), None)

    def all(self) -> list[Key]:
        """Those that are held or waited for, and not the links that nobody has opened."""
        return self._select("AND (expires IS NULL OR code IS NOT NULL) ORDER BY id")

    def swap(self, token: str) -> str | None:
        """A token that has been in an address is spent, and its holder gets another."""
        fresh = _new_token()
        change = "UPDATE keys SET hash = ?, expires = NULL"
        chosen = f"SELECT id {_LIVE} AND hash = ? AND code IS NULL"
        values = _hashed(fresh), self._campaign, self.clock(), _hashed(token)
        return fresh if self._change(f"{change} WHERE id = ({chosen})", *values) else None

    def knock(self, seat: str, label: str, origin: str) -> str:
        """Gives a token that opens nothing until the GM admits it."""
        with self._lock:
            waiting = self._select("AND code IS NOT NULL")
            own = self._select("AND code IS NOT NULL AND origin = ?", origin)
            if len(waiting) >= MOST_KNOCKS or len(own) >= MOST_KNOCKS_FROM_ONE:
                raise Refusal("web.too-many-knocks")
            free = {str(code) for code in range(1000, 10_000)} - {one.code for one in waiting}
            return self._add(seat, label, KNOCK_LIFE, secrets.choice(list(free)), origin)

    def admit(self, id: int) -> bool:
        change = "UPDATE keys SET code = NULL, expires = NULL, origin = NULL"
        chosen = f"SELECT id {_LIVE} AND id = ?"
        return bool(
            self._change(f"{change} WHERE id = ({chosen})", self._campaign, self.clock(), id)
        )

    def entrust(self, holder: str, seat: str, label: str) -> None:
        """Seats someone for whom a door vouches, in place of any seat that they held.

        `holder` is stored where a hash would be, and is no hash: no token can open it.
        """
        row = self._campaign, f"{self._campaign} {holder}", seat, label, self.clock()
        self._change("REPLACE INTO keys VALUES (NULL, ?, ?, ?, ?, ?, NULL, NULL, NULL)", *row)

    def holders(self, prefix: str) -> dict[str, str]:
        """The seats of the holders whose names begin so, by the rest of their names."""
        start = f"{self._campaign} {prefix}"
        with self._connected() as connection:
            sql = "SELECT hash, seat FROM keys WHERE instr(hash, ?) = 1"
            return {one.removeprefix(start): seat for one, seat in connection.execute(sql, [start])}

    def release(self, holder: str) -> None:
        self._change("DELETE FROM keys WHERE hash = ?", f"{self._campaign} {holder}")

    def drop(self, id: int) -> bool:
        sql = "DELETE FROM keys WHERE campaign = ? AND id = ?"
        return bool(self._change(sql, self._campaign, id))

    def revoke(self, seat: str) -> int:
        """Gives how many keys it withdrew."""
        return self._change(f"DELETE {_LIVE} AND seat = ?", self._campaign, self.clock(), seat)

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _add(
        self,
        seat: str,
        label: str,
        life: float | None,
        code: str | None = None,
        origin: str | None = None,
    ) -> str:
        token, now = _new_token(), self.clock()
        self._change("DELETE FROM keys WHERE expires <= ?", now)
        row = self._campaign, _hashed(token), seat, label, now, life and now + life, code, origin
        self._change("INSERT INTO keys VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
        return token

    def _select(self, condition: str, *values: object) -> list[Key]:
        sql = f"SELECT id, seat, label, issued, code {_LIVE} {condition}"
        with self._connected() as connection:
            rows = connection.execute(sql, (self._campaign, self.clock(), *values))
            return list(map(Key._make, rows))

    def _change(self, sql: str, *values: object) -> int:
        with self._connected() as connection:
            return connection.execute(sql, values).rowcount

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        """Deleting the file withdraws every key, even while a server has it open."""
        with self._lock:
            try:
                if self._connection is None or self._file != self._identity():
                    self.close()
                    self._connection = self._connect()
                yield self._connection
            except (OSError, sqlite3.Error) as error:
                self.close()
                raise Refusal("store.seats", path=str(self._path), detail=str(error)) from error

    def _connect(self) -> sqlite3.Connection:
        if self._path and not self._path.exists():
            os.close(os.open(self._path, os.O_CREAT | os.O_WRONLY, 0o600))
        self._file = self._identity()
        connection = sqlite3.connect(
            self._path or ":memory:", isolation_level=None, check_same_thread=False
        )
        try:
            connection.execute(_SCHEMA)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _identity(self) -> tuple[int, int] | None:
        found = self._path.stat() if self._path and self._path.exists() else None
        return (found.st_dev, found.st_ino) if found else None


def _new_token() -> str:
    """In hexadecimal, so that a double click selects it and no shell takes it for an option."""
    return secrets.token_hex(20)


def _hashed(token: str) -> str:
    """A token is 160 random bits, which no salt or slow hash would make harder to guess."""
    return sha256(token.encode(errors="replace")).hexdigest()
