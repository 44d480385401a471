"""What happened, before it is put into words. Later entries complete a beat in place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from journal.events import Roll
from journal.events.characters import PoolChanged
from journal.table.state import Character
from projections.recap.model import Illustration, Note, Person, Quote

DEAD = "dead"  # the one condition that every rule system means in the same way


class Subject(NamedTuple):
    """Whom a sentence is about. Its verbs agree with `size`, and its adjectives with `gender`."""

    names: list[str]
    size: int = 1
    gender: str = ""


class Bearings(TypedDict):
    """The fields that every beat has."""

    entry: int
    who: str | None
    label: str
    secret: bool
    overruled: bool
    doubted: bool
    disputed: int | None


@dataclass(eq=False, kw_only=True)
class Beat:
    entry: int
    who: str | None = None
    label: str = ""
    secret: bool = False
    overruled: bool = False
    doubted: bool = False
    disputed: int | None = None  # the entry that someone objected to
    sources: tuple[int, ...] = ()  # the other entries that its sentence rests on
    about: tuple[Person, ...] = ()  # whose names in it lead to their pages

    @property
    def is_marked(self) -> bool:
        """Then it has a sentence of its own, to carry the mark."""
        return self.overruled or self.disputed is not None


Piece = Beat | Note | Quote | Illustration


def summed_up(beats: Sequence[Beat]) -> Beat:
    """For one sentence that tells them all."""
    first, *others = dict.fromkeys(beat.entry for beat in beats)
    secret, doubted = any(one.secret for one in beats), any(one.doubted for one in beats)
    about = tuple(person for beat in beats for person in beat.about)
    return Beat(entry=first, secret=secret, doubted=doubted, sources=tuple(others), about=about)


@dataclass(eq=False, kw_only=True)
class Attempt(Beat):
    """A roll as it finally stood."""

    roll: Roll
    targets: list[str]
    replaced: Roll | None = None  # the first throw, if the dice were thrown again
    against: Attempt | None = None  # the attack that it defends against
    spent: dict[str, int] = field(default_factory=dict)
    is_qualified: bool = False  # its verdict is not the last word, as in a contest or a long task
    landed: list[Blow] = field(default_factory=list)
    averted: dict[str | None, bool] = field(default_factory=dict)  # by each who defended

    @property
    def is_amount(self) -> bool:
        """Such a roll is no deed: what it takes or gives is the news."""
        return self.roll["purpose"] in ("damage", "soak", "wound", "heal", "spend", "gain")

    @property
    def is_attack(self) -> bool:
        return self.roll["purpose"] == "attack"


@dataclass(eq=False, kw_only=True)
class Change(Beat):
    """To the health of `who`, who is then as in `after`."""

    after: Character | None


@dataclass(eq=False, kw_only=True)
class Blow(Change):
    """`who` is hurt."""

    harm: int
    wound: str | None  # its kind, where the rules have several
    attack: Attempt | None
    is_shared: bool = False  # the same harm falls on others by the same line
    felled: bool = False  # then the fall tells it


@dataclass(eq=False, kw_only=True)
class Care(Change):
    """`who` gets back `amount` of the gauge `pool`."""

    pool: str
    amount: int
    revives: bool = False  # then the change of condition tells it


@dataclass(eq=False, kw_only=True)
class Shift(Change):
    """`who` falls, sinks further or comes round."""

    was: str
    condition: str
    blow: Blow | None
    care: Care | None


@dataclass(eq=False, kw_only=True)
class Spending(Beat):
    event: PoolChanged


@dataclass(eq=False, kw_only=True)
class Remark(Beat):
    """Anything else worth a sentence, such as an arrival. `key` is of the recap's catalogue."""

    key: str
    values: dict[str, object]
    subject: Subject | None = None  # if it is not `who` alone
    topic: str = "event"


@dataclass(eq=False, kw_only=True)
class Fray:
    """A whole fight, as far as one session holds it."""

    began: int  # the entry of its `combat.started`
    resumed: bool  # from an earlier session
    first_round: int
    rounds: int = 1  # the last one reached
    ending: Beat | None = None
    is_suspended: bool = False  # the session stops in the middle of it
    fighters: dict[str, str] = field(default_factory=dict)  # each with their latest condition
    left: list[str] = field(default_factory=list)
    parts: list[Battle] = field(default_factory=list)

    def beats(self) -> Iterator[Beat]:
        return (one for part in self.parts for one in part.beats if isinstance(one, Beat))


@dataclass(eq=False, kw_only=True)
class Battle(Beat):
    """As much of a fight as falls within one scene."""

    fray: Fray
    beats: list[Piece] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Stage(Beat):
    """A scene. Its label is the title."""

    interlude: str | None = None  # `before` or `since`, outside the session
    beats: list[Piece] = field(default_factory=list)
