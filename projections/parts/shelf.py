"""Keeping results in views.db, and taking back those that still hold.

A result is made of the built-in types, `Counter`, `Message` and this project's named tuples.
Campaigns get passed around, so nothing else is ever built from the file.
"""

import io
import pickle
import sys
import zlib
from collections import Counter
from typing import NamedTuple

from sqlite_utils import Database

from journal.campaign import Campaign
from journal.messages import Message
from journal.view import View
from projections import mishaps
from projections.fingerprints import PRODUCT
from projections.index.file import put_kept, with_views
from projections.parts.news import Disclosures, News, disclosures
from projections.parts.watch import Notes, Witness


class Kept(NamedTuple):
    notes: Notes
    results: dict[str, object]

    @classmethod
    def blank(cls) -> "Kept":
        return cls(Notes(set(), {}), {})


class _Contents(NamedTuple):
    terms: str
    entry: int
    head: bytes
    disclosures: Disclosures
    parts: dict[str, Kept]


class Shelf:
    """One row for each purpose and audience."""

    def __init__(self, campaign: Campaign, view: View, purpose: str, terms: str) -> None:
        self._campaign, self._view = campaign, view
        self._place = purpose, view.audience.name
        self._terms = f"{PRODUCT} {view.lang} {view.audience.stamp(0)} {terms}"
        self._disclosures = disclosures(view)
        self.is_behind = True

    def recall(self, witness: Witness) -> dict[str, Kept]:
        old = with_views(self._campaign.folder, self._read)
        if old is None or old.terms != self._terms or old.entry > self._view.head:
            return {}
        if old.head != self._campaign.stream.head(old.entry).hash:
            return {}  # journal.db is a backup that has since gone another way
        self.is_behind = old.entry < self._view.head
        news = News(self._view, old.entry, old.disclosures ^ self._disclosures)
        return {
            key: kept
            for key, kept in old.parts.items()
            if not news.touches(kept.notes) and witness.confirms(kept.notes)
        }

    def keep(self, parts: dict[str, Kept]) -> None:
        """Nothing is kept from a run that met a fault, so that the next one reports it too."""
        if mishaps.any_met():
            return
        entry = self._view.head
        head = self._campaign.stream.head(entry).hash
        packed = pickle.dumps(_Contents(self._terms, entry, head, self._disclosures, parts))
        put_kept(self._campaign.folder, *self._place, packed)

    def _read(self, db: Database) -> _Contents | None:
        sql = "SELECT checksum, CAST(contents AS BLOB) FROM kept WHERE purpose = ? AND audience = ?"
        checksum, packed = db.execute(sql, self._place).fetchone() or (None, b"")
        if checksum != zlib.crc32(packed or b""):
            return None
        try:
            contents = _PlainData(io.BytesIO(packed)).load()
        except Exception:  # another version's types, which may fail in any way
            return None
        return contents if isinstance(contents, _Contents) else None


class _PlainData(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        kind = vars(sys.modules[module]).get(name)
        if isinstance(kind, type):
            is_ours = kind.__module__.startswith(("journal.", "projections."))
            if kind is Counter or (is_ours and issubclass(kind, tuple | Message)):
                return kind
        raise pickle.UnpicklingError(name)
