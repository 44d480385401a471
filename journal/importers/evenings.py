"""Which session each record belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from journal.importers.records import Record
from journal.table.decide import LONG_GAP
from journal.text import fold


@dataclass(eq=False)
class Evening:
    """The records of one episode, or of one stretch of play without a long gap."""

    episode: str = ""
    records: list[Record] = field(default_factory=list)
    session: int | None = None  # None until the journal has a session for it

    @property
    def times(self) -> list[datetime]:
        return [record.time for record in self.records if record.time]


def evenings_of(records: Sequence[Record]) -> dict[str, Evening]:
    """By record id. A record with no time stays with the one before it."""
    by_time = _stretches(sorted({one.time for one in records if one.time and not one.episode}))
    by_episode: dict[str, Evening] = {}
    found = {}
    evening = next(iter(by_time.values()), Evening())
    for record in records:
        if record.episode:
            evening = by_episode.setdefault(fold(record.episode), Evening(record.episode))
        elif record.time:
            evening = by_time[record.time]
        evening.records.append(record)
        found[record.id] = evening
    return found


def _stretches(times: list[datetime]) -> dict[datetime, Evening]:
    stretches: dict[datetime, Evening] = {}
    for before, time in zip([None, *times], times, strict=False):
        stretches[time] = stretches[before] if before and time - before < LONG_GAP else Evening()
    return stretches
