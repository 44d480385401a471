"""Throwing a campaign's snapshots away, and making them again from one reading of its events."""

from itertools import islice
from pathlib import Path

from journal.alongside import Counts
from journal.campaign import Campaign, is_snapshot_due
from journal.events import GM, PLAYERS
from journal.store.recent import Recent
from journal.store.snapshots import SPARSE
from journal.table.history import History

_BATCH = 2 * SPARSE  # entries


def remake_snapshots(campaign: Campaign) -> None:
    recent, stored = Recent(campaign.stream), campaign.snapshots
    views = [campaign.view(audience) for audience in (GM, PLAYERS)]
    histories = [History(recent, stored, campaign.system, view.audience) for view in views]
    head = views[0].head
    entries = campaign.stream.entries(1, head)
    while batch := list(islice(entries, _BATCH)):
        for events in batch:
            recent.add(events)
        first, last = batch[0][0]["entry"], batch[-1][0]["entry"]
        # The journal's lock is let go between batches, so that the GM can type meanwhile.
        with campaign.stream.database.transaction(commit=True):
            if first == 1:
                stored.clear()
            for entry in (one for one in range(first, last + 1) if is_snapshot_due(one, head)):
                for history in histories:
                    history.keep_snapshot(entry, history.state(entry, entry))


def remake_snapshots_in(folder: Path) -> Counts:
    with Campaign.open(folder) as campaign:
        remake_snapshots(campaign)
    return []
