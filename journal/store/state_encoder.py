"""A state as JSON, at a cost that follows what changed since the last one, not its size."""

import json
from typing import Any

from journal.table.state import State

_ENCODER = json.JSONEncoder(separators=(",", ":"))
_OF_ROWS = ("sessions", "characters")


class StateEncoder:
    """All that a state holds is immutable, so the same object always has the same text."""

    def __init__(self) -> None:
        # Each object is kept beside its text, so that its id cannot pass to another.
        self._texts: dict[str, dict[int, tuple[object, bytes]]] = {}

    def encode(self, state: State) -> bytes:
        fields = []
        for key, value in state.as_json().items():
            shape, parts = (b'"%b":[%b]', value) if key in _OF_ROWS else (b'"%b":%b', [value])
            fields.append(shape % (key.encode(), self._join(key, parts)))
        return b"{%b}" % b",".join(fields)

    def _join(self, key: str, parts: list[Any]) -> bytes:
        known = self._texts.setdefault(key, {})
        if len(known) > 4 * len(parts):
            known.clear()
        found = (known.get(id(part)) or _learn(known, part) for part in parts)
        return b",".join([text for _, text in found])


def _learn(known: dict[int, tuple[object, bytes]], part: object) -> tuple[object, bytes]:
    known[id(part)] = part, _ENCODER.encode(part).encode()
    return known[id(part)]
