"""Entries and their ties to one another, read without folding any state."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from operator import itemgetter

from journal.events import Event, corrects, entry_named_by, place_of
from journal.table.corrections.story import Story, is_replacement
from journal.table.history import Entry
from journal.table.state import State
from journal.view import View

_REMARKS = ("entry.doubted", "dispute.raised", "ruling.given", "entry.revealed")
_BLOCK = 256  # entries whose corrections and followers are looked up together
_SHORT_GAP = 16  # entries that cost less to read through than to seek past
_UNFOLDED = State()


class _Ties:
    """Looked up a block at a time, so that one audit need not read every correction."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.doubts = view.history.doubts(0, view.head)
        self._followers: dict[int, dict[int, set[int]]] = {}
        self._corrected: dict[int, tuple[Story, dict[int, list[Event]]]] = {}

    def story_of(self, number: int) -> Story:
        return self._corrections(number // _BLOCK)[0]

    def about(self, number: int) -> list[Event]:
        corrections = self._corrections(number // _BLOCK)[1].get(number, ())
        return [*corrections, *self._remarks.get(number, ())]

    def followers(self, number: int) -> set[int]:
        block, view = number // _BLOCK, self._view
        if block not in self._followers:
            found = self._followers[block] = defaultdict(set)
            for event in view.history.events_following(block * _BLOCK, (block + 1) * _BLOCK - 1):
                for cause in event["because"] if event["entry"] <= view.head else ():
                    found[cause].add(place_of(event))
        return self._followers[block].get(number, set())

    @cached_property
    def story(self) -> Story:
        return self._view.history.story(0, self._view.head)

    def _corrections(self, block: int) -> tuple[Story, dict[int, list[Event]]]:
        if block not in self._corrected:
            history, first = self._view.history, block * _BLOCK
            found = history.records.corrections(first + 1, self._view.head, first + _BLOCK - 1)
            seen = sorted(filter(history.audience.sees, found), key=itemgetter("entry"))
            self._corrected[block] = Story(filter(corrects, seen), history.events), _by_target(seen)
        return self._corrected[block]

    @cached_property
    def _remarks(self) -> dict[int, list[Event]]:
        return _by_target(self._view.events_of(*_REMARKS))


def _by_target(events: Iterable[Event]) -> dict[int, list[Event]]:
    found: dict[int, list[Event]] = defaultdict(list)
    for event in events:
        if not is_replacement(event) and (target := entry_named_by(event)):
            found[target].append(event)
    return found


class Annals:
    """Its entries say what stands and what fell, but their `before` and `after` are blank."""

    def __init__(self, view: View, ties: _Ties | None = None) -> None:
        self._history, self._ties = view.history, ties or _Ties(view)

    @property
    def story(self) -> Story:
        return self._ties.story

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        """Without those of an import that was taken back."""
        told = map(self._amended, self._history.recorded(first, last))
        return (one for one in told if not one.taken_back)

    def entry(self, number: int) -> Entry | None:
        """None if this audience sees nothing of it."""
        return next(map(self._amended, self._history.recorded(number, number)), None)

    def pick(self, numbers: Iterable[int]) -> Iterator[Entry]:
        """These entries, in this order."""
        for run in runs(numbers, _SHORT_GAP):
            wanted = set(run)
            yield from (one for one in self.entries(run[0], run[-1]) if one.number in wanted)

    def about(self, number: int) -> list[Event]:
        """The corrections, disputes, rulings and reveals that name an entry, standing or not."""
        return sorted(self._ties.about(number), key=itemgetter("entry"))

    def stands(self, number: int) -> bool:
        """For a correction or a remark, which only a `void` of its own can strike."""
        return number not in self._ties.story_of(number).voided_by

    def followers(self, number: int) -> set[int]:
        """The entries with an event that follows directly from this one."""
        return self._ties.followers(number)

    def _amended(self, recorded: list[Event]) -> Entry:
        story, doubts = self._ties.story_of(recorded[0]["entry"]), self._ties.doubts
        standing = story.standing_alone(recorded)
        return Entry.told_by(story, doubts, recorded, standing, _UNFOLDED, _UNFOLDED)


def annals_of(view: View) -> Annals:
    return Annals(view, _ties_of(view.source))


@lru_cache(maxsize=2)
def _ties_of(view: View) -> _Ties:
    """Shared by all who read one view, so that auditing every roll takes linear time."""
    return _Ties(view)


def runs(numbers: Iterable[int], gap: int) -> Iterator[list[int]]:
    """Rising stretches of entry numbers, each close enough together to be read in one go."""
    run: list[int] = []
    for number in numbers:
        if run and not 0 < number - run[-1] <= gap:
            yield run
            run = []
        run.append(number)
    if run:
        yield run
