"""Bringing one audience's rows up to the journal's latest entry."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from journal.campaign import Campaign
from journal.store.snapshots import SPARSE
from journal.table.history import Entry
from journal.view import View
from projections.annals import annals_of
from projections.index import rows, schema, tally
from projections.index.checkpoint import Checkpoint, Watched
from projections.index.file import Unusable
from projections.mishaps import attempt

if TYPE_CHECKING:
    from sqlite_utils import Database

AfterBatch = Callable[[list[Entry]], None]
_BATCH = 2 * SPARSE  # entries held at once


def catch_up(db: Database, campaign: Campaign, audience: str, then: AfterBatch) -> View:
    """Gives the view that the rows now match. It is taken under the lock, so none is later."""
    checkpoint = Checkpoint(db, campaign, audience)
    view, first = checkpoint.view, checkpoint.first_stale()
    if first is not None:
        name = view.audience.name
        schema.create_entries(db, name)
        gone = tally.take(db, name, first)
        if not checkpoint.tally and any(count for count, _ in gone.values()):
            raise Unusable  # rows that no checkpoint accounts for
        _forget(db, view, first)
        _project(db, view, first, then)
        checkpoint.tally = tally.updated(checkpoint.tally, gone, tally.take(db, name, first))
        checkpoint.save()
    return View(campaign.about, view.system, view.history, view.head, view.now)


def _forget(db: Database, view: View, first: int) -> None:
    table = schema.entries_table(view.audience.name)
    db.execute(
        f"""INSERT INTO {table}_fts ({table}_fts, rowid, words)
            SELECT 'delete', number, words FROM {table} WHERE number >= ?""",
        [first],
    )
    for name, remade in tally.remade_from(view.audience.name).items():
        db.execute(f"DELETE FROM {name} WHERE {remade}", {"first": first})


def _project(db: Database, view: Watched, first: int, then: AfterBatch) -> None:
    table = schema.entries_table(view.audience.name)
    if view.audience.is_gm:
        _insert(db, "characters", schema.CHARACTERS, rows.character_rows(view))
        _insert(db, "sessions", schema.SESSIONS, rows.session_rows(view))
    entries = annals_of(view).entries(first, view.head)
    while batch := list(islice(entries, _BATCH)):
        _insert(db, table, schema.ENTRIES, [_entry_row(view, entry) for entry in batch])
        if view.audience.is_gm:
            _insert_rolls(db, view, batch)
        then(batch)
    # In one statement: triggers would make FTS5 write out its index after every row.
    indexed = f"SELECT number, words FROM {table} WHERE number >= ?"
    db.execute(f"INSERT INTO {table}_fts (rowid, words) {indexed}", [first])


def _entry_row(view: Watched, entry: Entry) -> rows.Row:
    view.at = entry.number
    make, instead = partial(rows.entry_row, view, entry), partial(rows.blank_row, view, entry)
    return attempt(entry.number, make, instead)


def _insert_rolls(db: Database, view: View, entries: list[Entry]) -> None:
    first_id = db.execute("SELECT coalesce(max(id), 0) + 1 FROM rolls").fetchone()[0]
    rolls: list[tuple[rows.Row, list[rows.Row]]] = []
    for entry in entries:
        made = rows.roll_rows(view, entry, first_id + len(rolls))
        rolls += attempt(entry.number, partial(list, made), list)
    _insert(db, "rolls", schema.ROLLS, (roll for roll, _ in rolls))
    _insert(db, "dice", schema.DICE, (die for _, dice in rolls for die in dice))


def _insert(db: Database, table: str, columns: Mapping[str, type], new: Iterable[rows.Row]) -> None:
    db.conn.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", new)
