"""Which entries may read otherwise than they did when some work was kept."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from journal.events import CORRECTIONS, PLAYERS, Event, corrects, entry_named_by, entry_replaced_by
from journal.table.secrecy.audience import Audience
from journal.view import View
from projections.parts.watch import Notes

Disclosures = set[tuple[int, str]]
"""Each entry that is revealed or hidden, with the manner of it."""


def disclosures(view: View) -> Disclosures:
    """As they are, and as this audience knows of them, which decides the badge `secret`."""
    readers = enumerate((view.audience, Audience(PLAYERS, view.now)))
    return {(entry, f"{rank} {how}") for rank, one in readers for entry, how in one.disclosures()}


class News:
    """All from the first entry that is new, corrected or disclosed; and whatever those point at.

    It reads every stored event, so as to miss none that this audience has ceased to see. That
    can only cause more to be made again, and so tells the audience nothing.
    """

    def __init__(self, view: View, since: int, disclosed: Disclosures) -> None:
        self._records = records = view.history.records
        self._is_any = since < view.head
        first = min([since + 1, *(entry for entry, _ in disclosed)])
        markers = filter(corrects, records.events_of(CORRECTIONS, first, view.head))
        self._first = min([first, *(marker["reach"] for marker in markers)])
        self._pointed_at = sorted(self._ancestors(view.head)) if self._first > 1 else []

    def touches(self, notes: Notes) -> bool:
        return self._is_any and any(self._reaches(first, last) for first, last in notes.spans)

    def _reaches(self, first: int, last: int | None) -> bool:
        if last is None or last >= self._first:
            return True
        return bisect_left(self._pointed_at, first) < bisect_left(self._pointed_at, last + 1)

    def _ancestors(self, head: int) -> set[int]:
        """An audit lists what followed from its entry, and what was said of it, at any remove."""
        found: set[int] = set()
        waiting = set(self._named_in(self._records.entries(self._first, head)))
        while waiting:
            found.add(number := waiting.pop())
            waiting |= set(self._named_in(self._records.entries(number, number))) - found
        return found

    def _named_in(self, entries: Iterable[list[Event]]) -> Iterator[int]:
        for event in (event for events in entries for event in events):
            named = (*event.get("because", ()), entry_named_by(event), entry_replaced_by(event))
            yield from (number for number in named if number and number < self._first)
