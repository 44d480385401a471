"""What the GM reads back after typing a line. It is on the write path."""

from collections.abc import Sequence
from typing import Any

from journal.errors import Breach, Misfit
from journal.events import (
    Event,
    corrects,
    first,
    is_correction,
    keys_of,
    subjects,
    targets_of,
    who_of,
)
from journal.events.record import LineTyped
from journal.messages import Joined, Message, Text, render
from journal.played import Played
from journal.table import turns
from journal.table.command import Command
from journal.table.corrections.report import MAX_DRIFTS, Consequences, Drift
from journal.table.history import Entry
from journal.table.state import State
from journal.view import View
from projections.badges import secrecy_in_part
from projections.changes import Change, changes, show_changes
from projections.disclosure import disclosures
from projections.narration import in_brief, narrate, narrate_all

_LISTED = 10
_IN_TURN = ("roll", "damage")


def echo(played: Played) -> list[str]:
    """What the entry did, all that it opened to players, and what plain speech was taken for."""
    opened = (Joined(["   ", one], "") for one in disclosures(played))
    told = [*_entry_told(played), *(render(line, played.view.lang) for line in opened)]
    return [*told, f"   → {played.understood}"] if played.was_speech else told


def echo_as_json(played: Played) -> dict[str, Any]:
    """A GM who plays through a program must also be shown what a line opened."""
    opened = [render(line, played.view.lang) for line in disclosures(played)]
    return played.as_json() | ({"disclosed": opened} if opened else {})


def _entry_told(played: Played) -> list[str]:
    """One line for the entry and what it changed; a correction adds one for each consequence."""
    view = played.view
    changed = changes(view, played.before, played.after, played.events)
    opening = Joined([f"#{played.entry}", secrecy_in_part(view, played.events)], " ")
    if shares := _one_each(played.events):
        head, *others = (
            Joined(_with_results(view, some, [one for one in changed if one.who == id]))
            for id, some in shares.items()
        )
        each = [Joined([opening, head], " "), *(Joined(["   ", one], "") for one in others)]
        return [render(line, view.lang) for line in each]
    if played.consequences is None:
        told = _with_results(view, played.events, changed) or [Message("events.recorded")]
        return [render(Joined([opening, Joined(told)], " "), view.lang)]
    told = narrate_all(view, _without_consequences(played.events))
    details = [
        *_struck(view, played.events, played.consequences.struck),
        *([Joined(told[1:])] if told[1:] else ()),
        *show_changes(view, changed),
        *_fight_changes(view, played.before, played.after),
        *_consequences(view, played.consequences),
    ]
    lines = [Joined([opening, told[0]], " "), *(Joined(["   ", one], "") for one in details)]
    return [render(line, view.lang) for line in lines]


def _one_each(events: Sequence[Event]) -> dict[str, list[Event]]:
    """The events of each character, where several rolled or were hurt in turn. Else nothing."""
    line = first(LineTyped, events)
    command = Command.from_json(line["command"]) if line and "command" in line else None
    if not command or command.verb not in _IN_TURN or len(command.who) < 2 or command.then:
        return {}
    shares: dict[str, list[Event]] = {id: [] for id in command.who}
    current = command.who[0]
    for event in events:
        named = (*targets_of(event), *reversed(subjects(event)))
        current = next((id for id in named if id in shares), current)
        shares[current].append(event)
    return shares


def _is_the_lines_own(event: Event) -> bool:
    """Who is up or down once a correction has run its course is told among the changes."""
    return event["type"] != "character.seen" or "place" in event


def _without_consequences(events: Sequence[Event]) -> list[Event]:
    """A correction's own events. What it carries is told entry by entry."""
    target = next(filter(corrects, events))["target"]
    own = (one for one in events if "carried" not in one and one["type"] != "entry.doubted")
    return [one for one in own if one.get("place", target) == target and _is_the_lines_own(one)]


def recall(view: View, entry: Entry) -> str:
    """An entry that was not typed just now, on one line."""
    struck = Message("events.voided") if entry.voided else None
    told = in_brief(view, entry.events if entry.voided else entry.standing)
    line = Joined([f"#{entry.number}", secrecy_in_part(view, entry.events), struck, told], " ")
    return render(line, view.lang)


def _with_results(view: View, events: Sequence[Event], changed: list[Change]) -> list[Text]:
    """Each event, then the changes. One that a single event accounts for goes beside it."""
    moved = [(who_of(event), _what_moves(event)) for event in events]
    left: dict[object, Change] = {(change.who, change.key): change for change in changed}
    told: list[Text] = []
    for event, what in zip(events, moved, strict=True):
        line = narrate(view, event)
        change = left.pop(what, None) if line and moved.count(what) == 1 else None
        if change and "by" in event and (change.before or "item" not in event):
            line = Message("events.result", line=line, before=change.before, after=change.after)
        told += [line] if line else []
    return [*told, *show_changes(view, left.values())]


def _what_moves(event: Event) -> str | None:
    if event["type"] == "character.seen":
        return "state"
    moved = (key for key in ("pool", "item", "counter") if key in event)
    return next((str(keys_of(event)[key]) for key in moved), None)


def _struck(view: View, events: Sequence[Event], struck: list[Event]) -> list[Text]:
    marker = next(filter(corrects, events))
    key = "events.struck" if marker["type"] == "entry.voided" else "events.replaced"
    line = in_brief(view, _without_consequences(struck) if is_correction(struck) else struck)
    return [Message(key, line=line)] if line else []


def _fight_changes(view: View, before: State, after: State) -> list[Text]:
    if before.combat == after.combat:
        return []
    active = turns.active(after, view.system)
    order = [f"{one.name} {value}" for one, value in turns.order(after, view.system)]
    if after.combat is None:
        return [Message("events.no-fight")]
    turn = active and Message("events.turn.began", name=active.name)
    return [Joined([Message("events.round.began", round=after.combat.round), turn, *order])]


def _consequences(view: View, found: Consequences) -> list[Text]:
    lines: list[Text] = []
    groups = {"falls": found.fallen, "reworked": found.reworked, "returns": found.restored}
    for name, entries in groups.items():
        for entry in entries[:_LISTED]:
            moved = found.moved[entry.number]
            is_whole = name == "reworked" or any(one["type"] == "line.typed" for one in moved)
            key = f"events.{name}" if is_whole else f"events.{name}-in-part"
            if what := in_brief(view, moved):
                lines.append(Message(key, entry=entry.number, line=what))
        if len(entries) > _LISTED:
            lines.append(Message("events.and-more", count=len(entries) - _LISTED))
    lines += filter(None, (_drift(view, drift) for drift in found.drifts))
    if len(found.drifts) == MAX_DRIFTS:
        lines.append(Message("events.maybe-more"))
    if found.drifts:
        lines.append(Message("events.to-settle", entry=found.drifts[0].entry))
    return lines


def _drift(view: View, drift: Drift) -> Text | None:
    kind = "roll" if drift.has_roll and not isinstance(drift.refusal, Breach) else "entry"
    if isinstance(drift.refusal, Misfit):
        return Message("events.other-dice", entry=drift.entry)
    if drift.refusal:
        return Message(f"events.{kind}-refused", entry=drift.entry, why=drift.refusal.cause)
    if gained := in_brief(view, drift.gained):
        return Message(f"events.{kind}-would-give", entry=drift.entry, line=gained)
    lost = in_brief(view, drift.lost)
    return Message("events.would-not-give", entry=drift.entry, line=lost) if lost else None
