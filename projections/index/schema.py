"""The tables of views.db. The GM has them all; any other audience, only its own entries."""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from journal.events import GM
from journal.messages import LANGUAGES, catalogue_file, topics
from journal.table.state import FOLD_VERSION

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"CJvw")
# Raise it whenever the same events would give other rows: older files are then rebuilt.
LAYOUT = 5

CHECKPOINTS = {"audience": str, "entry": int, "head": str, "basis": str, "tally": str}
KEPT = {"purpose": str, "audience": str, "checksum": int, "contents": bytes}
CHARACTERS = {
    "id": str,
    "name": str,
    "kind": str,
    "description": str,
    "state": str,
    "hidden": bool,
    "alias": str,
    "retired": bool,
    "merged_into": str,
    "sheet": str,
    "pools": str,
    "items": str,
    "counters": str,
}
SESSIONS = {
    "number": int,
    "date": str,
    "title": str,
    "imported": bool,
    "first_entry": int,
    "last_entry": int,
}
ENTRIES = {
    "number": int,
    "session": int,
    "time": str,
    "text": str,
    "characters": str,
    "types": str,
    "secret": bool,
    "voided": bool,
    "fixed_by": int,
    "words": str,
    "subjects": str,
    "prose": str,
    "page": str,
}
ROLLS = {
    "id": int,
    "entry": int,
    "character": str,
    "purpose": str,
    "label": str,
    "origin": str,
    "formula": str,
    "total": int,
    "successes": int,
    "outcome": str,
    "replaces": int,
    "voided": bool,
}
DICE = {"roll": int, "position": int, "sides": int, "face": int, "kept": bool}


@cache
def version() -> int:
    """The rows hold sentences, so a change of wording outdates them too."""
    checksum = zlib.crc32(f"{LAYOUT} {FOLD_VERSION}".encode())
    for lang, topic in product(LANGUAGES, topics()):
        checksum = zlib.crc32(catalogue_file(lang, topic).read_bytes(), checksum)
    return checksum >> 1


def entries_table(audience: str) -> str:
    return "entries" if audience == GM else "entries_as_" + re.sub(r"\W", "_", audience)


def create(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {version()}")
    db.create_table("checkpoints", CHECKPOINTS, pk="audience")
    db.create_table("kept", KEPT, pk=("purpose", "audience"))
    db.create_table("characters", CHARACTERS, pk="id")
    db.create_table("sessions", SESSIONS, pk="number")
    create_entries(db, GM)
    _create_linked(db, "rolls", ROLLS, "id", entry="entries", character="characters")
    db.create_table("dice", DICE, pk=("roll", "position"), foreign_keys=[("roll", "rolls", "id")])


def create_entries(db: Database, audience: str) -> None:
    name = entries_table(audience)
    if not db.table(name).exists():
        _create_linked(db, name, ENTRIES, "number", session="sessions")
        db.table(name).enable_fts(["words"])


def _create_linked(
    db: Database, name: str, columns: Mapping[str, type], pk: str, **links: str
) -> None:
    keys = [(column, other, db.table(other).pks[0]) for column, other in links.items()]
    table = db.create_table(name, dict(columns), pk=pk, foreign_keys=keys)
    for column in links:
        table.create_index([column])
