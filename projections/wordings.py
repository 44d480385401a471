"""A session's replay, audits and search rows say much the same: each thing is worded once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import TypeVar, cast

from journal.view import View

Thing = TypeVar("Thing")
Worded = TypeVar("Worded")
_Memory = dict[tuple[object, int], tuple[object, object]]

_memory: ContextVar[tuple[View, _Memory] | None] = ContextVar("wordings", default=None)
_MOST = 5000


class Wordings:
    """It remembers for one view at a time."""

    def __init__(self) -> None:
        self._latest: tuple[View, _Memory] | None = None

    @contextmanager
    def of(self, view: View) -> Iterator[None]:
        if self._latest is None or self._latest[0] is not view:
            self._latest = view, {}
        token = _memory.set(self._latest)
        try:
            yield
        finally:
            _memory.reset(token)


def worded_once(word: Callable[[View, Thing], Worded]) -> Callable[[View, Thing], Worded]:
    """Within `Wordings.of`, the very same event or entry gets the same answer again."""

    @wraps(word)
    def once(view: View, thing: Thing) -> Worded:
        current = _memory.get()
        if current is None or current[0] is not view or len(memory := current[1]) > _MOST:
            return word(view, thing)
        key = word, id(thing)
        if key not in memory:
            memory[key] = thing, word(view, thing)  # holding the thing keeps its id from reuse
        return cast(Worded, memory[key][1])

    return once
