"""The state of one roll's proof, for an audit."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from journal.events import each
from journal.events.record import SeedCommitted
from journal.events.story import RollMade
from journal.evidence.findings import MALFORMED, Findings
from journal.evidence.seed_book import SEED_EVENTS, SeedBook, Throw, is_proper
from journal.view import View, question


class _Shelf(NamedTuple):
    """What is kept for a view, since a site audits every one of its rolls."""

    stretches: dict[int, tuple[int, int]]  # by seed, its first and last entry
    books: dict[int, SeedBook]


_SHELVES: WeakKeyDictionary[View, _Shelf] = WeakKeyDictionary()


def proof_of(view: View, event: RollMade) -> str:
    """`verified`, `sealed`, `failed`, or the origin of a roll that the journal did not make.

    A roll is `sealed` while players cannot check it: until its session ends, or for good if it
    was secret. It is compared with the seed all the same, and an altered one is `failed`.
    """
    roll = event["roll"]
    if "proof" not in roll:
        return "failed" if roll["origin"] == "generated" else str(roll["origin"])
    try:
        book = _book(view, roll["proof"]["seed"])
        return book.judge(Throw.of(event)) if is_proper(event) else "failed"
    except MALFORMED:
        return "failed"


def _book(view: View, seed: int) -> SeedBook:
    """Of that seed's own stretch of history, so that one audit does not check every session."""
    stretch, books = _stretch(view, seed), _shelf(view.source).books
    if stretch is None:
        raise KeyError(seed)
    if seed not in books:
        book = SeedBook(Findings())
        for event in view.history.records.events_of(SEED_EVENTS, *stretch):
            book.read(event)
        books[seed] = book
    return books[seed]


@question
def _stretch(view: View, seed: int) -> tuple[int, int] | None:
    return _shelf(view).stretches.get(seed)


def _shelf(view: View) -> _Shelf:
    if view not in _SHELVES:
        committed = view.history.records.events_of(["seed.committed"], 1, view.head)
        commitments = list(each(SeedCommitted, committed))
        ends = [*(event["entry"] for event in commitments[1:]), view.head]
        pairs = zip(commitments, ends, strict=False)
        _SHELVES[view] = _Shelf({event["seed"]: (event["entry"], end) for event, end in pairs}, {})
    return _SHELVES[view]
