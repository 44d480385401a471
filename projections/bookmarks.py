"""A history for readers that go through the whole story, or over the same entries many times."""

from collections import OrderedDict
from collections.abc import Iterator
from functools import cached_property

from journal.events import Event
from journal.table.corrections.story import Story
from journal.table.history import Entry, History
from journal.table.state import State
from journal.view import View

_LEAF = 128  # entries that are told together
_OPEN = 4  # leaves held at once: each entry has a state of its own
_MARKED = 4  # one leaf in this many keeps its mark once the reader has gone on


class Bookmarked(History):
    """Tells the corrected story a leaf at a time, and marks the state where each leaf begins.

    Stored snapshots would not do: a character may have none, and one late `fix` or `reveal` puts
    out of use all those after its target, so that each session would be folded from the beginning.
    """

    def __init__(self, history: History, head: int) -> None:
        vars(self).update(vars(history))
        self._head = head
        self._marks: dict[int, tuple[State, Story]] = {}
        self._open: OrderedDict[int, dict[int, Entry]] = OrderedDict()

    def entries(self, first: int, last: int, known: int) -> Iterator[Entry]:
        if known != self._head:
            yield from super().entries(first, last, known)
            return
        for leaf in range(_leaf_of(max(first, 1)), _leaf_of(min(last, known)) + 1):
            told = self._opened(leaf)
            yield from [entry for number, entry in told.items() if first <= number <= last]

    def recorded(self, first: int, last: int) -> Iterator[list[Event]]:
        told = self._open.get(_leaf_of(first))
        if told is None or _leaf_of(last) != _leaf_of(first) or last > self._head:
            return super().recorded(first, last)
        return (told[number].events for number in range(first, last + 1) if number in told)

    def _opened(self, leaf: int) -> dict[int, Entry]:
        if leaf not in self._open:
            self._open[leaf] = self._tell(leaf)
            if len(self._open) > _OPEN:
                self._open.popitem(last=False)
        self._open.move_to_end(leaf)
        return self._open[leaf]

    def _tell(self, leaf: int) -> dict[int, Entry]:
        state, story = self._marks.get(leaf) or self._reach(leaf)
        told = {}
        for recorded in super().recorded(leaf * _LEAF + 1, min((leaf + 1) * _LEAF, self._head)):
            before, standing = state, story.standing(recorded)
            state = self.fold(before.fork(), recorded, standing)
            if state.characters == before.characters:
                state.characters = before.characters  # most of a state's size
            entry = Entry.told_by(story, self._doubts, recorded, standing, before, state)
            told[entry.number] = entry
        self._mark(leaf + 1, state, story)
        return told

    def _mark(self, leaf: int, state: State, story: Story) -> None:
        if (leaf - 1) % _MARKED:
            self._marks.pop(leaf - 1, None)
        self._marks[leaf] = state, story

    def _reach(self, leaf: int) -> tuple[State, Story]:
        """Folds as far as a leaf, from a stored snapshot or from a mark, whichever is nearer."""
        base, state, story = self.start(leaf * _LEAF, self._head, self._head, [])
        marked = max((other for other in self._marks if other < leaf), default=0)
        if marked * _LEAF > base:
            base, (state, story) = marked * _LEAF, self._marks[marked]
        for passed in range(base // _LEAF + 1, leaf + 1):
            state = state.fork()
            for recorded in super().recorded(base + 1, passed * _LEAF):
                self.fold(state, recorded, story.standing(recorded))
            base = passed * _LEAF
            self._mark(passed, state, story)
        return state, story

    @cached_property
    def _doubts(self) -> dict[int, int]:
        return self.doubts(0, self._head)


def _leaf_of(entry: int) -> int:
    return (entry - 1) // _LEAF


def bookmarked(view: View) -> View:
    if isinstance(view.source.history, Bookmarked):
        return view
    return View(view.about, view.system, Bookmarked(view.history, view.head), view.head, view.now)
