"""A character's latest state, in views.db: most have no snapshots, and a reading must add none."""

import json

from journal.campaign import SNAPSHOT_EVERY, Campaign
from journal.store.snapshots import SPARSE, seal_of
from journal.table.state import State
from journal.view import View
from projections import kept


def resume(campaign: Campaign, view: View) -> None:
    """Lets the view fold on from the state last kept. It is trusted as a snapshot would be."""
    if view.head < SPARSE or not campaign.is_new_to(view):
        return
    place = campaign.folder, "state", view.audience.name
    entry, seal, state = json.loads(kept.get(*place) or "[0, null, null]")
    if 0 < entry <= view.head and seal == _seal(campaign, view, entry):
        view.history.keep_snapshot(entry, State.from_json(state))
    if view.history.unsnapshotted(view.head) > 2 * SNAPSHOT_EVERY:
        latest = [view.head, _seal(campaign, view, view.head), view.now.as_json()]
        kept.put(*place, json.dumps(latest).encode())


def _seal(campaign: Campaign, view: View, entry: int) -> str:
    return seal_of(campaign.stream.head(entry).hash, view.history.stamp(entry))
