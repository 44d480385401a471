"""The vocabulary of events. A rule system's own events live with that system.

An event is a flat JSON object, kept as a plain dict so that folding costs little more than
parsing. Empty values are left out. Beside its own keys, it has an envelope:

    type, v      its name and version
    entry, time  the entry that holds it, and when that was recorded (or played, if imported)
    session      the session that it belongs to, or null
    audience     who may see it: one of the four below
    to, veils    on a secret event: the characters told, and the entries whose `reveal` opens it
    because      earlier entries that it follows from: it stands only while they do
    lasting      true if no correction or `hide` reaches it
    place        in a `fix`: the entry that it replaces

Characters are named by id, in `who` and `targets`. A user's free text is in `text`. An event
that hurts someone says by how much in `harm`; one that holds a roll has it in `roll`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

Event = dict[str, Any]
Roll = dict[str, Any]
Upcast = Callable[[Event], Event]

PLAYERS = "players"
SECRET = "secret"  # would be public, but for the `secret` that covers it
GM = "gm"  # no `reveal` ever opens it: typed lines, NPC sheets, true names
SEED = "seed"  # not even the GM reads it

ENVELOPE = frozenset(
    ("v", "entry", "time", "session", "audience", "to", "veils", "because", "lasting", "place")
)
CORRECTIONS = ("entry.voided", "entry.fixed")

# Each name with its own keys. docs/format.md explains those that a verifier needs.
CORE_EVENTS = {
    "campaign.created": "id system lang title format",
    "line.typed": "text",
    "line.remarked": "text",
    "key.used": "key",
    "rule.overruled": "rule",
    "rule.changed": "setting value text",
    "character.created": "who name kind description",
    "character.described": "who description",
    "character.renamed": "who name was",
    "character.revealed": "who name kind description was",
    "character.concealed": "who alias",
    "character.merged": "who into was",
    "character.retired": "who text",
    "character.returned": "who text",
    "character.seen": "who condition",
    "sheet.set": "who values family text",
    "pool.changed": "who pool by reason harm refills text",
    "item.changed": "who item by text",
    "counter.changed": "who counter by text",
    "counter.set": "who counter value text",
    "session.started": "number date title present absent imported",
    "session.amended": "number date title present absent",
    "session.ended": "number text",
    "session.summarised": "text",
    "scene.began": "text",
    "note.written": "text",
    "quote.said": "who text",
    "chat.said": "who text source",
    "roll.made": "who targets roll replaces text source",
    "combat.started": "text implied",
    "combat.ended": "text",
    "combat.left": "who text",
    "initiative.set": "who value",
    "initiative.shifted": "who by reason",
    "round.began": "round",
    "turn.began": "who implied",
    "turn.shown": "who",
    "turn.ended": "who",
    "action.taken": "who",
    "entry.voided": "target reach undo spares_fight text",
    "entry.fixed": "target reach",
    "entry.revealed": "target told text",
    "entry.hidden": "target entries traces rolls",
    "dispute.raised": "target text",
    "ruling.given": "target text",
    "seed.committed": "seed commitment secret_commitment",
    "seed.kept": "seed open secret",
    "seed.revealed": "seed value",
    "phrase.added": "who seed text",
}

# An event's version is one more than its number of upcasts: the first turns version 1 into 2.
UPCASTS: Mapping[str, Sequence[Upcast]] = {}


def subjects(event: Event) -> list[str]:
    """The ids of the characters that an event names."""
    return [*([event["who"]] if "who" in event else ()), *event.get("targets", ())]


def main_roll(events: Iterable[Event]) -> Roll | None:
    """The roll that an entry is about: its first."""
    return next((event["roll"] for event in events if "roll" in event), None)


def place_of(event: Event) -> int:
    """The entry at which the corrected story tells it."""
    place: int = event.get("place") or event["entry"]
    return place


def has_unknown_roller(event: Event) -> bool:
    """A roll that names nobody is the GM's, unless it comes from another tool's log."""
    return "who" not in event and event["roll"]["origin"] == "imported"


def is_spending(event: Event) -> bool:
    return event["type"] == "pool.changed" and event["by"] < 0 and "harm" not in event


def is_correction(events: Iterable[Event]) -> bool:
    return any(event["type"] in CORRECTIONS for event in events)


def is_overruling(event: Event) -> bool:
    return bool(event["type"] == "rule.overruled")


def implies_fight(events: Iterable[Event]) -> bool:
    """Whether the entry began a fight in passing, as a first `initiative` does."""
    return any(event["type"] == "combat.started" and "implied" in event for event in events)


def line_last(events: Iterable[Event]) -> list[Event]:
    """For scripts, which look first for what happened rather than for how it was typed."""
    return sorted(events, key=lambda event: event["type"] == "line.typed")


def typed_line(events: Iterable[Event]) -> str | None:
    return next((event["text"] for event in events if event["type"] == "line.typed"), None)
