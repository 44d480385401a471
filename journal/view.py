"""A campaign as one audience may read it. Every projection starts from here."""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from journal.errors import Refusal
from journal.events import Event, each, line_last, main_roll
from journal.events.characters import CharacterCreated
from journal.events.world import PageCreated
from journal.messages import Message, Text
from journal.table import effects, names, turns
from journal.table.album import Album
from journal.table.history import Entry, History
from journal.table.state import PARTY, Character, Session, State
from journal.table.system import RuleSystem

Asked = ParamSpec("Asked")
Answer = TypeVar("Answer")
QUESTIONS: dict[str, Callable[..., object]] = {}


class About(NamedTuple):
    id: str
    title: str
    system: str
    lang: str


class View:
    """Fixed at the entry that was latest when it was taken; later writes do not disturb it."""

    def __init__(
        self, about: About, system: RuleSystem, history: History, head: int, state: State | None
    ) -> None:
        self.about = about
        self.lang = about.lang
        self.history = history
        self.system = system
        self.audience = history.audience
        self.head = head
        if state:
            self.now = state

    @cached_property
    def now(self) -> State:
        return self.history.state(self.head, self.head)

    @cached_property
    def album(self) -> Album:
        return Album(self.history, self.now, self.head)

    @property
    def source(self) -> "View":
        """What to keep a cache under: itself, unless it only watches the reading of another."""
        return self

    def answer(self, question: str, *about: Hashable) -> object:
        return QUESTIONS[question](self, *about)

    @property
    def speaker(self) -> str | None:
        """In a PC's own view, their id: it is their player who types."""
        own = self.now.characters.get(self.audience.name)
        return own.id if own and own.kind == "pc" else None

    def state(self, at: int | None = None, *, corrected: bool = False) -> State:
        """Just after an entry, as the table then knew it or with later corrections too."""
        if at is None:
            return self.now
        if not 0 <= at <= self.head:
            raise Refusal("table.unknown-entry", entry=at, last=self.now.entry)
        return self.history.state(at, self.head if corrected else at)

    def name(self, id: str | None) -> Text:
        """Today's name, so that a `rename` shows everywhere. No id means the GM."""
        if id is None or id == PARTY:
            return Message(f"table.word.{id or 'gm'}")
        character = self.now.find(id) or self._voided_cast.get(id)
        return character.name if character else Message("table.word.someone")

    def page_name(self, id: str | None) -> Text:
        """As `name`. A page may have been merged into a character."""
        page = self.now.bearer(id)
        return page.name if page else self._voided_pages.get(id or "") or Message("world.something")

    def character(self, word: str) -> Character:
        return names.resolve(self.now, word)

    def session(self, number: int | None = None) -> Session:
        """The latest, by default."""
        session = self.now.latest_session() if number is None else self.now.sessions.get(number)
        if session is None:
            key = "table.no-session" if number is None else "table.unknown-session"
            raise Refusal(key, number=number)
        return session

    def entry(self, number: int) -> Entry:
        """A secret entry is refused in the same words as one that does not exist."""
        found = self.history.entries(number, number, self.head) if 0 < number <= self.head else ()
        for entry in found:
            return entry
        raise Refusal("table.unknown-entry", entry=number, last=self.now.entry)

    def entries(
        self, session: Session | None = None, *, first: int = 1, as_played: bool = False
    ) -> Iterator[Entry]:
        """In the order recorded, with corrected states, or with those that the table knew."""
        first, last = (session.first, session.last) if session else (first, self.head)
        walk = self.history.as_played if as_played else self.history.entries
        entries = (one for one in walk(first, last, self.head) if not one.taken_back)
        return (one for one in entries if session is None or one.session == session.number)

    def played_at(self, entry: Entry) -> str:
        """Its time, or nothing in an imported session that has no date of its own."""
        session = self.now.sessions.get(entry.session or 0)
        return "" if session and not session.date else entry.time

    def events_of(self, *types: str, first: int = 1) -> Iterator[Event]:
        """By index, so without reading the rest. As recorded, voided or not."""
        return self.history.events_of(types, first, self.head)

    def status(self, state: State | None = None) -> dict[str, Any]:
        """The JSON of `journal status`."""
        state = state or self.now
        everyone = {self.plain_name(one): self.describe(state, one) for one in state.cast()}
        active = turns.active(state, self.system)
        combat = state.combat and {
            "round": state.combat.round,
            "active": active and self.plain_name(active),
            "order": [
                {"name": self.plain_name(fighter), "initiative": initiative}
                for fighter, initiative in turns.order(state, self.system)
            ],
        }
        party = {"items": state.party.items, "counters": state.party.counters}
        where = {"entry": state.entry, "session": state.session}
        own = self.system.describe_table(state)
        return where | {"characters": everyone, "combat": combat, "party": party, **own}

    def describe(self, state: State, character: Character) -> dict[str, object]:
        keys: dict[str, object] = {"kind": character.kind, "state": self.system.state_of(character)}
        if character.sheet is not None:
            keys = {**self.system.describe(state, character), **keys} | {"sheet": character.sheet}
            keys["in_play"] = effects.in_play(state, character, self.system.lowest_trait)
        keys["effects"] = [effect["name"] for effect in effects.effects_on(state, character)]
        if self.audience.is_gm:
            keys |= {"hidden": character.hidden, "alias": character.alias}
            keys |= {"prepared": True} if character.prepared else {}
        said = {"gender": character.gender, "player": character.player, "aka": list(character.aka)}
        keys |= {key: value for key, value in said.items() if value}
        belongings = {"items": character.items, "counters": character.counters}
        return keys | belongings | {"description": character.description}

    def plain_name(self, character: Character) -> str:
        today = self.now.characters.get(character.id)
        return (today or character).name

    @cached_property
    def _voided_cast(self) -> dict[str, Character]:
        """Whoever a struck entry may name. A struck `reveal` names nobody: it was taken back."""
        events = each(CharacterCreated, self.events_of("character.created"))
        return {one["who"]: Character(one["who"], one["name"], one["kind"]) for one in events}

    @cached_property
    def _voided_pages(self) -> dict[str, str]:
        events = each(PageCreated, self.events_of("page.created"))
        return {one["page"]: one["name"] for one in events}


def question(
    ask: Callable[Concatenate[View, Asked], Answer],
) -> Callable[Concatenate[View, Asked], Answer]:
    """For a function that reads much to answer little, such as whom a word names.

    A kept page then depends on its answer alone. Arguments are positional, and plain values.
    """
    name = f"{ask.__module__}.{ask.__name__}"
    QUESTIONS[name] = ask

    @wraps(ask)
    def asked(view: View, /, *about: Asked.args, **_: Asked.kwargs) -> Answer:
        return cast(Answer, view.answer(name, *about))

    return asked


def entry_json(entry: Entry) -> dict[str, Any]:
    """One line of `journal log --json`."""
    return {
        "entry": entry.number,
        "session": entry.session,
        "time": entry.time,
        "events": line_last(entry.events),
        "roll": main_roll(entry.events),
        "voided": entry.voided,
        "fixed_by": entry.fixed_by,
        "doubted_by": entry.doubted_by,
    }
