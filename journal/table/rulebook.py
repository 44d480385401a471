"""What folding and reading ask of a rule system. Nothing here decides a line."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeVar, cast

from journal.events import CORE_EVENTS, NAMES, UPCASTS, Event, Kind, Roll, Upcast
from journal.language.lexicon import NOTHING, Lexicon
from journal.language.line import Token
from journal.messages import Message, Text, known
from journal.table.outcomes import Outcomes
from journal.table.state import FIT, Character, State

E = TypeVar("E", bound=Event)
Source = Literal["book", "parent", "ruling"]
Evolver = Callable[[State, Event], None]
Namer = Callable[[str | None], Text]
Narrator = Callable[[Event, Namer], Text | None]
Deed = Callable[[Event], Message | None]


def evolves(kind: Callable[..., E], *steps: Callable[[State, E], None]) -> tuple[str, Evolver]:
    """A row of `evolvers`. Several steps change things that a system keeps apart."""

    def evolve(state: State, event: E) -> None:
        for step in steps:
            step(state, event)

    return NAMES[kind], cast(Evolver, evolve if len(steps) > 1 else steps[0])


def narrates(
    kind: Callable[..., E], say: Callable[[E, Namer], Text | None]
) -> tuple[str, Narrator]:
    return NAMES[kind], cast(Narrator, say)


def recounts(kind: Callable[..., E], say: Callable[[E], Message | None]) -> tuple[str, Deed]:
    return NAMES[kind], cast(Deed, say)


class Pool(NamedTuple):
    """The bounds of a number that goes up and down in play. None is no bound."""

    low: int | None
    high: int | None
    start: int | None = None  # full, if None

    def clamp(self, value: int) -> int:
        value = value if self.low is None else max(value, self.low)
        return value if self.high is None else min(value, self.high)


class Rule(NamedTuple):
    """Worded in the catalogues as `SYSTEM.rule.NAME`."""

    name: str
    source: Source


class Setting(NamedTuple):
    """What `rule` can change. Worded in the catalogues as `SYSTEM.setting.NAME`.

    `SYSTEM.setting-name.NAME` names it in a sentence, where its spelling is not plain words.
    """

    name: str
    french: str
    source: Source
    default: str | int
    choices: Lexicon | range


PLAYERS_SETTING = Setting(
    "players", "joueurs", "ruling", "sheets", Lexicon({"sheets": "fiches", "rolls": "jets"})
)
"""It is the table's, beside any system's own settings."""


class Gauge(NamedTuple):
    """A number worth a bar on the table screen and a chart on the site."""

    key: str
    value: int
    maximum: int | None


@lru_cache(maxsize=2048)
def word_in(system: str, key: str) -> Text:
    """How a trait, pool, condition or outcome reads. A word of the table's own stays as is."""
    keys = (f"{topic}.word.{key}" for topic in (system, "table"))
    return next((Message(key) for key in keys if known(key)), key)


class Rulebook:
    name: str  # also its catalogue topic
    # Of the formulas that the fold applies. A sheet keeps the edition that it was made under, so
    # a changed formula is a new edition, and the old ones stay.
    edition = 1
    games: Sequence[str] = ()  # the families that a new campaign may choose from
    rules: Sequence[Rule] = ()
    settings: Sequence[Setting] = ()
    outcomes = Outcomes()
    phrases = NOTHING  # terms and values of several words, which need no quotes
    rolls_initiative_each_round = False
    lowest_trait: int | None = None  # under which no effect takes a trait

    kinds: Sequence[Kind] = ()  # its own events, and the core ones to which it adds keys
    records: Sequence[type] = ()  # the types of its rolls and of its memory, for docs/events.md
    upcasts: Mapping[str, Sequence[Upcast]] = {}
    evolvers: Mapping[str, Evolver] = {}  # for its own events; for core ones, run after the core's
    narrators: Mapping[str, Narrator] = {}  # for its own events, or to reword core ones
    deeds: Mapping[str, Deed] = {}  # for those that a recap tells; it fills in `name`

    @cached_property
    def events(self) -> Mapping[str, Kind]:
        """The kinds that only this system has, by name."""
        return {NAMES[kind]: kind for kind in self.kinds if NAMES[kind] not in CORE_EVENTS}

    @cached_property
    def vocabulary(self) -> Mapping[str, Sequence[Upcast]]:
        """The closed table of event names that this system's campaigns may hold."""
        upcasts = {**UPCASTS, **self.upcasts}
        return {name: upcasts.get(name, ()) for name in (*CORE_EVENTS, *self.events)}

    def setting(self, state: State, name: str) -> str | int:
        default = next(one.default for one in self.settings if one.name == name)
        return state.settings.get(name, default)

    def settings_in_force(self, state: State) -> Sequence[Setting]:
        """With the defaults of the table's game."""
        return self.settings

    def rules_in_force(self, state: State) -> Sequence[Rule]:
        return self.rules

    def adds_dice(self, state: State, verb: str) -> bool:
        """Whether `+1d4` comes on top of other dice, rather than being the whole roll."""
        return False

    def respell(self, tokens: list[Token]) -> list[Token]:
        """An act's words, with any marks of its own turned into words that every verb reads."""
        return tokens

    def word(self, key: str) -> Text:
        return word_in(self.name, key)

    # Sheets. `character.sheet` is never None in these.

    def pools(self, character: Character) -> Mapping[str, Pool]:
        return {}

    def condition(self, character: Character) -> str:
        return FIT

    def describe(self, state: State, character: Character) -> Mapping[str, object]:
        """The character's own keys in `status --json`; replay shows how they change."""
        return dict(character.pools)

    def describe_table(self, state: State) -> Mapping[str, object]:
        """Its own keys at the top of `status --json`."""
        return {}

    def gauges(self, character: Character) -> list[Gauge]:
        """Health first, then the pool that players spend."""
        pools = self.pools(character).items()
        gauges = (Gauge(name, character.pools[name], pool.high or None) for name, pool in pools)
        return [gauge for gauge in gauges if gauge.value or gauge.maximum]

    def remarks(self, state: State, character: Character) -> list[Text]:
        """What `status` adds after the gauges: a défense, a penalty."""
        return []

    def table_remarks(self, state: State) -> list[Text]:
        """What `status` adds to its heading, beside the game clock."""
        return []

    def show_sheet(self, character: Character) -> list[Text]:
        """The sheet in a few lines."""
        return []

    def own_words(self, character: Character) -> Iterable[str]:
        """For completion: the words that only this sheet gives a meaning, such as careers."""
        return character.counters

    # Combat

    def rank(self, state: State, character: Character, initiative: float) -> tuple[float, ...]:
        """The greatest acts first; equals act in the order of joining. The sheet may be None."""
        return (initiative,)

    def actions_a_turn(self, state: State, character: Character) -> int:
        return 1

    def round_went_unseen(self, state: State) -> bool:
        """Whether players know nothing of the round under way, and so must not see it end."""
        return False

    def takes_turn(self, state: State, character: Character) -> bool:
        """False for whoever `next` passes over. The sheet may be None."""
        return self.state_of(character) == FIT

    def state_of(self, character: Character) -> str:
        return character.seen if character.sheet is None else self.condition(character)

    # Rolls of its own, whose `judge` is its name. journal.table.rolls dispatches to these.

    def judge(self, roll: Roll) -> Roll:
        """The verdict's keys, worked out again from the faces, modifiers and rules recorded."""
        raise NotImplementedError

    def unveil(self, roll: Roll, event: Event) -> Roll | None:
        """The roll with a number that players may not know, if that event after it holds one."""
        return None

    def show_roll(self, roll: Roll) -> Text:
        """The arithmetic and the verdict, on one line."""
        raise NotImplementedError

    def explain(self, roll: Roll) -> list[Text]:
        """For an audit: every face, each modifier's origin, and each rule with its source."""
        raise NotImplementedError

    def chance(self, roll: Roll) -> Mapping[str, float] | None:
        """What `odds` would have said before the throw; None if it has no outcome."""
        raise NotImplementedError
