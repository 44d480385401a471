"""An entry of the other copy, written here as it was recorded there: nothing is judged again."""

from collections.abc import Iterator, Set
from itertools import count
from typing import cast

from journal.errors import Refusal
from journal.events import Event, has_roll, is_a, keys_of, page_of, pages_of, subjects, who_of
from journal.events.record import LineRemarked
from journal.events.story import SessionEnded
from journal.events.world import PLAIN
from journal.language.line import as_word
from journal.messages import Message
from journal.table.corrections.story import own_events
from journal.table.evolve import evolve
from journal.table.history import Entry
from journal.table.scribe import Scribe
from journal.table.secrecy.veils import Veil, is_public
from journal.table.secrecy.witness import witness
from journal.table.sessions import reveal_seed
from journal.table.state import Character, Page, State
from journal.table.world.knowledge import as_known

# Seeds are each copy's own, keys are added afresh, and who falls depends on both copies' wounds.
NOT_CARRIED = ("seed.", "key.", "character.seen")
_NAMINGS = ("character.created", "character.renamed", "character.revealed", "character.merged")
_PAGE_NAMINGS = ("page.created", "page.renamed", "page.revealed", "page.nicknamed", "page.masked")


def restate(scribe: Scribe, events: list[Event], opened: Set[int]) -> None:
    """`events` are renumbered. `opened` are the secret entries that only this copy revealed."""
    events = [_still_veiled(event, opened) for event in _standing(scribe, events)]
    scribe.session = events[0]["session"]
    if "veils" in events[0]:
        scribe.veil = Veil.of(events[0])
    absorbs = any(event["type"] == "character.merged" for event in events)
    for event in events:
        _require_tellable(scribe.state, event)
        if is_a(event, SessionEnded) and event["number"] != scribe.state.session:
            if text := event.get("text"):
                scribe.emit(LineRemarked, text=text)
            continue
        if not _is_news_of_a_page(scribe, event):
            continue
        if event["type"] in (*_NAMINGS, *_PAGE_NAMINGS):
            event = _with_free_names(scribe, event, absorbs)
        scribe.events.append(event)
        evolve(scribe.state, event, scribe.system)
        if event["type"] == "session.ended":
            reveal_seed(scribe)
    if scribe.session and scribe.session not in scribe.state.sessions:
        raise Refusal("join.nobody")
    witness(scribe)


def unproven(event: Event, thrown_there: Set[str]) -> Event:
    """Only the other copy's chain shows that its dice followed from their seed."""
    if has_roll(event) and str(event["roll"].get("proof")) in thrown_there:
        roll = {key: value for key, value in event["roll"].items() if key != "proof"}
        return cast(Event, {**event, "roll": roll | {"origin": "imported"}})
    return event


def _standing(scribe: Scribe, events: list[Event]) -> list[Event]:
    """A part may fall alone, as the bleeding under a `next` does."""
    past, head = scribe.world.past, scribe.entry - 1
    causes = {cause for event in events for cause in event.get("because", ())}
    fallen = {cause for cause in causes if _fell(next(past.entries(cause, cause, head)))}
    for cause in fallen.intersection(next(iter(own_events(events)), events[0]).get("because", ())):
        raise Refusal("join.rests-on-voided", entry=cause)
    return [event for event in events if fallen.isdisjoint(event.get("because", ()))]


def _fell(entry: Entry) -> bool:
    """A fight may outlive the voided line that began it."""
    return entry.voided and not own_events(entry.standing)


def _still_veiled(event: Event, opened: Set[int]) -> Event:
    if opened.isdisjoint(event.get("veils", ())):
        return event
    veils = [entry for entry in event["veils"] if entry not in opened]
    return {**event, "veils": veils or [event["entry"]]}


def _require_tellable(state: State, event: Event) -> None:
    kind, keys = event["type"], keys_of(event)
    named = [] if kind == "character.created" else [*subjects(event)]
    named += [str(keys["into"])] if "into" in keys else []
    cast_of = list(map(state.find, named))
    if not all(map(state.bearer, [*named, *(() if kind == "page.created" else pages_of(event))])):
        raise Refusal("join.nobody")
    about = [*event.get("because", ()), keys.get("target") if kind != "task.advanced" else None]
    is_hidden = any(one and one.hidden for one in cast_of) and kind != "character.revealed"
    if is_public(event) and is_hidden:
        raise Refusal("join.hidden-here")
    if is_public(event) and kind != "entry.revealed" and any(one in state.hidden for one in about):
        raise Refusal("join.hidden-here")


def _is_news_of_a_page(scribe: Scribe, event: Event) -> bool:
    """False for a page that both copies brought on. Refuses to tell of one that is secret here."""
    pages = filter(None, map(scribe.state.find_page, pages_of(event) if is_public(event) else ()))
    met = [page_of(one) for one in scribe.events if one["type"] in _PAGE_NAMINGS and is_public(one)]
    unknown = [one for one in pages if one.id not in met and as_known(scribe, one) is None]
    if event["type"] == "page.revealed":
        return bool(unknown)
    if unknown:
        raise Refusal("join.hidden-here")
    return True


def _with_free_names(scribe: Scribe, event: Event, absorbs: bool) -> Event:
    """A sheet may take the name of an imported speaker, whom it then absorbs."""
    state, keys = scribe.state, dict(keys_of(event))
    owner = state.bearer(who_of(event) or page_of(event))

    def is_free(name: str) -> bool:
        bearer = _namesake(state, name, event)
        if bearer is None or (absorbs and bearer.kind == "speaker"):
            return True
        return owner is not None and bearer.id == owner.id

    for key in filter(keys.__contains__, ("name", "was")):
        old = str(keys[key])
        name = next(filter(is_free, _variants(old)))
        bearer = _namesake(state, name, event)
        if key == "name" and name != old and bearer is None:
            words = {"word": as_word(old), "new_word": as_word(name)}
            scribe.warnings.append(Message("join.renamed", name=old, new=name, **words))
        if key == "name" or bearer:
            keys[key] = name
    return cast(Event, keys)


def _namesake(state: State, name: str, event: Event) -> Character | Page | None:
    """A character and a plain page may share a name."""
    character, page = state.named(name), state.page_named(name)
    if "page" not in event:
        return character or (page if page and page.kind != PLAIN else None)
    own = state.find_page(page_of(event))
    is_plain = (own.kind if own else keys_of(event).get("kind")) == PLAIN
    return page or (None if is_plain else character)


def _variants(name: str) -> Iterator[str]:
    yield from (name, f"{name}-bis")
    yield from (f"{name}-bis{rank}" for rank in count(2))
