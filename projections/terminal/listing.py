"""Entries as `log`, `search` and `replay` word them."""

from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import NamedTuple, cast

from journal.events import Event, each, first, is_correction, is_overruling, keys_of, page_of
from journal.events.combat import ActionTaken, TurnBegan
from journal.messages import Joined, Message, Text
from journal.table import turns
from journal.table.history import Entry
from journal.table.links import unlinked
from journal.table.state import Session, State
from journal.view import View
from projections.badges import (
    badges,
    correction_badge,
    doubt_badge,
    joined_badge,
    secret_badge,
    told_events,
)
from projections.changes import changes, show_changes
from projections.mishaps import attempt, placeholder, rehearsed
from projections.narration import in_brief

_LONGEST = 160  # letters of a page's text


class Listed(NamedTuple):
    opening: Text | None  # a session that a struck line opened in passing, and that outlives it
    badges: list[Text]
    struck: Text | None  # what was recorded and no longer stands
    standing: Text | None


class Step(NamedTuple):
    heading: Text | None  # a round, or a turn that no `next` announced
    opens: bool  # a session, a scene, a fight or a turn
    told: Text
    changed: list[Text]


def listed(view: View, entry: Entry) -> Listed:
    return attempt(
        entry.number,
        lambda: rehearsed(_listed(view, entry), view.lang),
        lambda: Listed(None, [placeholder()], None, None),
    )


def step(view: View, entry: Entry) -> Step:
    return attempt(
        entry.number,
        lambda: rehearsed(_step(view, entry), view.lang),
        lambda: Step(None, False, placeholder(), []),
    )


def _listed(view: View, entry: Entry) -> Listed:
    """With only a part fallen, such as the bleeding under a `next`, only that part is struck."""
    flags, told = badges(view, entry), told_events(entry)

    def tell(events: Iterable[Event]) -> Text:
        kept = (one for one in events if not (is_overruling(one) and one in told))
        return in_brief(view, map(_abridged, kept))

    if is_correction(entry.events) and not entry.voided:
        return Listed(None, flags, None, tell(entry.events) or _recorded())
    struck = tell(event for event in entry.events if event not in entry.standing)
    if not struck:
        return Listed(None, flags, None, tell(entry.standing) or _recorded())
    opening = tell(event for event in entry.standing if "lasting" in event)
    standing = tell(event for event in entry.standing if "lasting" not in event)
    return Listed(opening, flags, struck, standing)


def _step(view: View, entry: Entry) -> Step:
    """Takes an entry as played: a later correction is only foretold, by a badge."""
    before, after, events = entry.before, entry.after, entry.events
    changed = show_changes(view, changes(view, before, after, events))
    if (order := _order(view, after)) and _standings(view, before) != _standings(view, after):
        changed.append(Message("reading.order", order=order))
    overruled = Message("reading.overruled") if any(map(is_overruling, events)) else None
    words = in_brief(view, [_abridged(event) for event in events if not is_overruling(event)])
    told = [joined_badge(entry), secret_badge(view, entry), overruled, words or _recorded()]
    return Step(
        Joined(_first_turn(view, entry)),
        not is_correction(events) and any(map(_opens, events)),
        Joined([*told, correction_badge(entry), doubt_badge(entry)], " "),
        changed,
    )


def session_heading(session: Session) -> Text:
    details = Joined([session.date, session.title])
    return Message("events.session.started", number=session.number, details=details)


def opens_session(entry: Entry) -> bool:
    return any(event["type"] == "session.started" for event in told_events(entry))


def _abridged(event: Event) -> Event:
    """A page may be a whole note of a vault: a listing has its opening, and `about` the rest."""
    key = "text" if event["type"] == "page.imported" else "description"
    text = str(keys_of(event).get(key, ""))
    if page_of(event) is None or "\n" not in text:
        return event
    lines = (line.removeprefix("- ") for line in text.split("\n"))
    prose = next((line for line in lines if line.strip("-") and line[0] not in "#>|` "), "")
    opening = shorten(unlinked(prose), _LONGEST, placeholder="")
    return cast(Event, {**event, key: f"{opening} …".lstrip()})


def _recorded() -> Text:
    return Message("events.recorded")


def _opens(event: Event) -> bool:
    return event["type"] in ("session.started", "scene.began", "combat.started", "round.began")


def _first_turn(view: View, entry: Entry) -> Iterator[Text]:
    own = [event for event in entry.events if "place" not in event]
    began = list(each(TurnBegan, own))
    if entry.after.combat and began and first(ActionTaken, own):
        yield Message("events.round.began", round=entry.after.combat.round)
        yield Message("events.turn.began", name=view.name(began[-1]["who"]))


def _standings(view: View, state: State) -> list[str]:
    return [one.id for one, _ in turns.order(state, view.system)]


def _order(view: View, state: State) -> Text | None:
    order = turns.order(state, view.system)
    places = [Message("reading.place", name=view.name(one.id), value=n) for one, n in order]
    return Joined(places, ", ") if len(places) > 1 else None
