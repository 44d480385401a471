"""How far an audience's rows have got, and which of them later entries have made stale."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from journal.campaign import Campaign
from journal.events import CORRECTIONS, corrects, each
from journal.events.record import CampaignCreated, Correction
from journal.messages import Text
from journal.table.state import PARTY
from journal.view import View
from projections.index.file import Unusable
from projections.index.tally import Tally, check_counts, read_tally

if TYPE_CHECKING:
    from sqlite_utils import Database

# What rows were built on, beside their own events: each fact, with the first entry that used it.
Basis = dict[str, tuple[object, int]]


class Watched(View):
    """Notes the first entry that uses each name. It speaks the campaign's own language."""

    def __init__(self, view: View) -> None:
        lang = next(each(CampaignCreated, view.history.events_of(["campaign.created"], 0, 0)))[
            "lang"
        ]
        super().__init__(
            view.about._replace(lang=lang), view.system, view.history, view.head, view.now
        )
        self.at = 0
        self.first_named: dict[str, int] = {}

    def name(self, id: str | None) -> Text:
        if id is not None:
            self.first_named.setdefault(id, self.at)
        return super().name(id)

    def page_name(self, id: str | None) -> Text:
        if id is not None:
            self.first_named.setdefault(id, self.at)
        return super().page_name(id)


class Checkpoint:
    def __init__(self, db: Database, campaign: Campaign, audience: str) -> None:
        self._db = db
        self._stream = campaign.stream
        while True:  # until no entry slips in between the two
            self._gm, view = campaign.view(), campaign.view_by_id(audience)
            if view.head == self._gm.head:
                break
        self.view = Watched(view)
        self.tally: Tally = {}

    def first_stale(self) -> int | None:
        """The entry from which rows must be made again; None if there is nothing to do."""
        sql = "SELECT entry, head, basis, tally FROM checkpoints WHERE audience = ?"
        row = self._db.execute(sql, [self.view.audience.name]).fetchone()
        if row is None:
            return 1
        try:
            self.tally = read_tally(row[3])
            check_counts(self._db, self.view.audience.name, self.tally)
            return self._resume(*row[:3])
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Unusable from error

    def save(self) -> None:
        view = self.view
        basis = {"names": view.first_named, "facts": self._facts()}
        place = [view.audience.name, view.head, self._hash(view.head)]
        row = [*place, json.dumps(basis), json.dumps(self.tally)]
        self._db.execute("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)", row)

    def _resume(self, entry: int, head: str, stored: str) -> int | None:
        view = self.view
        if entry > view.head or head != self._hash(entry):
            return 1  # journal.db is an older backup, or another campaign's
        if entry == view.head:
            return None
        basis = json.loads(stored)
        view.first_named = basis["names"]
        old: Basis = {key: (fact, used) for key, (fact, used) in basis["facts"].items()}
        new = self._facts()
        moved = ((old.get(key) or new[key])[1] for key in old | new if old.get(key) != new.get(key))
        reached = (event["reach"] for event in _corrections(view, entry + 1))
        first = min([entry + 1, *moved, *reached])
        view.first_named = {id: at for id, at in view.first_named.items() if at < first}
        return first

    def _facts(self) -> Basis:
        view, truth = self.view, self._gm.now
        facts: Basis = {}
        for id, entry in view.first_named.items():
            known = view.now.bearer(id)
            name = view.page_name(id) if id.startswith("p") and id != PARTY else view.name(id)
            facts[f"name {id}"] = [known and known.id, isinstance(name, str) and name], entry
        # To show or withhold a correction is to change the entry that it corrects.
        reach = {event["entry"]: event["reach"] for event in _corrections(self._gm, 1)}
        for entry, told in truth.revealed.items():
            facts[f"revealed {entry}"] = list(told), reach.get(entry, entry)
        for entry in truth.hidden:
            facts[f"hidden {entry}"] = True, reach.get(entry, entry)
        for id, character in truth.characters.items():
            # A character reads what was addressed to whoever is merged with them.
            if character.merged_into and (kept := truth.find(id)) and kept.id == view.audience.name:
                facts[f"merged {id}"] = True, 1
        return facts

    def _hash(self, entry: int) -> str:
        return self._stream.head(entry).hash.hex()


def _corrections(view: View, first: int) -> Iterator[Correction]:
    return filter(corrects, view.events_of(*CORRECTIONS, first=first))
