"""Throwing every cache away, and making it again from the events."""

import sqlite3

from journal.campaign import SNAPSHOT_EVERY, Campaign
from journal.errors import Refusal
from journal.events import GM
from projections.views.catch_up import Advance, catch_up
from projections.views.file import VIEWS, discard, in_file

# The journal's lock is let go between batches, so that the GM can type meanwhile.
_BATCH = 25 * SNAPSHOT_EVERY


def rebuild_steps(campaign: Campaign) -> int:
    """What `rebuild` will advance by: each entry counts once for snapshots and once for rows."""
    return 2 * campaign.stream.head().entry


def rebuild(campaign: Campaign, advance: Advance = lambda amount: None) -> int:
    """Gives the number of entries. Other audiences' rows are made when they are first read."""
    _rebuild_snapshots(campaign, advance)
    try:
        discard(campaign.folder)
        return in_file(campaign.folder, lambda db: catch_up(db, campaign, GM, advance)).head
    except (OSError, sqlite3.Error) as error:
        path, detail = str(campaign.folder / VIEWS), str(getattr(error, "strerror", error))
        raise Refusal("reading.cannot-rebuild", path=path, detail=detail) from error


def _rebuild_snapshots(campaign: Campaign, advance: Advance) -> None:
    database, head = campaign.stream.database, campaign.stream.head().entry
    campaign.view()  # the state at the head is slow to reach once no snapshot is left
    with database.transaction(commit=True):
        campaign.snapshots.clear()
    for start in range(0, head, _BATCH):
        end = min(start + _BATCH, head)
        with database.transaction(commit=True):
            for entry in (*range(start + SNAPSHOT_EVERY, end, SNAPSHOT_EVERY), end):
                campaign.keep_snapshots(entry)
        advance(end - start)
