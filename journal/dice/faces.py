"""Dice, their faces and their limits."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Sides = int | Literal["F"]
Throw = Callable[[Sides], int]
"""Gives the next face: 1 to `sides`, or −1, 0 or 1 for a Fate die."""

MAX_DICE = 1000
MAX_SIDES = 1_000_000


class Die(NamedTuple):
    """One die as it fell. A die that was rerolled or dropped is not `kept`."""

    sides: Sides
    face: int
    kept: bool


def faces_of(sides: Sides) -> range:
    return range(-1, 2) if sides == "F" else range(1, sides + 1)
