"""Making and opening a campaign's journal.db."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from journal.errors import Refusal
from journal.store.database import APPLICATION_ID, FORMAT, Database
from journal.store.snapshots import Snapshots
from journal.store.stream import Stream

JOURNAL = "journal.db"


def is_campaign(folder: Path) -> bool:
    return os.access(folder / JOURNAL, os.F_OK)


def open_stream(folder: Path) -> Stream:
    if not is_campaign(folder):
        key = "store.not-a-folder" if folder.is_file() else "store.no-campaign"
        raise Refusal(key, path=str(folder))
    database = Database(folder / JOURNAL)
    try:
        database.check_format()
    except Refusal:
        database.close()
        raise
    return Stream(database)


@contextmanager
def new_stream(folder: Path) -> Iterator[Stream]:
    """Builds the file under another name, so that a campaign exists whole or not at all."""
    if is_campaign(folder):
        raise Refusal("store.campaign-exists", path=str(folder))
    draft = folder / f"{JOURNAL}.{os.getpid()}.new"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(Database(draft, create=True)) as database:
            stream = Stream(database)
            with database.transaction(commit=True):
                database.all(f"PRAGMA application_id = {APPLICATION_ID}")
                database.all(f"PRAGMA user_version = {FORMAT}")
                stream.create_tables()
                Snapshots(stream).create_table()
                yield stream
            database.all("PRAGMA journal_mode = WAL")
        draft.rename(folder / JOURNAL)
    except OSError as error:
        raise Refusal(
            "store.cannot-create", path=str(folder), detail=str(error.strerror)
        ) from error
    finally:
        if os.access(draft, os.F_OK):
            draft.unlink()
