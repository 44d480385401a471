"""What a reader may ask of any event, whatever its kind and whoever declared it."""

from collections.abc import Iterable, Sequence
from typing import TypeGuard, cast

from journal.events.characters import PoolChanged
from journal.events.combat import CombatStarted
from journal.events.envelope import Event, each, first, is_a
from journal.events.record import Correction, LineTyped
from journal.events.rolls import Roll, is_imported
from journal.events.story import RollMade

CORRECTIONS = ("entry.voided", "entry.fixed")


class _Shared(Event, total=False):
    """These keys mean the same in every kind that has them."""

    who: str
    page: str
    member: str
    targets: Sequence[str]
    text: str
    harm: int
    wound: str
    reason: str
    replaces: int
    source: str
    roll: Roll
    target: int


def who_of(event: Event) -> str | None:
    return cast("_Shared", event).get("who")


def page_of(event: Event) -> str | None:
    return cast("_Shared", event).get("page")


def pages_of(event: Event) -> list[str]:
    """The ids of the pages that an event names."""
    return list(filter(None, (page_of(event), cast("_Shared", event).get("member"))))


def targets_of(event: Event) -> Sequence[str]:
    return cast("_Shared", event).get("targets", ())


def text_of(event: Event) -> str:
    return cast("_Shared", event).get("text", "")


def harm_of(event: Event) -> int:
    return cast("_Shared", event).get("harm", 0)


def wound_of(event: Event) -> str | None:
    """The kind of its harm, where the rules have several."""
    return cast("_Shared", event).get("wound")


def reason_of(event: Event) -> str | None:
    return cast("_Shared", event).get("reason")


def source_of(event: Event) -> str | None:
    """Its id in the log that it was imported from."""
    return cast("_Shared", event).get("source")


def entry_replaced_by(event: Event) -> int | None:
    return cast("_Shared", event).get("replaces")


def with_text(event: Event, text: str) -> Event:
    """A copy, for a reader that shortens the user's words or shows them elsewhere."""
    return cast("_Shared", {**event, "text": text})


def entry_named_by(event: Event) -> int | None:
    """The entry that a correction, a comment or a disclosure speaks of."""
    target = cast("_Shared", event).get("target")
    speaks = event["type"].startswith(("entry.", "dispute.", "ruling.", "picture."))
    return target if speaks else None


def has_roll(event: Event) -> TypeGuard[RollMade]:
    """A `roll.made`, or a system's own event that gives a roll a new verdict in the same keys."""
    return "roll" in event


def subjects(event: Event) -> list[str]:
    """The ids of the characters that an event names."""
    keys = cast("_Shared", event)
    return [*([keys["who"]] if "who" in keys else ()), *keys.get("targets", ())]


def main_roll(events: Iterable[Event]) -> Roll | None:
    """The roll that an entry is about: its first."""
    return next((cast("_Shared", event)["roll"] for event in events if "roll" in event), None)


def place_of(event: Event) -> int:
    """The entry at which the corrected story tells it."""
    return event.get("place") or event["entry"]


def has_unknown_roller(event: RollMade) -> bool:
    """A roll that names nobody is the GM's, unless it comes from another tool's log."""
    return "who" not in event and is_imported(event["roll"])


def is_spending(event: Event) -> TypeGuard[PoolChanged]:
    is_loss = is_a(event, PoolChanged) and event["by"] < 0 and "harm" not in event
    return is_loss and reason_of(event) != "adjustment"


def corrects(event: Event) -> TypeGuard[Correction]:
    return event["type"] in CORRECTIONS


def is_correction(events: Iterable[Event]) -> bool:
    return any(event["type"] in CORRECTIONS for event in events)


def is_overruling(event: Event) -> bool:
    return event["type"] == "rule.overruled"


def implies_fight(events: Iterable[Event]) -> bool:
    """Whether the entry began a fight in passing, as a first `initiative` does."""
    return any("implied" in event for event in each(CombatStarted, events))


def line_last(events: Iterable[Event]) -> list[Event]:
    """For scripts, which look first for what happened rather than for how it was typed."""
    return sorted(events, key=lambda event: event["type"] == "line.typed")


def typed_line(events: Iterable[Event]) -> str | None:
    line = first(LineTyped, events)
    return line["text"] if line else None
