"""Events to stored bytes and back. No name read from a file is ever imported or called."""

import json
import re
from binascii import unhexlify
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from journal.errors import Refusal
from journal.events import Event, Upcast

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
# Fixed in width, so that the hashed bytes are cut out of a row rather than serialised again.
_ROW = re.compile(rb'\{"salt":"([0-9a-f]{32})","head":"([0-9a-f]{64})","event":(.*)\}', re.DOTALL)


class Link(NamedTuple):
    """One event as the chain knows it."""

    salt: bytes
    head: bytes
    stored: bytes


def encode(event: Event) -> bytes:
    return _ENCODER.encode(event).encode()


def to_row(link: Link) -> bytes:
    salt, head = link.salt.hex().encode(), link.head.hex().encode()
    return b'{"salt":"%s","head":"%s","event":%s}' % (salt, head, link.stored)


def from_row(row: object) -> Link | None:
    """None for a row that this program did not write."""
    row = row.encode() if isinstance(row, str) else row
    found = _ROW.fullmatch(row) if isinstance(row, bytes) else None
    if not found:
        return None
    return Link(unhexlify(found[1]), unhexlify(found[2]), found[3])


def upcast(event: Event, vocabulary: Mapping[str, Sequence[Upcast]]) -> Event:
    steps = vocabulary.get(event["type"])
    if steps is None or not 1 <= event["v"] <= len(steps) + 1:
        raise Refusal("store.unknown-event", type=str(event["type"]), version=str(event["v"]))
    for step in steps[event["v"] - 1 :]:
        event = step(event) | {"v": event["v"] + 1}
    return event
