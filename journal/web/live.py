"""The hosted table, with what only a browser needs of it."""

from pathlib import Path
from threading import Lock

from journal.events import PLAYERS
from journal.hosting.table import HostedTable
from journal.web.app import live_site


class LiveTable(HostedTable):
    def __init__(self, folder: Path, lang: str | None) -> None:
        super().__init__(folder, lang)
        with self._opened as opened:
            self.site = opened.enter_context(live_site(folder, lang, PLAYERS))
            self._opened = opened.pop_all()
        self.publishing = Lock()
