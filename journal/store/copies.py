"""Other copies of the campaign, such as a sync client leaves in a conflict, and how they differ."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from journal.errors import Refusal
from journal.events import Event, each, keys_of
from journal.events.record import KeyUsed
from journal.events.story import RollMade
from journal.store.files import JOURNAL, open_file
from journal.store.stream import Stream

# Compiled on first use: every command imports this, and few find a copy.
_NOT_COPIES = r"(?i).*(-wal|-shm|-journal|\.new|\.part)|views\b.*|discord\.db|\._.*"
_CONFLICT = r"""(?x)
        (?i:.*(conflict|conflit|konflikt).*)      # Dropbox, Nextcloud, Syncthing
      | journal\ ?(\d+|\(\d+\))\.db               # iCloud, Google Drive
      | journal\.db\ \(\d+\)
      | journal-(?!\d{4}-).*([A-Z]{2}|Mac).*\.db  # OneDrive adds the computer's name
    """
_JOINED = r"join:(\d+):([0-9a-f]{64})"


class Theirs(NamedTuple):
    """An entry that the other copy recorded after the two parted."""

    number: int
    events: list[Event]
    key: str  # where it was first recorded, which it keeps through any number of joins
    here: int | None  # its number in our copy, if we hold it too


def copies_in(folder: Path) -> Iterator[Path]:
    """By name alone, since every command asks."""
    with suppress(OSError):
        for name in sorted(os.listdir(folder)):  # noqa: PTH208
            is_like = name.endswith(".db") or ("journal" in name.lower() and ".db" in name)
            if is_like and name != JOURNAL and not re.fullmatch(_NOT_COPIES, name):
                yield folder / name


def is_named_as_conflict(path: Path) -> bool:
    return bool(re.fullmatch(_CONFLICT, path.name))


def open_copy(path: Path, like: Stream) -> "closing[Stream]":
    """Read-only: it is left exactly as it is."""
    copy = open_file(path, "read")
    copy.vocabulary = like.vocabulary
    return closing(copy)


class Fork:
    """Two copies of one campaign. A head pins all before it, so halving finds where they part."""

    def __init__(self, ours: Stream, theirs: Stream) -> None:
        self._ours, self._theirs = ours, theirs
        self.our_last, self.their_last = ours.head().entry, theirs.head().entry
        if ours.head(0) != theirs.head(0):
            raise Refusal("store.other-campaign", path=str(theirs.database.path))
        both = range(min(self.our_last, self.their_last) + 1)
        parted = bisect_left(both, True, key=lambda entry: ours.head(entry) != theirs.head(entry))
        self.shared = parted - 1  # the last entry that they have in common

    def ours(self) -> Iterator[list[Event]]:
        return self._ours.entries(self.shared + 1, self.our_last)

    def theirs(self) -> Iterator[Theirs]:
        if self.their_last == self.shared:
            return
        imported = {
            source: events[0]["entry"] for events in self.ours() for source in _sources(events)
        }
        start, end = (self._theirs.head(entry).position for entry in (self.shared, self.their_last))
        for number, group in groupby(self._theirs.links(end, start + 1), lambda it: it[2]["entry"]):
            _, links, events = zip(*group, strict=True)
            earlier = (
                one["key"] for one in each(KeyUsed, events) if re.fullmatch(_JOINED, one["key"])
            )
            key = next(earlier, f"join:{number}:{links[-1].head.hex()}")
            also_imported = next(filter(None, map(imported.get, _sources(list(events)))), None)
            yield Theirs(number, list(events), key, self._find(key) or also_imported)

    def same_dice(self) -> list[tuple[int, int]]:
        """Our entry and theirs, wherever both drew the same throw from the seed that they share."""
        seeds = list(self._ours.events_of(["seed.committed"], 1, self.shared))
        ours, theirs = (
            {
                (str(event["roll"]["proof"]), event["roll"]["faces"][0]): event["entry"]
                for event in each(RollMade, stream.events_of(["roll.made"], self.shared + 1, last))
                if "place" not in event and "proof" in event["roll"] and event["roll"]["faces"]
                if event["roll"]["proof"]["seed"] <= len(seeds)
            }
            for stream, last in ((self._ours, self.our_last), (self._theirs, self.their_last))
        )
        return sorted({(ours[throw], theirs[throw]) for throw in ours.keys() & theirs.keys()})

    def _find(self, key: str) -> int | None:
        """It was carried here already, or it is our own, which they had carried."""
        _, entry, head = key.split(":")
        if int(entry) <= self.our_last and self._ours.head(int(entry)).hash.hex() == head:
            return int(entry)
        return self._ours.entry_with_key(key)


def _sources(events: list[Event]) -> Iterator[object]:
    """The ids that an entry had in an imported log."""
    return filter(None, (keys_of(event).get("source") for event in events))
