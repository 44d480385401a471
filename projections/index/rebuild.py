"""Throwing every cache away, and making it again from one reading of the events."""

from __future__ import annotations

import sqlite3
from contextlib import suppress
from typing import TYPE_CHECKING

from journal.alongside import alongside
from journal.campaign import Campaign
from journal.errors import Refusal
from journal.events import GM
from journal.progress import Advance, unwatched
from journal.snapshotting import remake_snapshots, remake_snapshots_in
from journal.store.files import VIEWS
from projections.index.catch_up import catch_up
from projections.index.file import discard, in_file, is_the_files_fault, with_views
from projections.index.tally import check_rows, read_tally

if TYPE_CHECKING:
    from sqlite_utils import Database


def mend(campaign: Campaign) -> bool:
    """Makes views.db again if any row is not as it was written, and says whether it had to."""

    def check(db: Database) -> None:
        for audience, tally in db.execute("SELECT audience, tally FROM checkpoints").fetchall():
            check_rows(db, audience, read_tally(tally))

    try:
        in_file(campaign.folder, check)
        return False
    except sqlite3.Error as error:
        if not is_the_files_fault(error):
            return False
    with suppress(OSError):
        discard(campaign.folder)
    with_views(campaign.folder, lambda db: catch_up(db, campaign, GM, lambda batch: None))
    return True


def rebuild(campaign: Campaign, advance: Advance = unwatched) -> int:
    """Gives the number of entries. Other audiences' rows are made when they are first read."""
    trusted, events = campaign.view(), campaign.stream.head().position
    with alongside(remake_snapshots_in, campaign.folder, events) as elsewhere:
        head = _remake_views(campaign, advance)
        if elsewhere is None or elsewhere() is None:
            remake_snapshots(campaign)
    campaign.forget()
    if campaign.view().state(trusted.head) != trusted.now:  # a snapshot had been edited
        remake_snapshots(campaign)
        return _remake_views(campaign, unwatched)
    return head


def _remake_views(campaign: Campaign, advance: Advance) -> int:
    def project(db: Database) -> int:
        return catch_up(db, campaign, GM, lambda batch: advance(len(batch))).head

    try:
        discard(campaign.folder)
        return in_file(campaign.folder, project)
    except (OSError, sqlite3.Error) as error:
        path, detail = str(campaign.folder / VIEWS), str(getattr(error, "strerror", error))
        raise Refusal("reading.cannot-rebuild", path=path, detail=detail) from error
