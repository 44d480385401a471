"""The chance of each result of a roll, as fractions."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import comb
from typing import TypeAlias, cast

import icepool

from journal.dice.faces import MAX_DICE, faces_of
from journal.dice.notation import Negative, Node, Notation, Product, Sum
from journal.dice.pool import Pool
from journal.dice.scanner import clip
from journal.errors import Refusal

Odds: TypeAlias = icepool.Die[int]

NEGLIGIBLE = Fraction(1, 10**12)
"""A pool's explosions are followed until all the longer runs together are rarer than this."""

# Work is counted in steps before it is done, rather than timed, so that a roll is refused or
# answered alike on every machine. A step is one pair of outcomes combined.
_STEPS_ALLOWED = 2_000_000
_STEPS_PER_OUTCOME = 12
_BITS_PER_STEP = 300
# To rank dice, icepool recurses once for each face.
_MOST_FACES_RANKED = 200


def distribution(notation: Notation) -> dict[int, Fraction]:
    """Each possible result, lowest first, with its chance. The chances add up to 1."""
    return _Calculation(notation).chances()


def is_exact(notation: Notation) -> bool:
    """False when dice explode: then each pool leaves out a remainder below `NEGLIGIBLE`."""
    return not any(pool.explodes for pool in notation.pools)


class _Calculation:
    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self.steps_left: float = _STEPS_ALLOWED

    def chances(self) -> dict[int, Fraction]:
        odds = self.of(self.notation.root)
        self.spend(len(odds) * _STEPS_PER_OUTCOME, _bits(odds))
        return {value: Fraction(ways, odds.denominator()) for value, ways in odds.items()}

    def spend(self, steps: int, bits: int = 0) -> None:
        """Steps cost more as the numbers of ways grow longer."""
        self.steps_left -= steps * (1 + (bits / _BITS_PER_STEP) ** 1.5)
        if self.steps_left < 0:
            raise self.too_costly()

    def too_costly(self) -> Refusal:
        return Refusal("dice.odds-too-costly", text=clip(self.notation.text))

    def of(self, node: Node) -> Odds:
        match node:
            case Pool():
                return self.of_pool(node)
            case Sum(terms):
                return reduce(self.add, map(self.of, terms))
            case Product(factors):
                return reduce(self.multiply, map(self.of, factors))
            case Negative(operand):
                return self.multiply(self.of(operand), _certain(-1))
        return _certain(node)

    def add(self, left: Odds, right: Odds) -> Odds:
        span = sum(odds.max_outcome() - odds.min_outcome() for odds in (left, right))
        return self.combine(left, right, operator.add, min(span + 1, len(left) * len(right)))

    def multiply(self, left: Odds, right: Odds) -> Odds:
        return self.combine(left, right, operator.mul, len(left) * len(right))

    def combine(self, left: Odds, right: Odds, how: Callable[..., Odds], outcomes: int) -> Odds:
        self.spend(len(left) * len(right), min(_bits(left), _bits(right)))
        self.spend((outcomes + 10) * _STEPS_PER_OUTCOME)
        return how(left, right)

    def of_pool(self, pool: Pool) -> Odds:
        self.spend(len(faces_of(pool.sides)) * 2 * _STEPS_PER_OUTCOME)
        ways = _ways_after_rerolls(pool)
        if not pool.explodes:
            return self.of_kept(pool, icepool.Die(ways), pool.kept_ranks(pool.size))
        return self.of_exploding(pool, ways)

    def of_exploding(self, pool: Pool, ways: dict[int, int]) -> Odds:
        """Each die ends on one lower face: a pool is `size` of those, and a run of top faces."""
        top = faces_of(pool.sides)[-1]
        lower: Odds = icepool.Die({face: n for face, n in ways.items() if face != top})
        runs = _ways_to_explode(pool.size, Fraction(ways.get(top, 0), sum(ways.values())))
        # Runs that keep the same lower dice differ only by what their top faces add.
        bonuses: dict[range, dict[int, int]] = {}
        for extra, weight in enumerate(runs):
            kept = pool.kept_ranks(pool.size + extra)
            kept_lower = range(kept.start, min(kept.stop, pool.size))
            bonus = (len(kept) - len(kept_lower)) * pool.worth(top)
            alike = bonuses.setdefault(kept_lower, {})
            alike[bonus] = alike.get(bonus, 0) + weight
        cases = [
            self.add(self.of_kept(pool, lower, ranks), icepool.Die(alike))
            for ranks, alike in bonuses.items()
        ]
        return icepool.Die(cases, times=[sum(alike.values()) for alike in bonuses.values()])

    def of_kept(self, pool: Pool, die: Odds, ranks: range) -> Odds:
        """The worth of the dice at these ranks, among `pool.size` of this die."""
        if not ranks:
            return _certain(0)
        if len(ranks) == pool.size:
            return self.repeat(die.map(pool.worth), pool.size)
        # icepool walks the faces from the nearer end, until the last kept die is placed.
        depth = min(ranks.stop, pool.size - ranks.start)
        bits = pool.size * _bits(die)
        if depth == 1:
            self.spend(len(die) * _STEPS_PER_OUTCOME, bits)
            extreme = die.highest(pool.size) if ranks.start else die.lowest(pool.size)
            return extreme.map(pool.worth)
        if len(die) > _MOST_FACES_RANKED:
            raise self.too_costly()
        totals = len(ranks) * (2 if pool.success else len(die))
        self.spend(len(die) * depth * (depth * totals // 2 + pool.size * _STEPS_PER_OUTCOME), bits)
        return cast(Odds, die.pool(pool.size)[ranks.start : ranks.stop].sum(pool.worth))

    def repeat(self, die: Odds, times: int) -> Odds:
        if times == 1:
            return die
        half = self.repeat(die, times // 2)
        double = self.add(half, half)
        return self.add(double, die) if times % 2 else double


def _ways_after_rerolls(pool: Pool) -> dict[int, int]:
    faces = faces_of(pool.sides)
    if pool.reroll is None:
        return dict.fromkeys(faces, 1)
    standing = {face for face in faces if not pool.reroll.target.matches(face)}
    if not pool.reroll.once:
        return dict.fromkeys(standing, 1)
    rerolled = len(faces) - len(standing)
    return {face: rerolled + len(faces) * (face in standing) for face in faces}


def _ways_to_explode(size: int, chance: Fraction) -> list[int]:
    """The weights of 0, 1, 2… extra dice, which follow the negative binomial law."""
    chances: list[Fraction] = []
    remainder = Fraction(1)
    while remainder >= NEGLIGIBLE:
        extra = len(chances)
        if size + extra > MAX_DICE:
            raise Refusal("dice.too-many-dice", limit=MAX_DICE)
        chances.append(comb(size + extra - 1, extra) * chance**extra * (1 - chance) ** size)
        remainder -= chances[-1]
    scale = chance.denominator ** (len(chances) - 1) / chances[0]
    return [int(each * scale) for each in chances]


def _certain(value: int) -> Odds:
    return icepool.Die([value])


def _bits(odds: Odds) -> int:
    return odds.denominator().bit_length()
