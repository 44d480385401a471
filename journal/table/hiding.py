"""Saying in public what a `hide` withholds, so that an export without it still verifies."""

from collections.abc import Mapping

from journal.events import GM, PLAYERS, Event
from journal.table.scribe import Scribe


def withhold(scribe: Scribe, target: int) -> None:
    entries, withheld = _all_that_follows(scribe, target)
    _announce(scribe, target, entries, withheld)


def announce_hides_restored(scribe: Scribe, hidden_before: Mapping[int, int]) -> None:
    """A correction may bring a `hide` back, over events that it never named. This hides no more."""
    restored = {root for entry, root in scribe.state.hidden.items() if entry not in hidden_before}
    for target in sorted(restored):
        _announce(scribe, target, [], _all_that_follows(scribe, target)[1])


def _announce(scribe: Scribe, target: int, entries: list[int], withheld: list[Event]) -> None:
    public = [event for event in withheld if event["audience"] == PLAYERS]
    proofs = [
        event["roll"].get("proof")
        for event in public
        if event["type"] == "roll.made" and "place" not in event
    ]
    scribe.emit(
        "entry.hidden",
        PLAYERS if public else GM,
        target=target,
        entries=entries,
        traces=sorted({event["entry"] for event in public} - set(entries)),
        rolls=[proof for proof in proofs if proof],
    )


def _all_that_follows(scribe: Scribe, number: int) -> tuple[list[int], list[Event]]:
    """The entries that follow from one, correct it or speak of it; and every event that does."""
    entries: set[int] = {number}
    withheld: list[Event] = []
    for events in scribe.world.past.recorded(number, scribe.entry - 1):
        own = [event for event in events if "lasting" not in event]
        about = (e.get("target") for e in own if e["type"] != "entry.hidden")
        follows = own and not entries.isdisjoint(own[0].get("because", ()))
        if follows or not entries.isdisjoint([events[0]["entry"], *about]):
            entries.add(events[0]["entry"])
            withheld += own
        else:
            withheld += [event for event in own if entries.intersection(event.get("because", ()))]
    return sorted(entries), withheld
