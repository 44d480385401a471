"""How fast each seat may ask."""

import time
from threading import Lock

from journal.errors import Refusal


class Pace:
    """A bucket of `burst` requests for each name, which fills again by `rate` a second."""

    def __init__(self, burst: int, rate: int) -> None:
        self._burst, self._rate = burst, rate
        self._buckets: dict[str, tuple[float, float]] = {}
        self._lock = Lock()
        self.clock = time.monotonic

    def take(self, name: str) -> None:
        with self._lock:
            now = self.clock()
            left, then = self._buckets.get(name, (self._burst, now))
            left = min(self._burst, left + (now - then) * self._rate)
            if left < 1:
                raise Refusal("web.too-fast")
            self._buckets[name] = left - 1, now
