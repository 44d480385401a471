"""A state as JSON, at a cost that follows what changed since the last one, not its size."""

import json
from collections import defaultdict
from itertools import compress, count
from operator import is_not
from typing import cast

from journal.table.state import State

_ENCODER = json.JSONEncoder(separators=(",", ":"))
_OF_ROWS = ("sessions", "characters", "pages")


class StateEncoder:
    """All that a state holds is immutable, so the same object always has the same text."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[list[object], list[bytes]]] = defaultdict(lambda: ([], []))

    def encode(self, state: State) -> bytes:
        fields = []
        for key, value in state.as_json().items():
            shape, parts = (b'"%b":[%b]', value) if key in _OF_ROWS else (b'"%b":%b', [value])
            fields.append(shape % (key.encode(), self._join(key, cast("list[object]", parts))))
        return b"{%b}" % b",".join(fields)

    def _join(self, key: str, parts: list[object]) -> bytes:
        before, texts = self._last[key]
        for changed in compress(count(), map(is_not, before, parts)):
            texts[changed] = _encode(parts[changed])
        texts = [*texts[: len(parts)], *map(_encode, parts[len(before) :])]
        self._last[key] = parts, texts
        return b",".join(texts)


def _encode(part: object) -> bytes:
    return _ENCODER.encode(part).encode()
