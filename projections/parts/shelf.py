"""Keeping results in views.db, and taking back those that still hold.

A result is made of the built-in types, `Counter`, `Message` and this project's named tuples.
Campaigns get passed around, so nothing else is ever built from the file.
"""

import io
import pickle
import sys
import zlib
from collections import Counter
from contextlib import suppress
from typing import NamedTuple, TypeVar

from journal.campaign import Campaign
from journal.messages import Message
from journal.view import View
from projections import kept, mishaps
from projections.fingerprints import PRODUCT
from projections.parts.news import Disclosures, News, disclosures
from projections.parts.watch import Notes, Witness

Unpacked = TypeVar("Unpacked")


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
    parts: dict[str, bytes]


class Shelf:
    """One row for each purpose and audience."""

    def __init__(self, campaign: Campaign, view: View, purpose: str, terms: str) -> None:
        self._campaign, self._view = campaign, view
        self._place = campaign.folder, purpose, view.audience.name
        self._terms = f"{PRODUCT} {view.lang} {view.audience.stamp(0)} {terms}"
        self._disclosures = disclosures(view)
        self._old: _Contents | None = None
        self._recalled: dict[str, dict[str, object]] = {}

    def recall(self, witness: Witness) -> dict[str, Kept]:
        old = _unpacked(_Contents, kept.get(*self._place))
        if old is None or old.terms != self._terms or old.entry > self._view.head:
            return {}
        if old.head != self._campaign.stream.head(old.entry).hash:
            return {}  # journal.db is a backup that has since gone another way
        news = News(self._view, old.entry, old.disclosures ^ self._disclosures)
        found = {
            key: one
            for key, packed in old.parts.items()
            if (one := _unpacked(Kept, packed))
            and not news.touches(one.notes)
            and witness.confirms(one.notes)
        }
        self._old, self._recalled = old, {key: dict(one.results) for key, one in found.items()}
        return found

    def keep(self, parts: dict[str, Kept]) -> None:
        """Nothing is kept from a run that met a fault, so that the next one reports it too."""
        if mishaps.any_met():
            return
        entry = self._view.head
        packed = {key: self._packed(key, one) for key, one in parts.items()}
        head = self._campaign.stream.head(entry).hash
        contents = _Contents(self._terms, entry, head, self._disclosures, packed)
        if contents != self._old:
            kept.put(*self._place, _pack(contents, level=0))

    def _packed(self, key: str, part: Kept) -> bytes:
        if self._old and self._recalled.get(key) == part.results:
            return self._old.parts[key]
        return _pack(part)


def _pack(value: object, level: int = 1) -> bytes:
    return zlib.compress(pickle.dumps(value), level)


def _unpacked(kind: type[Unpacked], packed: bytes | None) -> Unpacked | None:
    with suppress(Exception):  # another version's types may fail in any way
        if packed and isinstance(
            found := _PlainData(io.BytesIO(zlib.decompress(packed))).load(), kind
        ):
            return found
    return None


class _PlainData(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        kind = vars(sys.modules[module]).get(name)
        if isinstance(kind, type):
            is_ours = kind.__module__.startswith(("journal.", "projections."))
            if kind is Counter or (is_ours and issubclass(kind, tuple | Message)):
                return kind
        raise pickle.UnpicklingError(name)
