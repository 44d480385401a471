"""How far back the campaign has changed since messages were last sent."""

from collections.abc import Iterator

from journal.campaign import Campaign
from journal.discord.records import Cursor
from journal.events import CORRECTIONS, corrects, each
from journal.events.record import RulingGiven
from journal.view import View


def first_changed(campaign: Campaign, view: View, cursor: Cursor) -> int:
    """The earliest entry that may not read as it did. With no correction, the next one."""
    if is_rewritten(campaign, cursor):
        return 1
    return max(1, min([cursor.seen + 1, *_reached(campaign, view, cursor.seen)]))


def is_rewritten(campaign: Campaign, cursor: Cursor) -> bool:
    stream = campaign.stream
    return cursor.seen > stream.head().entry or stream.head(cursor.seen).hash != cursor.hash


def _reached(campaign: Campaign, view: View, seen: int) -> Iterator[int]:
    later = list(view.events_of(*CORRECTIONS, "ruling.given", first=seen + 1))
    yield from (one["reach"] for one in filter(corrects, later))
    yield from (one["target"] for one in each(RulingGiven, later))  # it settles a doubt
    whole = campaign.view()
    then, now = whole.state(seen), whole.now
    yield from then.hidden.keys() ^ now.hidden.keys()
    revealed = then.revealed.keys() | now.revealed.keys()
    yield from (one for one in revealed if then.revealed.get(one) != now.revealed.get(one))
