"""Work done once for each session, and kept in views.db until what it read has changed."""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from typing import TypeVar, cast

from journal.campaign import Campaign
from journal.table.history import Entry
from journal.table.state import Session
from journal.view import View
from projections.bookmarks import bookmarked
from projections.parts.shelf import Kept, Shelf
from projections.parts.watch import Watched, Witness

Result = TypeVar("Result")


class Part:
    """The entries from one session's start to the next one's, and what was made of them.

    All must be read through its `view`, which notes it. A result is plain data: see `shelf`.
    """

    def __init__(self, view: Watched, kept: Kept, session: Session | None, span: range) -> None:
        self.view = view
        self.session = session
        self.results = kept.results
        self._span = span

    def entries(self) -> Iterator[Entry]:
        """In the order recorded, whichever session they belong to."""
        told = self.view.history.entries(self._span.start, self._span.stop - 1, self.view.head)
        return (one for one in told if not one.taken_back)

    def result(self, work: Callable[["Part"], Result]) -> Result:
        name = f"{work.__module__}.{work.__name__}"
        if name not in self.results:
            self.results[name] = work(self)
        return cast(Result, self.results[name])


class Parts:
    """A view's story in parts. With no `shelf`, nothing is recalled or kept."""

    def __init__(self, view: View, shelf: Shelf | None = None) -> None:
        self.view = bookmarked(view)
        self._shelf = shelf
        self._witness = Witness(self.view)
        self._recalled = shelf.recall(self._witness) if shelf else {}
        self._in_use: dict[str, Kept] = {}

    @classmethod
    def kept_for(cls, purpose: str, campaign: Campaign, view: View, terms: str = "") -> "Parts":
        """Results are recalled only on the same `terms`: whatever else they rest on."""
        return cls(view, Shelf(campaign, view, purpose, terms))

    def __iter__(self) -> Iterator[Part]:
        return iter(self._by_session.values())

    def of(self, session: Session) -> Part:
        return self._by_session[session.number]

    def gather(self, work: Callable[[Part], Result]) -> list[Result]:
        return [part.result(work) for part in self]

    def aside(self, *given: Hashable) -> Part:
        """For work that follows no one session. `given` is all that it takes from elsewhere."""
        return self._part(repr(given), None, range(0))

    def keep(self) -> None:
        if self._shelf:
            self._shelf.keep(self._in_use)

    @cached_property
    def _by_session(self) -> dict[int | None, Part]:
        sessions = sorted(self.view.now.sessions.values(), key=lambda one: one.first)
        starts = [1, *(one.first for one in sessions), self.view.head + 1]
        return {
            one and one.number: self._part(repr((one, first, end)), one, range(first, end))
            for one, first, end in zip([None, *sessions], starts, starts[1:], strict=False)
        }

    def _part(self, key: str, session: Session | None, span: range) -> Part:
        kept = self._in_use.setdefault(key, self._recalled.get(key) or Kept.blank())
        return Part(Watched(self._witness, kept.notes), kept, session, span)
