"""The entries in which a character or a page appears, or is named, linked or not.

views.db holds each entry's subjects and prose for one audience, and names are matched as they are
asked for. So an entry older than a page mentions it too, and a secret alias finds nothing.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from journal.campaign import Campaign
from journal.events.world import FACTION, PLACE
from journal.language.name_words import is_telling, words_of
from journal.table.links import LINK
from journal.table.state import Character, Page
from journal.table.world.spotting import Spotter
from journal.view import View
from projections.index import said_of
from projections.index.subjects import Said
from projections.world.atlas import atlas_of
from projections.world.model import Mention

_MOST_CONDITIONS = 200  # beyond which reading every row is simpler for SQLite


class Mentions:
    def __init__(self, campaign: Campaign, view: View) -> None:
        self._campaign, self._view = campaign, view
        self._atlas = atlas_of(view)
        self._in_names: dict[str, set[str]] = {}

    def of(self, id: str) -> list[Mention]:
        """In the order of their entries."""
        subject = self._atlas.get(id)
        if subject is None:
            return []
        words = {word for name in self._names[subject.id] for word in words_of(name)}
        words = set(filter(is_telling, words)) or {""}
        state = self._view.now
        likely = (own for name, own in state.page_names.items() if any(w in name for w in words))
        pages = {one.id for one in map(self._atlas.get, likely) if one}
        holders = [subject.id, *(one for one in pages if subject.id in self._named_by(one))]
        ids = {one for holder in holders for one in self._atlas.ids_of(holder)}
        is_few = len(ids) + len(words) <= _MOST_CONDITIONS
        rows = said_of(self._campaign, self._view, *((ids, words) if is_few else ()))
        return self.among(rows).get(subject.id, [])

    def all(self) -> dict[str, list[Mention]]:
        """By the id of each character or page that has any."""
        return self.among(said_of(self._campaign, self._view))

    def named_in(self, text: str) -> set[str]:
        linked = (self._atlas.link(found[1].strip()) for found in LINK.finditer(text))
        return {one.id for one in linked if one} | self._spotter.spot(text)

    def among(self, rows: Iterable[Said]) -> dict[str, list[Mention]]:
        """As `all`, in these entries alone."""
        found = defaultdict(list)
        for row in rows:
            appearing = set(filter(None, map(self._holders.get, row.subjects)))
            named = self.named_in(row.prose) if row.prose else set()
            titles = {one: self._named_by(one) for one in appearing if one in self._view.now.pages}
            page = self._holders.get(row.page or "")
            for id in appearing.union(named, *titles.values()):
                source = page if id in named and page != id else None
                through = tuple(sorted(one for one, held in titles.items() if id in held))
                roles = id in appearing, id in named or bool(through)
                found[id].append(Mention(row.entry, row.session, *roles, source, through))
        return dict(found)

    def _named_by(self, id: str) -> set[str]:
        """Each step of the promise "Repay Orsk" is a mention of Orsk."""
        if id not in self._in_names:
            page = self._view.now.pages.get(id)
            self._in_names[id] = self._spotter.spot(page.name, apart_from=id) if page else set()
        return self._in_names[id]

    @cached_property
    def _holders(self) -> dict[str, str]:
        """From any id to that of the subject which it stands for today."""
        ids = (*self._view.now.characters, *self._view.now.pages)
        return {id: holder.id for id in ids if (holder := self._atlas.holder(id))}

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        """Former names are known only folded."""
        state, found = self._view.now, defaultdict(list)
        bearers: list[Character | Page] = [*state.characters.values(), *state.pages.values()]
        spelt = [(name, one.id) for one in bearers for name in (one.name, *one.aka)]
        for name, id in (*spelt, *state.names.items(), *state.page_names.items()):
            if id in self._holders:
                found[self._holders[id]].append(name)
        return found

    @cached_property
    def _spotter(self) -> Spotter:
        spotter, state = Spotter(), self._view.now
        for id, names in self._names.items():
            character, page = state.characters.get(id), state.pages.get(id)
            is_proper = character is not None or bool(page and page.kind in (PLACE, FACTION))
            for name in names:
                spotter.learn(name, id, by_last=is_proper, by_first=character is not None)
        return spotter


def mentions_in(campaign: Campaign, view: View) -> Mentions:
    return Mentions(campaign, view)
