"""A session step by step. A step holds only what it changes on the board, so size is linear."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple, cast

from journal.events import (
    Event,
    corrects,
    entry_named_by,
    is_overruling,
    keys_of,
    page_of,
    subjects,
    text_of,
)
from journal.messages import Message, Text
from journal.table import turns
from journal.table.album import Picture
from journal.table.history import Entry
from journal.table.state import Character, Session, State
from journal.view import View
from projections.annals import annals_of
from projections.badges import badges
from projections.changes import changed_by
from projections.mishaps import attempt, placeholder, rehearsed
from projections.narration import in_brief, narrate
from projections.site import board
from projections.site.addresses import BETWEEN
from projections.site.board import Card, Fight, Throw
from projections.site.consulting import Consulted
from projections.wordings import worded_once

_MARKDOWN = ("note.written", "session.summarised")
_CONTESTS = ("dispute.raised", "ruling.given", "entry.fixed")
_BEATS = (
    *("session.started", "session.ended", "combat.started", "combat.ended"),
    *("round.began", "turn.began"),
)
_STYLES = {"scene.began": "scene", "quote.said": "quote", **dict.fromkeys(_BEATS, "beat")}


class Line(NamedTuple):
    style: str  # prose (Markdown), scene, quote, beat, roll, was, now or plain
    text: Text
    throw: Throw | None = None


class Step(NamedTuple):
    number: int
    lines: list[Line]
    changes: list[Text]
    marks: list[Text]  # its badges, under the name that templates know
    voided: bool
    audited: bool
    refers: set[int]  # the other entries that its lines and badges speak of
    page: str | None  # the id of the page that it is about
    picture: Picture | None


class Delta(NamedTuple):
    cards: dict[str, Card | None]  # None for whoever leaves the board
    fight_changed: bool
    fight: Fight | None
    active: str | None


class Board:
    """Follows a session's states, and remembers what is on show."""

    def __init__(self, view: View, session: Session | None) -> None:
        self._view = view
        self._session = session.number if session else BETWEEN
        self._named = dict.fromkeys(session.present if session else ())  # others come on as named
        self._shown = Delta({}, False, None, None)
        self._worded: dict[str, tuple[Character, Consulted, Card]] = {}

    def follow(self, entry: Entry) -> Delta:
        state, was = entry.after, self._shown
        # An import has no board, and a note added weeks later must not bring that day's wounds.
        if self._session not in (entry.before.session, state.session):
            return self.unchanged()
        self._named |= dict.fromkeys(id for event in entry.standing for id in subjects(event))
        cards, fight = self._cards(state), board.fight(self._view, state)
        active = turns.active(state, self._view.system) if fight else None
        self._shown = Delta(cards, fight != was.fight, fight, active.id if active else None)
        moved = (id for id in was.cards | cards if cards.get(id) != was.cards.get(id))
        return self._shown._replace(cards={id: cards.get(id) for id in moved})

    def unchanged(self) -> Delta:
        return self._shown._replace(cards={}, fight_changed=False)

    def whole(self) -> Delta:
        return self._shown

    def _cards(self, state: State) -> dict[str, Card | None]:
        cast = filter(None, map(state.find, self._named))
        shown = (one for one in cast if one.sheet is not None and not one.retired)
        return {one.id: self._card(state, one) for one in shown}

    def _card(self, state: State, character: Character) -> Card:
        """Wording a sheet is slow, and only the remarks can change while the character does not."""
        worded_for, consulted, card = self._worded.get(character.id, (None, None, None))
        if card and consulted and worded_for is character and consulted.agrees_with(state):
            return card
        consulted = Consulted(state)
        if card and worded_for is character:
            card = card._replace(remarks=board.remarks(self._view, consulted, character))
        else:
            card = board.card(self._view, consulted, character)
        self._worded[character.id] = character, consulted, card
        return card


def replay(view: View, entries: Iterable[Entry], shown: Board) -> Iterator[tuple[Step, Delta]]:
    """The corrected story. An entry that tells nothing is no step."""
    for entry in entries:
        if step := attempt(entry.number, partial(_step, view, entry), partial(_unshown, entry)):
            yield step, attempt(entry.number, partial(shown.follow, entry), shown.unchanged)


def _step(view: View, entry: Entry) -> Step | None:
    # An overruling is among the step's badges already.
    told = [event for event in shown_events(entry) if not is_overruling(event)]
    throws = iter(board.throws(view, told))
    lines = [line for event in told for line in _lines(view, entry, event, throws)]
    if entry.fixed_by and not entry.voided:
        lines += _aside(view, "was", "events.replaced", entry.events)
    changed = changed_by(view, entry)
    if not (lines or changed):
        return None
    named = (*map(entry_named_by, told), entry.fixed_by, entry.voided_by, entry.doubted_by)
    is_illustrated = any(event["type"] == "picture.added" for event in told)
    step = Step(
        entry.number,
        lines,
        changed,
        badges(view, entry),
        entry.voided,
        is_audited(view, entry),
        set(filter(None, named)),
        next(filter(None, map(page_of, told)), None),
        view.album.at(entry.number) if is_illustrated else None,
    )
    return rehearsed(step, view.lang)


def _unshown(entry: Entry) -> Step:
    lines = [Line("plain", placeholder())]
    return Step(entry.number, lines, [], [], entry.voided, False, set(), None, None)


def shown_events(entry: Entry) -> list[Event]:
    """What stands; or what was recorded, to be struck through."""
    return entry.events if entry.voided else entry.standing


@worded_once
def is_audited(view: View, entry: Entry) -> bool:
    """Rolls are, and whatever was disputed or fixed."""
    remarks = annals_of(view).about(entry.number)
    contested = any(event["type"] in _CONTESTS for event in remarks)
    return contested or any("roll" in event for event in shown_events(entry))


def told_apart(view: View, event: Event) -> tuple[Text | None, str]:
    """What an event says in plain words, and the Markdown that follows."""
    kind = event["type"]
    if kind in _MARKDOWN:
        return None, text_of(event)
    key = "text" if kind.startswith("quest.") else "description"
    if key not in event:
        return narrate(view, event), ""
    keys = dict(keys_of(event))
    markdown = str(keys.pop(key) or "")
    return narrate(view, cast(Event, keys)), markdown


def _lines(view: View, entry: Entry, event: Event, throws: Iterator[Throw]) -> Iterator[Line]:
    kind, throw = event["type"], next(throws) if "roll" in event else None
    text, markdown = (text_of(event), "") if kind == "scene.began" else told_apart(view, event)
    if text:
        yield Line("roll" if throw else _STYLES.get(kind, "plain"), text, throw)
        if corrects(event):
            yield from _before_and_after(view, entry, event["target"], kind == "entry.fixed")
    if markdown:
        yield Line("prose", markdown)


def _before_and_after(view: View, correction: Entry, target: int, is_fix: bool) -> list[Line]:
    """What the target said just before this correction, and what a fix made it say."""
    annals = annals_of(view)
    fixes = (one["entry"] for one in annals.about(target) if one["type"] == "entry.fixed")
    earlier = [one for one in fixes if one < correction.number and annals.stands(one)]
    source = annals.entry(max(earlier, default=target))
    place = target if earlier else None
    was = [one for one in source.events if one.get("place") == place] if source else []
    now = [one for one in correction.events if one.get("place") == target]
    before = _aside(view, "was", "events.replaced" if is_fix else "events.struck", was)
    return before + _aside(view, "now", "site.now", now)


def _aside(view: View, style: str, key: str, events: Iterable[Event]) -> list[Line]:
    line = in_brief(view, (one for one in events if "lasting" not in one))
    return [Line(style, Message(key, line=line))] if line else []
