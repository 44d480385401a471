"""Pictures by their hash, in journal.db. The table is made when the first one comes."""

from collections.abc import Iterable

from journal.events import Event, each
from journal.events.pictures import PictureAdded
from journal.pictures import Prepared, hash_of
from journal.store.database import Database

_TABLE = "CREATE TABLE IF NOT EXISTS pictures (hash TEXT PRIMARY KEY, data BLOB NOT NULL)"


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, data: bytes | None) -> None:
        """Within a transaction. Adding a picture again mends it, should it have been damaged."""
        if data and self.get(hash := hash_of(data)) is None:
            self._database.all(_TABLE)
            self._database.all("INSERT OR REPLACE INTO pictures VALUES (?, ?)", hash, data)

    def keep(self, events: Iterable[Event], at_hand: Iterable[Prepared]) -> None:
        """Those that the events name."""
        named = {event["picture"] for event in each(PictureAdded, events)}
        for picture in at_hand:
            if picture.hash in named:
                self.put(picture.data)

    def get(self, hash: str) -> bytes | None:
        """None unless the bytes are those that were hashed."""
        if not self._database.one("SELECT 1 FROM sqlite_master WHERE name = 'pictures'"):
            return None
        row = self._database.one("SELECT CAST(data AS BLOB) FROM pictures WHERE hash = ?", hash)
        return bytes(row[0]) if row and row[0] and hash_of(row[0]) == hash else None
