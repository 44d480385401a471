"""Dice that follow from a seed, committed to before play and revealed after it."""

import hmac
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256

from journal.proof.chain import pack

SEED_SIZE = 32
_RANGE = 2**64
_pack_draw = cache(pack)


def commitment(seed: bytes) -> str:
    return sha256(pack(b"journal/commitment/1", seed)).hexdigest()


def dice_key(seed: bytes, phrases: Iterable[str]) -> bytes:
    return sha256(pack(b"journal/key/1", seed, *phrases)).digest()


def is_die(sides: object) -> bool:
    return sides == "F" or (type(sides) is int and 1 <= sides <= 2**32)


def face(key: bytes, roller: str, roll_count: int, die: int, sides: int | str) -> int:
    """Takes nothing that a GM could vary, such as a label or the time, to shop for a result."""
    return _face(key, pack(b"journal/face/1", roller, roll_count), die, sides)


def faces(key: bytes, roller: str, roll_count: int, dice: Sequence[int | str]) -> tuple[int, ...]:
    roll = pack(b"journal/face/1", roller, roll_count)
    return tuple([_face(key, roll, die, sides) for die, sides in enumerate(dice)])


def _face(key: bytes, roll: bytes, die: int, sides: int | str, attempt: int = 0) -> int:
    if isinstance(sides, str):
        return _face(key, roll, die, 3) - 2  # a Fate die
    draw = int.from_bytes(hmac.digest(key, roll + _pack_draw(die, attempt), "sha256")[:8])
    if draw >= _RANGE - _RANGE % sides:  # the remainder would favour low faces
        return _face(key, roll, die, sides, attempt + 1)
    return draw % sides + 1
