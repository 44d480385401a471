"""The past as one audience knows it: entries, and the state at any of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from journal.events import (
    CORRECTIONS,
    Event,
    Roll,
    corrects,
    each,
    is_correction,
    main_roll,
    text_of,
)
from journal.events.record import EntryDoubted, RulingGiven
from journal.table.corrections.story import Story
from journal.table.evolve import evolve, track_entry, track_seed
from journal.table.rulebook import Rulebook
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.old_copies import OldCopies, may_hold_a_copy
from journal.table.state import FOLD_VERSION, State

Stamp = Callable[[int], str]
"""What a snapshot at a given entry must have been saved with to be trusted."""


class Records(Protocol):
    """The stored events, unfiltered. Ranges are of entries, and include both ends."""

    def entries(self, first: int, last: int) -> Iterator[list[Event]]: ...

    def events_of(self, types: Sequence[str], first: int, last: int) -> Iterator[Event]: ...

    def events_following(self, first: int, last: int) -> list[Event]: ...

    def corrections(self, first: int, last: int, reach: int) -> list[Event]:
        """Those that change entry `reach` or an earlier one."""

    def picture(self, hash: str) -> bytes | None: ...


class Snapshots(Protocol):
    def latest(self, audience: str, last: int, stamp: Stamp) -> tuple[int, State] | None: ...

    def save(self, audience: str, entry: int, stamp: Stamp, state: State) -> None: ...


class Entry(NamedTuple):
    number: int
    events: list[Event]  # as recorded
    standing: list[Event]  # as the corrected story tells it
    before: State
    after: State
    voided: bool = False  # by a correction, or with an entry that it follows from
    voided_by: int | None = None
    fixed_by: int | None = None
    doubted_by: int | None = None  # the correction that left it in doubt
    taken_back: bool = False  # with the rest of its import

    @property
    def session(self) -> int | None:
        return self.events[0]["session"]

    @property
    def time(self) -> str:
        return self.events[0]["time"]

    @property
    def roll(self) -> Roll | None:
        return main_roll(self.events)

    @classmethod
    def told_by(
        cls,
        story: Story,
        doubts: Mapping[int, int],
        recorded: list[Event],
        standing: list[Event],
        before: State,
        after: State,
    ) -> "Entry":
        number = recorded[0]["entry"]
        voided_by, fixed_by = story.voided_by.get(number), story.fixed_by.get(number)
        voided = story.is_voided(number)
        doubted_by = None if voided else doubts.get(number)
        corrections = voided_by, fixed_by, doubted_by, number in story.taken_back
        return cls(number, recorded, standing, before, after, voided, *corrections)


class History:
    """`known` is the last entry whose corrections apply."""

    def __init__(
        self, records: Records, snapshots: Snapshots, system: Rulebook, audience: Audience
    ) -> None:
        self.records = records
        self.system = system
        self.audience = audience
        self._snapshots = snapshots

    def seen_by(self, audience: Audience) -> "History":
        return History(self.records, self._snapshots, self.system, audience)

    def recorded(self, first: int, last: int) -> Iterator[list[Event]]:
        sees = self.audience.sees
        for events in self.records.entries(first, last):
            visible = list(filter(sees, events))
            if may_hold_a_copy(events) and not self.audience.is_gm:
                old = OldCopies(self.records.entries, self.records.events_of, self.audience)
                visible = [old.mended(event, text_of(events[0])) for event in visible]
            # A seed drawn for a secret roll is public for the proof's sake, and tells no story.
            if visible and (len(visible) > 1 or "interim" not in visible[0]):
                yield visible

    def events(self, entry: int) -> list[Event]:
        return next(self.recorded(entry, entry), [])

    def events_of(self, types: Sequence[str], first: int, last: int) -> Iterator[Event]:
        return filter(self.audience.sees, self.records.events_of(types, first, last))

    def events_following(self, first: int, last: int) -> Iterator[Event]:
        return filter(self.audience.sees, self.records.events_following(first, last))

    def story(self, first: int, known: int) -> Story:
        """For entries from `first` on, read without folding."""
        markers = filter(corrects, self.events_of(CORRECTIONS, first + 1, known))
        return Story(markers, self.events)

    def state(self, at: int, known: int, pending: Sequence[Event] = ()) -> State:
        base, state, story = self.start(at, at, known, pending)
        for recorded in self.recorded(base + 1, at):
            self.fold(state, recorded, story.standing(recorded))
        return state

    def entries(self, first: int, last: int, known: int) -> Iterator[Entry]:
        """Each entry, with the corrected state before and after it."""
        return iter(Telling(self, first, last, known, ()))

    def retell(self, first: int, head: int, pending: Sequence[Event]) -> "Telling":
        """As it would be with a correction not yet stored, whose events may grow meanwhile."""
        return Telling(self, first, head, head, pending)

    def doubts(self, first: int, known: int, pending: Sequence[Event] = ()) -> dict[int, int]:
        """The entries in doubt from `first` on, each with the correction that left it so."""
        raised = list(each(EntryDoubted, self.events_of(["entry.doubted"], first + 1, known)))
        if not raised:
            return {}
        later = [*self.events_of([*CORRECTIONS, "ruling.given"], first + 1, known), *pending]
        story = Story(filter(corrects, later), self.events)
        rulings = (one for one in each(RulingGiven, later) if one["entry"] not in story.voided_by)
        ruled = {one["target"]: one["entry"] for one in rulings}
        return {
            one["target"]: one["entry"]
            for one in raised
            if one["entry"] not in story.voided_by
            and not story.has_lapsed(one["entry"], one["corrected"])
            and max(ruled.get(one["target"], 0), story.fixed_by.get(one["target"], 0))
            <= one["entry"]
        }

    def as_played(self, first: int, last: int, known: int) -> Iterator[Entry]:
        """Each entry, with the state before and after it as the table then knew it."""
        state = self.state(first - 1, first - 1)
        for entry in self.entries(first, last, known):
            before = state
            if is_correction(entry.events):
                state = self.state(entry.number, entry.number)
            else:
                state = self.fold(state.fork(), entry.events, entry.events)
            yield entry._replace(before=before, after=state)

    def unsnapshotted(self, at: int) -> int:
        """How many entries must be folded to reach the state at `at`."""
        return at - self.start(at, at, at, [])[0]

    def keep_snapshot(self, entry: int, state: State) -> None:
        """`state` must be as known at `entry`, with no later correction applied."""
        self._snapshots.save(self.audience.name, entry, self.stamp, state)

    def stamp(self, entry: int) -> str:
        return f"{FOLD_VERSION}{self.audience.stamp(entry)}"

    def fold(self, state: State, recorded: list[Event], standing: Iterable[Event]) -> State:
        for event in standing:
            evolve(state, event, self.system)
        for event in recorded:
            track_seed(state, event)
        track_entry(state, recorded[0])
        return state

    def _beginning(self) -> State:
        """Entry 0 may name a game, which brings its settings."""
        state = State()
        for event in self.events(0) if self.system.games else ():
            evolve(state, event, self.system)
        return state

    def start(
        self, at: int, until: int, known: int, pending: Sequence[Event]
    ) -> tuple[int, State, Story]:
        """For a fold as far as `until`: the latest snapshot that no correction reaches behind."""
        markers = list(filter(corrects, pending))
        unread = known
        while True:
            last = min([at, *(marker["reach"] - 1 for marker in markers)])
            found = self._snapshots.latest(self.audience.name, last, self.stamp)
            base, state = found or (0, self._beginning())
            later = self.records.corrections(base + 1, unread, until)
            markers += filter(corrects, filter(self.audience.sees, later))
            unread = base
            if all(marker["reach"] > base for marker in markers):
                break

        def read(entry: int) -> list[Event]:
            return self.events(entry) if entry <= known else list(pending)

        return base, state, Story(markers, read)


class Telling:
    """One walk through the corrected story, folding as it goes."""

    def __init__(
        self, history: History, first: int, last: int, known: int, pending: Sequence[Event]
    ) -> None:
        self._history = history
        self._first, self._last = first, last
        self._base, self._state, self._story = history.start(first - 1, last, known, pending)
        self._doubts = history.doubts(first, known, pending)

    def __iter__(self) -> Iterator[Entry]:
        for recorded in self._history.recorded(self._base + 1, self._last):
            if recorded[0]["entry"] < self._first:
                self._history.fold(self._state, recorded, self._story.standing(recorded))
            else:
                yield self._tell(recorded, self._state)

    def amend(self, events: Iterable[Event]) -> Entry:
        """The entry just told, once these corrections of it apply."""
        markers = list(filter(corrects, events))
        for marker in markers:
            self._story.amend(marker)
        return self._tell(self._told.events, self._told.before) if markers else self._told

    def _tell(self, recorded: list[Event], before: State) -> Entry:
        standing = self._story.standing(recorded)
        self._state = after = self._history.fold(before.fork(), recorded, standing)
        self._told = Entry.told_by(self._story, self._doubts, recorded, standing, before, after)
        return self._told
