"""The table `kept` of views.db: one row of work done, for each purpose and audience.

It is reached without sqlite-utils, which takes longer to load than most rows do.
"""

import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path

from journal.store.failures import address_of
from journal.store.files import VIEWS

_GET = "SELECT checksum, contents FROM kept WHERE purpose = ? AND audience = ?"
_PUT = "INSERT OR REPLACE INTO kept (purpose, audience, checksum, contents) VALUES (?, ?, ?, ?)"
_PATIENCE = 1.0  # seconds: past that, the work is simply done again


def get(folder: Path, purpose: str, audience: str) -> bytes | None:
    """None unless it is there as it was put."""
    with suppress(sqlite3.Error, TypeError), _opened(folder) as views:
        checksum, contents = views.execute(_GET, [purpose, audience]).fetchone()
        if checksum == zlib.crc32(contents):
            return bytes(contents)
    return None


def put(folder: Path, purpose: str, audience: str, contents: bytes) -> None:
    row = purpose, audience, zlib.crc32(contents), contents
    try:
        with _opened(folder) as views:
            views.execute(_PUT, row)
    except sqlite3.Error:
        from projections.index.file import with_views  # which makes or replaces the file

        with_views(folder, lambda db: db.execute(_PUT, row))


def _opened(folder: Path) -> closing[sqlite3.Connection]:
    address = f"{address_of(folder.absolute() / VIEWS)}?mode=rw"
    return closing(sqlite3.connect(address, uri=True, isolation_level=None, timeout=_PATIENCE))
