"""The timeline: where the story went, whom it met, and what became of its quests."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from journal.events import Event, is_a, page_of, text_of
from journal.events.world import PROMISE, QUESTS, QuestClosed
from journal.messages import say
from journal.table.history import Entry
from journal.table.state import Session
from journal.view import View
from projections.badges import secret_badge
from projections.parts import Part, Parts
from projections.recap import in_date_order
from projections.site.addresses import BETWEEN, session_of, step_page
from projections.site.survey import Survey
from projections.world import Subject, atlas_of
from projections.writing.prose import as_plain

_KINDS = {
    "scene.began": "scene",
    "combat.started": "fight",
    "page.created": "new",
    "page.revealed": "new",
    "page.visited": "place",
    "quest.advanced": "step",
    "quest.closed": "closed",
    "quest.reopened": "reopened",
}


class Moment(NamedTuple):
    entry: int
    kind: str  # one of the above, `met`, or the state in which a quest was closed
    about: str | None  # the id of a page or a character
    text: str
    secret: bool


class Line(NamedTuple):
    entry: int
    address: str
    label: str
    subject: Subject | None
    text: str
    secret: bool


class Period(NamedTuple):
    session: Session | None  # None between two sessions
    lines: list[Line]


def moments_in(part: Part) -> dict[int, list[Moment]]:
    """By session. Preparation has not happened."""
    found: dict[int, list[Moment]] = {}
    for entry in part.entries():
        told = [event for event in entry.standing if event["type"] in _KINDS]
        if told and not any(event["type"] == "line.prepared" for event in entry.standing):
            moments = (_moment(part.view, entry, event) for event in told)
            found.setdefault(session_of(part.view, entry.session), []).extend(moments)
    return found


def chronicle(parts: Parts, survey: Survey) -> list[Period]:
    view = parts.view
    during: dict[int, list[Moment]] = defaultdict(list)
    after: dict[int, list[Moment]] = defaultdict(list)  # each session, and BETWEEN for the first
    for part in parts:
        for session, moments in part.result(moments_in).items():
            previous = part.session.number if part.session else BETWEEN
            (during[session] if session else after[previous]).extend(moments)
    for session, moment in _meetings(view, survey):
        during[session].append(moment)
    periods = [_period(view, None, after[BETWEEN])]
    for one in in_date_order(view):
        periods += _period(view, one, during[one.number]), _period(view, None, after[one.number])
    return [one for one in periods if one.session or one.lines]


def _moment(view: View, entry: Entry, event: Event) -> Moment:
    kind = event["state"] if is_a(event, QuestClosed) else _KINDS[event["type"]]
    text = as_plain(view, text_of(event)) if text_of(event) else ""
    return Moment(entry.number, kind, page_of(event), text, bool(secret_badge(view, entry)))


def _meetings(view: View, survey: Survey) -> Iterator[tuple[int, Moment]]:
    """Each NPC's first appearance, but for the extras, who have no words and come only once."""
    for one in atlas_of(view).characters():
        sessions = survey.appearances[one.id]
        is_notable = len(sessions) > 1 or survey.sayings[one.id] or _is_described(view, one)
        if one.kind == "npc" and sessions and is_notable:
            session = min(sessions, key=lambda number: (view.session(number).date, number))
            yield session, Moment(sessions[session], "met", one.id, "", one.secret)


def _is_described(view: View, subject: Subject) -> bool:
    return bool(atlas_of(view).description(subject.id))


def _period(view: View, session: Session | None, moments: list[Moment]) -> Period:
    """Between sessions, only quests: the rest is the GM setting the stage."""
    number = session.number if session else BETWEEN
    lines: list[Line] = []
    for entry, kind, about, text, secret in sorted(moments, key=lambda one: one.entry):
        subject = atlas_of(view).get(about)
        is_quest = subject and subject.kind in QUESTS
        if is_quest or (session and (subject or not about)):
            label = say(view.lang, f"site.moment.{_label_key(kind, subject)}")
            line = Line(entry, step_page(number, entry), label, subject, text, secret)
            if not (lines and _repeats(line, lines[-1])):
                lines.append(line)
    return Period(session, lines)


def _label_key(kind: str, subject: Subject | None) -> str:
    if subject and subject.is_page and kind == "new":
        return subject.kind
    is_settled = subject and subject.kind == PROMISE and kind in ("done", "failed")
    return f"promise.{kind}" if is_settled else kind


def _repeats(line: Line, previous: Line) -> bool:
    """As when a place is revealed, and then entered."""
    is_bare = line.subject is not None and not line.text
    return is_bare and previous._replace(entry=line.entry, address=line.address) == line
