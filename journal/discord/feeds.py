"""What the table's channel and each member's direct messages lack, or hold and should not."""

from collections.abc import Iterator
from typing import NamedTuple

from journal.campaign import Campaign
from journal.discord.drafts import Draft
from journal.discord.records import Cursor, Records, Sent
from journal.discord.staleness import first_changed, is_rewritten
from journal.discord.telling import entry_drafts, fight_drafts
from journal.events import PLAYERS, SECRET
from journal.store.stream import Head
from journal.table.history import Entry
from journal.table.secrecy.audience import Audience
from journal.view import View
from projections.table.buttons import Maker

FIGHT = 0  # the slot of the pinned message; no entry with that number is told


class Feed(NamedTuple):
    """The table's channel, or what is for one member alone."""

    place: int  # the channel's id, or the member's
    audience: str  # `players`, or the member's seat

    def __str__(self) -> str:
        return f"bot {self.place} {self.audience}"

    @classmethod
    def read(cls, name: str) -> "Feed | None":
        kind, place, audience = name.split()
        return cls(int(place), audience) if kind == "bot" else None


class Step(NamedTuple):
    """With no `draft` it deletes a message. Otherwise it edits it, or sends it if it `is_new`."""

    sent: Sent
    draft: Draft | None
    is_new: bool


class Plan(NamedTuple):
    steps: list[Step]
    head: Head


def plan(campaign: Campaign, records: Records, feed: Feed, is_open: bool) -> Plan:
    """A feed that is not open gets nothing new, but what it was sent still follows the journal."""
    today = campaign.view(PLAYERS).now.find(feed.audience)  # a seat follows a merge
    name, view = str(feed), campaign.view_by_id(today.id if today else feed.audience)
    cursor = records.cursors()[name]
    changed = first_changed(campaign, view, cursor)
    first = min(changed, records.first_drawn_since(name, changed) or changed)
    sent = [*records.sent(name, FIGHT, FIGHT), *records.sent(name, first)]
    slots, maker = {one.slot for one in sent}, Maker(view)
    news = _News(campaign, view, cursor)
    wanted = {
        entry.number: entry_drafts(maker, entry)
        for entry in (view.entries(first=first) if is_open or sent else ())
        if entry.number in slots or (is_open and news.holds(entry))
    }
    if is_open and feed.audience == PLAYERS:
        wanted[FIGHT] = fight_drafts(view)
    expiring = records.expiring(name, before=first)
    for slot in dict.fromkeys(one.slot for one in expiring):
        for entry in view.history.entries(slot, slot, view.head):
            wanted[slot] = entry_drafts(maker, entry)
    return Plan(list(_steps(sent + expiring, wanted)), campaign.stream.head(view.head))


def _steps(sent: list[Sent], wanted: dict[int, list[Draft]]) -> Iterator[Step]:
    """Deletions come first: what is taken back must not wait behind a backlog."""
    known = {(one.slot, one.part): one for one in sent}
    drafts = {(slot, part): one for slot in wanted for part, one in enumerate(wanted[slot])}
    yield from (Step(one, None, False) for place, one in known.items() if place not in drafts)
    for place, draft in drafts.items():
        if place not in known:
            yield Step(Sent(*place), draft, True)
        elif known[place].id is None or known[place].digest != draft.digest:
            yield Step(known[place], draft, False)


class _News:
    def __init__(self, campaign: Campaign, view: View, cursor: Cursor) -> None:
        whole = campaign.view()
        then = whole.now if is_rewritten(campaign, cursor) else whole.state(cursor.seen)
        self._view, self._cursor = view, cursor
        self._before = Audience(view.audience.name, then)
        self._players = Audience(PLAYERS, whole.now)

    def holds(self, entry: Entry) -> bool:
        session = self._view.now.sessions.get(entry.session or 0)
        if session and session.imported:
            return False  # another evening's log, which may run to thousands
        is_revealed = entry.number <= self._cursor.seen and not all(
            map(self._before.sees, entry.events)
        )
        is_recent = entry.number >= self._cursor.first
        return (is_recent or is_revealed) and self._is_for_this_feed(entry)

    def _is_for_this_feed(self, entry: Entry) -> bool:
        """A member is sent the secrets that they did not type themselves."""
        audience = self._view.audience
        if audience.name == PLAYERS:
            return True
        typist = entry.events[0].get("author")
        secrets = (one for one in entry.events if one["audience"] == SECRET)
        is_own = typist is None if audience.is_gm else typist == audience.name
        return not is_own and not all(map(self._players.sees, secrets))
