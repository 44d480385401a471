"""What is flagged on an entry wherever it is listed: joined, secret, overruled, voided, fixed."""

from collections.abc import Iterable

from journal.events import GM, PLAYERS, Event, is_overruling
from journal.messages import Message, Text
from journal.table.history import Entry
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.veils import Veil, is_veiled
from journal.view import View
from projections.narration import SILENT
from projections.wordings import worded_once


def told_events(entry: Entry) -> list[Event]:
    """As fixed, if it was; otherwise as recorded, whether or not it stands."""
    return entry.standing if entry.fixed_by and not entry.voided else entry.events


@worded_once
def badges(view: View, entry: Entry) -> list[Text]:
    overruled = (
        Message("reading.overruled") if any(map(is_overruling, told_events(entry))) else None
    )
    origin = joined_badge(entry), secret_badge(view, entry)
    found = (*origin, overruled, correction_badge(entry), doubt_badge(entry))
    return list(filter(None, found))


def secrecy(view: View, events: Iterable[Event]) -> Text | None:
    """The badge of an entry that players do not see."""
    players, events = Audience(PLAYERS, view.now), list(events)
    own = [event for event in events if "lasting" not in event and event["audience"] != GM]
    if any(players.sees(event) or view.audience.knows_all_see(event) for event in own):
        return None
    veil = next((Veil(one["veils"], one.get("to", ())) for one in own if "veils" in one), None)
    if veil and own[0]["entry"] not in view.now.hidden:
        told = [*veil.to, *sorted(veil.readers(view.now) - {PLAYERS, *veil.to})]
        if told:
            return Message("events.secret-to", names=[view.name(id) for id in told])
    if any(event["type"] == "line.prepared" for event in events):
        return Message("events.prepared")
    return Message("events.secret") if own else None


def secrecy_in_part(view: View, events: Iterable[Event]) -> Text | None:
    """For the GM, whom one open event must not lead to think that players see the whole entry."""
    players, events = Audience(PLAYERS, view.now), list(events)
    veiled = (one for one in events if is_veiled(one) and one["type"] not in SILENT)
    is_part = view.audience.is_gm and not all(map(players.sees, veiled))
    return secrecy(view, events) or (Message("events.partly-secret") if is_part else None)


def secret_badge(view: View, entry: Entry) -> Text | None:
    """Anyone but the GM is told that an entry is secret, but not who else was let in."""
    badge = secrecy_in_part(view, entry.events)
    return badge if view.audience.is_gm else badge and Message("events.secret")


def joined_badge(entry: Entry) -> Text | None:
    return Message("join.badge") if "joined" in entry.events[0] else None


def doubt_badge(entry: Entry) -> Text | None:
    return Message("reading.doubted-by", entry=entry.doubted_by) if entry.doubted_by else None


def correction_badge(entry: Entry) -> Text | None:
    if entry.voided_by:
        return Message("reading.voided-by", entry=entry.voided_by)
    if entry.voided:
        return Message("reading.fell")
    return Message("reading.fixed-by", entry=entry.fixed_by) if entry.fixed_by else None
