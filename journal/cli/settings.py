"""What a command works on: the campaign, the language, the audience and `--json`."""

import os
from pathlib import Path

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.events import GM
from journal.played import Played
from journal.store.files import is_campaign
from journal.table.secrecy.audience import AUDIENCES
from journal.view import View


class Settings:
    """Filled by the options, whether they come before the subcommand or after it."""

    def __init__(self) -> None:
        self.folder: str | Path | None = None
        self.chosen_lang: str | None = None
        self.audience: str | None = None
        self.json = False
        self.key: str | None = None
        self.copies_seen: set[str] = set()  # beside journal.db, and warned of if need be
        self._campaign: Campaign | None = None

    @property
    def lang(self) -> str:
        """`--lang`, or else the campaign's, or else the computer's."""
        if self.chosen_lang:
            return self.chosen_lang
        if self._campaign:
            return self._campaign.lang
        locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
        return "fr" if locale.startswith("fr") else "en"

    @property
    def opened(self) -> Campaign | None:
        return self._campaign

    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign.open(self.find_folder(), self.chosen_lang)
        return self._campaign

    @property
    def player(self) -> str | None:
        """The character whose player speaks, under `--as`."""
        return None if AUDIENCES.exact(self.audience or GM) == GM else self.audience

    def play(self, line: str) -> Played:
        return self.campaign().play(line, key=self.key, files=Path(), player=self.player)

    def look_for_campaign(self) -> Campaign | None:
        """For help and the like, which suit the campaign if there is one."""
        try:
            return self.campaign()
        except Refusal:
            return None

    def view(self, default: str = GM) -> View:
        view = self.campaign().view(self.audience or default)
        if view.audience.name not in AUDIENCES:
            from projections.kept_state import resume

            resume(self.campaign(), view)
        return view

    @property
    def named_folder(self) -> str | Path | None:
        return self.folder or os.environ.get("JOURNAL_CAMPAIGN")

    def find_folder(self) -> Path:
        if chosen := self.named_folder:
            return Path(chosen)
        if is_campaign(Path()):
            return Path()
        found = sorted(filter(is_campaign, Path("campaigns").glob("*")))
        if len(found) > 1:
            raise Refusal("cli.several-campaigns", paths=list(map(str, found)), first=str(found[0]))
        if not found:
            raise Refusal("store.no-campaign", path=str(Path.cwd()))
        return found[0]

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()
