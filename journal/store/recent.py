"""For a reader that goes through the stream in order, and folds what it has just read."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from journal.events import Event
from journal.store.stream import Stream

_HELD = 1000  # entries


class Recent:
    """The stream, with the entries just read served from memory rather than parsed again."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._entries: deque[list[Event]] = deque(maxlen=_HELD)

    def add(self, events: list[Event]) -> None:
        """Takes each entry in turn, and none is served until it has been added."""
        self._entries.append(events)

    def entries(self, first: int, last: int) -> Iterator[list[Event]]:
        oldest = self._entries[0][0]["entry"]
        yield from self._stream.entries(first, min(last, oldest - 1))
        yield from islice(self._entries, max(first - oldest, 0), max(last + 1 - oldest, 0))

    def events_of(self, types: Sequence[str], first: int, last: int) -> Iterator[Event]:
        return self._stream.events_of(types, first, last)

    def corrections(self, first: int, last: int, reach: int) -> list[Event]:
        return self._stream.corrections(first, last, reach)

    def events_following(self, first: int, last: int) -> list[Event]:
        return self._stream.events_following(first, last)

    def picture(self, hash: str) -> bytes | None:
        return self._stream.picture(hash)
