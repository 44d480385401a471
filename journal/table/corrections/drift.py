"""Later entries that a correction leaves in doubt: they stand as played, for the GM to judge."""

from collections.abc import Iterable, Iterator, Sequence

from journal.errors import Refusal
from journal.events import Event, each, has_roll, targets_of
from journal.events.combat import TurnBegan
from journal.table.command import Command
from journal.table.corrections.report import Drift
from journal.table.corrections.retrial import at_its_place, missing_from, retry
from journal.table.history import Entry
from journal.table.scribe import World


def drift_of(command: Command, was: Entry | None, now: Entry, world: World) -> Drift | None:
    """With no `was`, the entry is measured against what was played alone."""
    then = now.standing
    if was:
        if retry(command, before := at_its_place(was, world)):
            return None
        then = before.events
    rolled = any(event["type"] == "roll.made" for event in now.standing)
    if refusal := retry(command, instead := at_its_place(now, world)):
        return Drift(now.number, rolled, refusal)
    # What was played is the measure: taking a correction back leaves nothing to report.
    gone = missing_from(instead.events, filter(_is_the_verbs, then))
    lost = [event for event in gone if not missing_from(now.standing, [event])]
    gained = missing_from([*then, *now.standing], instead.events)
    if lost or gained:
        return Drift(now.number, rolled, None, lost, gained)
    leaders = {turn["who"] for turn in _first_turns([*then, *now.standing])}
    others = [turn for turn in _first_turns(instead.events) if turn["who"] not in leaders]
    return Drift(now.number, False, None, (), others) if leaders and others else None


def _first_turns(events: Iterable[Event]) -> Iterator[TurnBegan]:
    """Those that an act settled in passing, as a `next` would have announced them."""
    for turn in each(TurnBegan, events):
        if "implied" in turn:
            announced = turn.copy()
            del announced["implied"]
            yield announced


def knock_on(entry: Entry, drifts: Sequence[Drift]) -> Drift | None:
    """For an entry that rests on a drift, as damage does on an upgrade."""
    causes = entry.standing[0].get("because", ()) if entry.standing else ()
    for drift in drifts:
        changed = _verdicts(drift.lost) != _verdicts(drift.gained)
        if drift.entry in causes and not drift.has_roll and (drift.refusal or changed):
            return Drift(entry.number, False, Refusal("table.rests-on", entry=drift.entry))
    return None


def _is_the_verbs(event: Event) -> bool:
    """Rather than added once the verb had decided."""
    return event["type"] != "character.seen" and "lasting" not in event


def _verdicts(events: Sequence[Event]) -> list[object]:
    return [(targets_of(one), one["roll"]["outcome"]) for one in events if has_roll(one)]
