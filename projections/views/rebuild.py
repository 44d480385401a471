"""Throwing every cache away, and making it again from one reading of the events."""

import sqlite3
from collections.abc import Iterator, Sequence

from journal.campaign import Campaign, is_snapshot_due
from journal.errors import Refusal
from journal.events import GM, PLAYERS, Event
from journal.table.history import Entry, History, Records
from projections.views.catch_up import Advance, catch_up
from projections.views.file import VIEWS, discard, in_file


def rebuild(campaign: Campaign, advance: Advance = lambda amount: None) -> int:
    """Gives the number of entries. Other audiences' rows are made when they are first read."""
    held, system = _Held(campaign.stream), campaign.system
    views = [campaign.view(audience) for audience in (GM, PLAYERS)]
    histories = [History(held, campaign.snapshots, system, view.audience) for view in views]

    def keep_snapshots(batch: list[Entry]) -> None:
        held.hold(batch)
        # The journal's lock is let go between batches, so that the GM can type meanwhile.
        with campaign.stream.database.transaction(commit=True):
            if batch[0].number == 1:
                campaign.snapshots.clear()
            for entry in (one.number for one in batch):
                if is_snapshot_due(entry, views[0].head):
                    for history in histories:
                        history.keep_snapshot(entry, history.state(entry, entry))
        advance(len(batch))

    try:
        discard(campaign.folder)
        return in_file(campaign.folder, lambda db: catch_up(db, campaign, GM, keep_snapshots)).head
    except (OSError, sqlite3.Error) as error:
        path, detail = str(campaign.folder / VIEWS), str(getattr(error, "strerror", error))
        raise Refusal("reading.cannot-rebuild", path=path, detail=detail) from error


class _Held:
    """The stored events, of which the entries just projected need not be read again."""

    def __init__(self, stored: Records) -> None:
        self._stored = stored
        self._entries: dict[int, list[Event]] = {}

    def hold(self, batch: list[Entry]) -> None:
        self._entries = {entry.number: entry.events for entry in batch}

    def entries(self, first: int, last: int) -> Iterator[list[Event]]:
        if first in self._entries and last in self._entries:
            return (self._entries[number] for number in range(first, last + 1))
        return self._stored.entries(first, last)

    def events_of(self, types: Sequence[str], first: int, last: int) -> Iterator[Event]:
        return self._stored.events_of(types, first, last)

    def events_following(self, first: int, last: int) -> list[Event]:
        return self._stored.events_following(first, last)
