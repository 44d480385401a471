"""What makes the entries of any import one whole, which one `void` takes back."""

from collections.abc import Iterator

from journal.campaign import Campaign
from journal.events import GM, Event, source_of
from journal.events.record import ImportFinished
from journal.table.scribe import Scribe
from journal.view import View


def close_import(campaign: Campaign, first: int, file: str) -> int | None:
    """Call it in the transaction that recorded entries from `first` on. Gives the entry to void."""

    def write(scribe: Scribe) -> None:
        ends = (*scribe.world.past.events(first), *scribe.world.past.events(scribe.entry - 1))
        source = "..".join(filter(None, map(source_of, ends)))
        scribe.session = None
        scribe.emit(ImportFinished, audience=GM, first=first, file=file or "…", source=source)

    return campaign.record(write).entry if campaign.view().head >= first else None


def not_taken_back(view: View, *types: str) -> Iterator[Event]:
    """As `view.events_of`, less the imports taken back. An entry voided alone is still there."""
    taken_back = view.history.story(0, view.head).taken_back
    return (event for event in view.events_of(*types) if event["entry"] not in taken_back)
