"""The state of one roll's proof, for an audit."""

from weakref import WeakKeyDictionary

from journal.events import Event
from journal.evidence.findings import MALFORMED, Findings
from journal.evidence.seed_book import SEED_EVENTS, SeedBook, Throw, is_proper
from journal.view import View

# A site audits every roll of one view.
_BOOKS: WeakKeyDictionary[View, SeedBook] = WeakKeyDictionary()


def proof_of(view: View, event: Event) -> str:
    """`verified`, `sealed`, `failed`, or the origin of a roll that the journal did not make.

    A roll is `sealed` while players cannot check it: until its session ends, or for good if it
    was secret. It is compared with the seed all the same, and an altered one is `failed`.
    """
    roll = event["roll"]
    if "proof" not in roll:
        return "failed" if roll["origin"] == "generated" else str(roll["origin"])
    try:
        return _book(view).judge(Throw.of(event)) if is_proper(event) else "failed"
    except MALFORMED:
        return "failed"


def _book(view: View) -> SeedBook:
    if view not in _BOOKS:
        book = SeedBook(Findings())
        for event in view.history.records.events_of(SEED_EVENTS, 1, view.head):
            book.read(event)
        _BOOKS[view] = book
    return _BOOKS[view]
