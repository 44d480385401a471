"""Dated copies of journal.db, each of which opens in its place."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from journal.campaign import Campaign
from journal.evidence.saving import cannot_write, draft_of
from journal.store.files import copy_journal

LATEST_KEPT = 20
_NAME = re.compile(r"journal-(\d{4}-\d\d)-\d\dT\d{6}Z-\d{6,}\.db")


def backup(campaign: Campaign) -> Path:
    """Named in UTC, so that names sort across summer time, and after its last entry."""
    folder, now = campaign.folder / "backups", datetime.fromisoformat(campaign.clock())
    entry = campaign.stream.head().entry
    path = folder / f"journal-{now.astimezone(UTC):%Y-%m-%dT%H%M%SZ}-{entry:06}.db"
    try:
        folder.mkdir(exist_ok=True)
        with draft_of(path) as draft:
            draft.write_bytes(b"")
            copy_journal(campaign.stream, draft)
    except OSError as error:
        raise cannot_write(folder, error) from error
    _thin_out(path)
    return path


def _thin_out(new: Path) -> None:
    """Each copy holds all history, so the latest few and the last of each month are enough."""
    names = sorted(path.name for path in new.parent.iterdir())
    ours = [found for name in names if (found := _NAME.fullmatch(name))]
    monthly = {found[1]: found[0] for found in ours}
    for found in ours[:-LATEST_KEPT]:
        if found[0] not in (new.name, monthly[found[1]]):
            with suppress(OSError):
                new.with_name(found[0]).unlink()
