"""Counts and checksums of an audience's rows, which show that another program changed them."""

from __future__ import annotations

import json
import marshal
import zlib
from typing import TYPE_CHECKING

from journal.events import GM
from projections.index.file import Unusable
from projections.index.schema import entries_table

if TYPE_CHECKING:
    from sqlite_utils import Database

Tally = dict[str, tuple[int, int]]
"""By table: how many rows, and the sum of their checksums."""

_PLAIN = 2  # the last version of `marshal` in which equal rows give equal bytes
_OF_THE_GM = {
    "dice": "roll IN (SELECT id FROM rolls WHERE entry >= :first)",
    "rolls": "entry >= :first",
    "characters": "true",
    "sessions": "true",
}


def remade_from(audience: str) -> dict[str, str]:
    """Each table of the audience, and which rows of it are made again from entry `:first` on."""
    return (_OF_THE_GM if audience == GM else {}) | {entries_table(audience): "number >= :first"}


def read_tally(stored: str) -> Tally:
    try:
        return {table: (int(count), int(sum)) for table, (count, sum) in json.loads(stored).items()}
    except (ValueError, TypeError, AttributeError) as error:
        raise Unusable from error


def take(db: Database, audience: str, first: int = 0) -> Tally:
    tally = {}
    for table, remade in remade_from(audience).items():
        rows = db.execute(f"SELECT * FROM {table} WHERE {remade}", {"first": first})
        checksums = [zlib.crc32(marshal.dumps(row, _PLAIN)) for row in rows]
        tally[table] = len(checksums), sum(checksums)
    return tally


def updated(tally: Tally, gone: Tally, new: Tally) -> Tally:
    result = {}
    for table, (count, checksum) in new.items():
        had, lost = tally.get(table, (0, 0)), gone[table]
        result[table] = had[0] - lost[0] + count, had[1] - lost[1] + checksum
    return result


def check_counts(db: Database, audience: str, tally: Tally) -> None:
    """Quick enough for every reading."""
    entries = entries_table(audience)
    expected = {table: tally[table][0] for table in remade_from(audience)}
    for table, count in (*expected.items(), (f"{entries}_fts_docsize", expected[entries])):
        if db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] != count:
            raise Unusable


def check_rows(db: Database, audience: str, tally: Tally) -> None:
    index = f"{entries_table(audience)}_fts"
    db.execute(f"INSERT INTO {index} ({index}, rank) VALUES ('integrity-check', 1)")
    if take(db, audience) != tally:
        raise Unusable
