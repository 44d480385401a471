"""The chain as JSON Lines: events whole for those who may see them, and bare leaves for others."""

from base64 import b64encode
from collections.abc import Iterator

from journal.campaign import Campaign
from journal.events import PLAYERS, Event, each
from journal.events.pictures import PictureAdded
from journal.proof import chain
from journal.store.mapper import Link
from journal.store.stream import Stream
from journal.table.secrecy.audience import Audience
from journal.view import View

VERSION = 1
_HEADER = b'{"journal_export":%d,"audience":"%s","events":%d}\n'
_PLACE = b'{"position":%d,"entry":%d,"public":%s,"head":"%s",%s}\n'
_PICTURE = b'{"picture":"%s","data":"%s"}\n'


def export_lines(campaign: Campaign, audience: str) -> Iterator[bytes]:
    """Each line with its line feed. The GM's export is the full one, seeds included."""
    view = campaign.view(audience)
    last = campaign.stream.head(view.head).position
    yield header_line(view.audience, last)
    yield from event_lines(campaign.stream, view.audience, 1, last)
    for hash in dict.fromkeys(_hashes(view)):
        yield _PICTURE % (hash.encode(), b64encode(campaign.stream.picture(hash) or b""))


def header_line(audience: Audience, events: int) -> bytes:
    return _HEADER % (VERSION, audience.name.encode(), events)


def event_lines(stream: Stream, audience: Audience, start: int, last: int) -> Iterator[bytes]:
    """From one position in the chain to another."""
    for position, link, event in stream.links(last, start):
        public = b"true" if event["audience"] == PLAYERS else b"false"
        body = _whole(link) if _is_shown(event, audience) else _bare(link)
        yield _PLACE % (position, event["entry"], public, link.head.hex().encode(), body)


def _hashes(view: View) -> Iterator[str]:
    """A picture that was struck or replaced stays with the GM, whose `undo` may bring it back."""
    if view.audience.is_gm:
        return (event["picture"] for event in each(PictureAdded, view.events_of("picture.added")))
    return (picture.hash for picture in view.album.all)


def _is_shown(event: Event, audience: Audience) -> bool:
    """A public `hide` holds only numbers, and accounts for the leaves: it is never one itself."""
    accounts = event["type"] == "entry.hidden" and event["audience"] == PLAYERS
    return audience.is_gm or accounts or audience.sees(event)


def _whole(link: Link) -> bytes:
    return b'"salt":"%s","event":%s' % (link.salt.hex().encode(), link.stored)


def _bare(link: Link) -> bytes:
    return b'"leaf":"%s"' % chain.leaf(link.salt, link.stored).hex().encode()
