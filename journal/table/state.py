"""What the standing events add up to. Notes and past rolls stay out, so that it stays small."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, cast

from journal.events import GM
from journal.events.characters import Sheet
from journal.events.world import PLACE
from journal.text import fold

# Raise it whenever an event folds differently or a field changes: older snapshots are ignored.
FOLD_VERSION = 9

PARTY = "party"
FIT = "fit"


class Character(NamedTuple):
    id: str
    name: str
    kind: str  # pc, npc, speaker (imported) or party
    description: str = ""
    hidden: bool = False
    alias: str | None = None  # what players call them, where it is not their name
    retired: bool = False
    merged_into: str | None = None
    sheet: Sheet | None = None  # None where this audience does not know it
    pools: Mapping[str, int] = {}
    items: Mapping[str, int] = {}
    counters: Mapping[str, int] = {}
    memory: Mapping[str, object] = {}  # the rule system's own: see `Slot`
    seen: str = FIT  # an NPC's condition, as the table last witnessed it
    secret_merge: int | None = None  # the entry that merged them, if that was secret
    edition: int = 1  # of the formulas that their sheet follows
    gender: str = ""  # m, f or n, for agreement in prose
    player: str = ""
    aka: Mapping[str, int] = {}  # their other names, each with the entry that gave it
    secret_aka: Sequence[int] = []  # those of these entries that were secret
    open_merge: int | None = None  # the entry that merged them in public, which a `hide` may take
    prepared: bool = False  # hidden only until a public line acts on them

    def score(self, trait: str) -> int:
        return cast(int, (self.sheet or {}).get(trait, 0))

    @property
    def sheet_audience(self) -> str:
        """For an event that shows the sheet: an NPC's is the GM's, a PC's as public as its line."""
        return GM if self.kind == "npc" else ""


class Page(NamedTuple):
    """A place, a faction, a quest or a plain note. It is secret if the players' state lacks it."""

    id: str
    name: str = ""  # empty while this audience knows something of it, but not the page itself
    kind: str = ""
    entries: Sequence[int] = []  # those that hold its texts and steps
    prepared: bool = False  # secret only until a public line acts on it
    state: str = ""  # of a quest
    aka: Mapping[str, int] = {}  # its other names, each with the entry that gave it
    merged_into: str = ""  # a page or a character
    merge: int = 0  # the entry that merged it
    secrets: Sequence[int] = []  # which of the entries in `aka` and `merge` were secret


class Session(NamedTuple):
    number: int
    first: int  # the entries from `first` to `last` hold all of the session's, and maybe others
    last: int
    time: str  # of its latest entry
    date: str  # empty for a sheet that was imported with no dates
    title: str = ""
    present: Sequence[str] = []
    absent: Sequence[str] = []
    imported: bool = False


class Combat(NamedTuple):
    entry: int
    round: int = 1
    initiative: Mapping[str, float] = {}  # in the order of joining
    turn: str | None = None  # None until the round's first turn has begun
    played: Sequence[str] = []  # who has had a turn this round
    actions: int = 0  # taken in this turn
    memory: Mapping[str, object] = {}


class Seed(NamedTuple):
    """The dice seed in use. Its value is not here, so that no state or snapshot holds it."""

    number: int = 0
    entry: int = 0
    live: bool = False
    phrases: Sequence[str] = []
    open_counts: Mapping[str, int] = {}
    secret_counts: Mapping[str, int] = {}
    interim: bool = False  # drawn between two sessions, for secret rolls alone


class State:
    """Folded in place, for speed. All that it holds is immutable, so `fork` is cheap."""

    def __init__(self) -> None:
        self.entry = 0
        self.session: int | None = None  # the open one
        self.sessions: dict[int, Session] = {}
        self.characters: dict[str, Character] = {}
        self.party = Character(PARTY, "", PARTY)
        self.combat: Combat | None = None
        self.seed = Seed()
        self.names: Mapping[str, str] = {}  # every name ever borne, folded, to an id
        self.concealed: Sequence[str] = []  # whose true name players do not know
        self.pages: Mapping[str, Page] = {}
        self.page_names: Mapping[str, str] = {}  # as `names`
        self.within: Mapping[str, Sequence[str]] = {}  # a character or page, the pages it is in
        self.families: Mapping[str, Sheet] = {}  # the sheet that all Gardes share
        self.settings: Mapping[str, str | int] = {}
        self.memory: Mapping[str, object] = {}
        self.revealed: Mapping[int, Sequence[str]] = {}  # entry, to whom (everyone if empty)
        self.untold: Mapping[str, Sequence[Sequence[int]]] = {}  # a PC, the veils of their secrets
        self.hidden: Mapping[int, int] = {}  # entry, the target of the `hide` that took it

    def fork(self) -> State:
        twin = State.__new__(State)
        vars(twin).update(vars(self))
        twin.sessions = self.sessions.copy()
        twin.characters = self.characters.copy()
        return twin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and vars(self) == vars(other)

    def find(self, id: str | None) -> Character | None:
        """The character that an id now stands for, if this audience knows of them."""
        character = self.party if id == PARTY else self.characters.get(id or "")
        if character and character.merged_into:
            return self.find(character.merged_into)
        return character

    def named(self, name: str) -> Character | None:
        return self.find(self.names.get(fold(name)))

    def bearer(self, id: str | None) -> Character | Page | None:
        """As `find`, for the id of a character or of a page."""
        page = self.pages.get(id or "")
        if page is None:
            return self.find(id)
        return self.bearer(page.merged_into) if page.merged_into else page if page.name else None

    def find_page(self, id: str | None) -> Page | None:
        return found if isinstance(found := self.bearer(id), Page) else None

    def page_named(self, name: str) -> Page | None:
        return self.find_page(self.page_names.get(fold(name)))

    def known_pages(self) -> Iterator[Page]:
        return (one for one in self.pages.values() if one.name and not one.merged_into)

    def parents_of(self, id: str) -> list[Page]:
        """The place that a character or a page is in, then its factions."""
        own = self.bearer(id)
        ids = (one for key, some in self.within.items() if self.bearer(key) is own for one in some)
        found = {one.id: one for one in map(self.find_page, ids) if own and one and one is not own}
        places = [one for one in found.values() if one.kind == PLACE]
        return places[-1:] + [one for one in found.values() if one.kind != PLACE]

    def cast(self) -> Iterator[Character]:
        """Everyone but the retired, in the order of creation."""
        return (one for one in self.characters.values() if not (one.retired or one.merged_into))

    def is_fighting(self, id: str) -> bool:
        return self.combat is not None and id in self.combat.initiative

    def is_revealed_to_all(self, entry: int) -> bool:
        return self.revealed.get(entry) == []

    def open_session(self) -> Session | None:
        return self.sessions.get(self.session or 0)

    def has_game(self) -> bool:
        """Whether the table plays one of its system's families of games."""
        return self.settings.get("game", "none") != "none"

    def present_pcs(self) -> list[Character]:
        session = self.open_session()
        absent = session.absent if session else ()
        return [one for one in self.cast() if one.kind == "pc" and one.id not in absent]

    def latest_session(self) -> Session | None:
        """The open session, or else the last one played here, or else the newest imported."""
        played = [one for one in self.sessions.values() if not one.imported]
        if played:
            return self.sessions[self.session or played[-1].number]
        return max(self.sessions.values(), key=lambda one: (one.date, one.number), default=None)

    def put(self, character: Character) -> None:
        if character.id == PARTY:
            self.party = character
        else:
            self.characters[character.id] = character

    def put_page(self, page: Page) -> None:
        """On a copy: every entry forks the state, and few change a page."""
        self.pages = {**self.pages, page.id: page}

    def as_json(self) -> dict[str, object]:
        return vars(self) | {
            "sessions": list(self.sessions.values()),
            "characters": list(self.characters.values()),
            "pages": list(self.pages.values()),
            "revealed": list(self.revealed.items()),
            "hidden": list(self.hidden.items()),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> State:
        state = cls()
        vars(state).update(data)
        state.sessions = {row[0]: Session._make(row) for row in data["sessions"]}
        state.characters = {row[0]: Character._make(row) for row in data["characters"]}
        state.pages = {row[0]: Page._make(row) for row in data["pages"]}
        state.party = Character._make(data["party"])
        state.combat = data["combat"] and Combat._make(data["combat"])
        state.seed = Seed._make(data["seed"])
        state.revealed = dict(data["revealed"])
        state.hidden = dict(data["hidden"])
        return state
