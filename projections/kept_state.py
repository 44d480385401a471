"""A character's latest state, in views.db: most have no snapshots, and a reading must add none."""

import json
import sqlite3
import zlib
from contextlib import closing, suppress

from journal.campaign import SNAPSHOT_EVERY, Campaign
from journal.store.failures import address_of
from journal.store.files import VIEWS
from journal.store.snapshots import SPARSE, seal_of
from journal.table.state import State
from journal.view import View

_PURPOSE = "state"


def resume(campaign: Campaign, view: View) -> None:
    """Lets the view fold on from the state last kept. It is trusted as a snapshot would be."""
    if view.head < SPARSE or not campaign.is_new_to(view):
        return
    entry, seal, state = _read(campaign, view) or (0, "", {})
    if 0 < entry <= view.head and seal == _seal(campaign, view, entry):
        view.history.keep_snapshot(entry, State.from_json(state))
    if view.history.unsnapshotted(view.head) > 2 * SNAPSHOT_EVERY:
        _write(campaign, view)


def _seal(campaign: Campaign, view: View, entry: int) -> str:
    return seal_of(campaign.stream.head(entry).hash, view.history.stamp(entry))


def _read(campaign: Campaign, view: View) -> tuple[int, str, dict[str, object]] | None:
    """Without sqlite-utils, which takes longer to load than this does."""
    address = f"{address_of(campaign.folder.absolute() / VIEWS)}?mode=ro"
    sql = "SELECT checksum, contents FROM kept WHERE purpose = ? AND audience = ?"
    with (
        suppress(sqlite3.Error, TypeError, ValueError),
        closing(sqlite3.connect(address, uri=True, timeout=0)) as views,
    ):
        checksum, packed = views.execute(sql, [_PURPOSE, view.audience.name]).fetchone()
        if checksum == zlib.crc32(packed):
            entry, seal, state = json.loads(packed)
            return int(entry), seal, state
    return None


def _write(campaign: Campaign, view: View) -> None:
    from projections.index.file import put_kept

    packed = json.dumps([view.head, _seal(campaign, view, view.head), view.now.as_json()])
    put_kept(campaign.folder, _PURPOSE, view.audience.name, packed.encode())
