"""decide(state, command) -> events. Nothing is stored here; the clock and entropy are arguments."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from journal.events import GM, PLAYERS, Event, harm_of, keys_of, text_of
from journal.events.record import KeyUsed
from journal.messages import Message
from journal.table.command import Command
from journal.table.corrections.report import Consequences
from journal.table.evolve import track_entry
from journal.table.links import dead_links
from journal.table.scribe import Scribe, World
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.secret_names import secret_names_in
from journal.table.secrecy.veils import cannot_be_hidden, is_public
from journal.table.secrecy.witness import witness
from journal.table.sessions import open_session, settle_seed
from journal.table.state import State

LONG_GAP = timedelta(hours=8)
_SECRECY = r"secr[eè]te?\b|(to|pour)="  # as in `note secret …`, which is public
_PREPARABLE = (
    "note.written",
    "quote.said",
    "scene.began",
    "character.created",
    "character.described",
    "page.created",
    "picture.added",
)


class Request(NamedTuple):
    command: Command
    line: str  # as typed
    author: str | None = None  # the character whose player typed it
    key: str | None = None


class Decision(NamedTuple):
    events: list[Event]
    state: State
    warnings: list[Message]
    consequences: Consequences | None = None


def decide(state: State, request: Request, world: World) -> Decision:
    scribe = Scribe(state, world, state.entry + 1)
    scribe.author = request.author
    world.language.perform(scribe, request.command)
    witness(scribe)
    _open_session_if_felt(scribe)
    settle_seed(scribe)
    _warn_of_gap(scribe, state)
    _warn_between_sessions(scribe)
    _warn_of_slips(scribe)
    if request.key is not None:
        scribe.emit(KeyUsed, audience=GM, key=request.key, lasting=True)
    return _conclude(scribe, scribe.sealed(request.line, request.command))


def compose(state: State, write: Callable[[Scribe], None], world: World) -> Decision:
    """An entry that nobody typed, such as an imported message."""
    scribe = Scribe(state, world, state.entry + 1)
    write(scribe)
    return _conclude(scribe, scribe.sealed(None))


def _conclude(scribe: Scribe, events: list[Event]) -> Decision:
    track_entry(scribe.state, events[0])
    return Decision(events, scribe.state, scribe.warnings, scribe.consequences)


def _open_session_if_felt(scribe: Scribe) -> None:
    """Secret rolls open no session, but one that wounds in plain sight shows that play is on."""
    if scribe.state.session is not None or scribe.veil is None or scribe.consequences:
        return
    if any(is_public(event) and harm_of(event) for event in scribe.events):
        open_session(scribe)


def _warn_between_sessions(scribe: Scribe) -> None:
    """After `session end`, the GM may be preparing while the recap has yet to be posted."""
    if scribe.session is not None or scribe.consequences:
        return
    latest = scribe.state.latest_session()
    told = (one for one in scribe.events if is_public(one) and keys_of(one).get("kind") != "pc")
    if latest and not latest.imported and any(one["type"] in _PREPARABLE for one in told):
        scribe.warn("table.after-the-session", session=latest.number, entry=scribe.entry)


def _warn_of_gap(scribe: Scribe, before: State) -> None:
    if before.session is None or before.session != scribe.state.session:
        return
    latest = before.sessions[before.session].time
    gap = datetime.fromisoformat(scribe.world.now) - datetime.fromisoformat(latest)
    if gap >= LONG_GAP:
        scribe.warn("table.long-gap", session=before.session, hours=gap // timedelta(hours=1))


def _warn_of_slips(scribe: Scribe) -> None:
    public = list(filter(Audience(PLAYERS, scribe.state).sees, scribe.events))
    for name in secret_names_in(public, scribe):
        key = "secret-name-in-session" if cannot_be_hidden(public) else "secret-name"
        scribe.warn(f"table.{key}", name=name, entry=scribe.entry)
    for name in dead_links(scribe.events, scribe.state):
        scribe.warn("table.dead-link", name=name)
    if any(re.match(_SECRECY, text) for text in map(text_of, public) if text):
        scribe.warn("table.secret-comes-first", entry=scribe.entry)
