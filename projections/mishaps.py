"""One entry that cannot be shown must not stop a whole log, recap or site.

Faults are put up with only inside `tolerating`, whose caller must then tell the GM. Anywhere
else, as in the tests, they are raised.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from journal.errors import Refusal
from journal.messages import Message

Shown = TypeVar("Shown")
Mishaps = dict[int | str, Exception]
"""The first fault met at each entry, by number, or on each page, by name."""

_SEQUENCES = (list, tuple)
_mishaps: ContextVar[Mishaps | None] = ContextVar("mishaps", default=None)


@contextmanager
def tolerating() -> Iterator[Mishaps]:
    mishaps: Mishaps = {}
    token = _mishaps.set(mishaps)
    try:
        yield mishaps
    finally:
        _mishaps.reset(token)


def attempt(where: int | str, show: Callable[[], Shown], instead: Callable[[], Shown]) -> Shown:
    """A refusal or a closed pipe is no fault of the entry, and goes through."""
    try:
        return show()
    except (Refusal, OSError):
        raise
    except Exception as fault:
        if (mishaps := _mishaps.get()) is None:
            raise
        mishaps.setdefault(where, fault)
    return instead()


def any_met() -> bool:
    return bool(_mishaps.get())


def placeholder() -> Message:
    """It gives no cause, which might quote a secret."""
    return Message("reading.unshown")


def rehearsed(value: Shown, lang: str) -> Shown:
    """Says every message in it, so that one which cannot be said fails here and not in a page."""
    _say_all([value], lang)
    return value


def _say_all(parts: Iterable[object], lang: str) -> None:
    for part in parts:
        if isinstance(part, Message):
            part.say(lang)
        elif part and isinstance(part, _SEQUENCES):
            _say_all(part, lang)
