"""Dice that follow from a seed, committed to before play and revealed after it."""

import hmac
from collections.abc import Iterable
from hashlib import sha256
from itertools import count

from journal.proof.chain import pack

SEED_SIZE = 32
_RANGE = 2**64


def commitment(seed: bytes) -> str:
    return sha256(pack(b"journal/commitment/1", seed)).hexdigest()


def dice_key(seed: bytes, phrases: Iterable[str]) -> bytes:
    return sha256(pack(b"journal/key/1", seed, *phrases)).digest()


def face(key: bytes, roller: str, roll_count: int, die: int, sides: int | str) -> int:
    """Takes nothing that a GM could vary, such as a label or the time, to shop for a result."""
    if isinstance(sides, str):
        return face(key, roller, roll_count, die, 3) - 2  # a Fate die
    unbiased = _RANGE - _RANGE % sides
    messages = (pack(b"journal/face/1", roller, roll_count, die, attempt) for attempt in count())
    draws = (int.from_bytes(hmac.digest(key, message, "sha256")[:8]) for message in messages)
    return next(draw for draw in draws if draw < unbiased) % sides + 1
