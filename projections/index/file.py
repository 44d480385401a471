"""Opening views.db, whatever state it is in."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from journal.store.failures import address_of, error_code
from journal.store.files import VIEWS
from projections.index import schema

if TYPE_CHECKING:
    from sqlite_utils import Database

_PATIENCE = 20.0  # seconds to wait while another reader catches up
# Failures that are no fault of the file, and that a new one would meet too.
_CIRCUMSTANCES = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN),
)

Result = TypeVar("Result")


class Unusable(sqlite3.DatabaseError):
    """Another program's file, another version's, or one with nonsense in it."""


def with_views(folder: Path, work: Callable[[Database], Result]) -> Result:
    """Does the work in views.db; failing that in a new one; failing that in memory."""
    try:
        return in_file(folder, work)
    except sqlite3.Error as error:
        is_damaged = is_the_files_fault(error)
    if is_damaged:
        with suppress(OSError, sqlite3.Error):
            discard(folder)
            return in_file(folder, work)
    return _in_transaction(":memory:", work)


def is_the_files_fault(error: sqlite3.Error) -> bool:
    return error_code(error) not in _CIRCUMSTANCES


def in_file(folder: Path, work: Callable[[Database], Result]) -> Result:
    return _in_transaction(f"{address_of(folder.absolute() / VIEWS)}?mode=rwc", work)


def discard(folder: Path) -> None:
    for suffix in ("-journal", "-wal", "-shm", ""):
        (folder / f"{VIEWS}{suffix}").unlink(missing_ok=True)


def _in_transaction(address: str, work: Callable[[Database], Result]) -> Result:
    """Under the write lock, so that readers take turns and rows never part from checkpoints."""
    from sqlite_utils import Database  # slow to load, and a site needs only this package's types

    connection = sqlite3.connect(address, uri=True, isolation_level=None, timeout=_PATIENCE)
    with closing(connection):
        db = Database(connection, execute_plugins=False)
        connection.execute("BEGIN IMMEDIATE")
        _prepare(db)
        result = work(db)
        connection.commit()
        return result


def _prepare(db: Database) -> None:
    if not db.table_names():
        schema.create(db)
    found = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if found != (schema.APPLICATION_ID, schema.version()):
        raise Unusable
