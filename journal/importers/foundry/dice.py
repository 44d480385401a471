"""The dice in a roll as Foundry serialises it."""

import re
from collections.abc import Iterator
from math import prod
from typing import Any

from journal.importers.records import Die, Roll, Sides, die
from journal.importers.values import clean, items, mapping, mappings, number, whole

Term = dict[str, Any]

_MAX_DEPTH = 40
# Modifiers that only choose which faces count. Others count successes, or change a face's worth.
_SUMMING = re.compile(r"(k[hl]?|d[hl]|rr?|xo?)[<>=\d]*", re.IGNORECASE)


def read_roll(data: Term) -> Roll | None:
    dice = tuple(_roll_dice(data, False, 0))
    total = number(data.get("total", data.get("_total")))
    if total is None and not dice:
        return None
    return Roll(dice, total, clean(data.get("formula", data.get("_formula"))), _computed(data))


def _roll_dice(roll: Term, dropped: bool, depth: int) -> Iterator[Die]:
    if depth > _MAX_DEPTH:
        return
    # `dice` has every die in 0.6. Later it has those of brackets, which `terms` may repeat.
    listed = mappings(roll.get("dice"))
    terms = mappings(roll.get("terms") or ([] if listed else roll.get("parts")))
    nested = [
        list(_term_dice(inner, dropped, depth + 1))
        for term in (terms if listed else [])
        for inner_roll in _inner_rolls(term)
        for inner in mappings(inner_roll.get("terms"))
    ]
    for term in listed:
        dice = list(_term_dice(term, dropped, depth))
        if dice in nested:
            nested.remove(dice)
        else:
            yield from dice
    for term in terms:
        yield from _term_dice(term, dropped, depth)


def _term_dice(term: Term, dropped: bool, depth: int) -> Iterator[Die]:
    results = mappings(term.get("results"))
    # A pool's results repeat the totals of its rolls, and say which of them were dropped.
    lost = [] if "faces" in term else [_is_dropped(result) for result in results]
    for index, inner in enumerate(_inner_rolls(term)):
        yield from _roll_dice(inner, dropped or any(lost[index : index + 1]), depth + 1)
    if "faces" in term:
        for result in results or mappings(term.get("rolls")):
            face = whole(result.get("result", result.get("roll")))
            if face is not None:
                yield die(face, _sides(term), dropped or _is_dropped(result))


def _inner_rolls(term: Term) -> list[Term]:
    """The rolls of a pool, a function or brackets, and the one that gives (1d4)d6 its count."""
    if "faces" in term:
        inner = [term.get("number"), term["faces"]]
    else:
        inner = [*items(term.get("rolls")), term.get("roll")]
    return [roll for roll in map(mapping, inner) if roll]


def _sides(term: Term) -> Sides:
    if term.get("class") == "FateDie":
        return "F"
    if term.get("class") == "Coin":  # shows 0 or 1
        return None
    return whole(mapping(term["faces"]).get("total", term["faces"]))


def _is_dropped(result: Term) -> bool:
    return bool(result.get("discarded") or result.get("rerolled")) or result.get("active") is False


def _computed(roll: Term) -> float | None:
    """The total that the faces give, for a roll that only adds, subtracts and multiplies."""
    products: list[list[float]] = [[]]
    awaits_value = True
    for term in items(roll.get("terms")):
        operator = term.get("operator") if isinstance(term, dict) else term
        if operator in ("+", "-", "*"):
            if operator != "*" and not awaits_value:
                products.append([])
            if operator == "-":
                products[-1].append(-1)
            awaits_value = True
        elif awaits_value and (value := _worth(term)) is not None:
            products[-1].append(value)
            awaits_value = False
        else:
            return None
    return None if awaits_value else whole(sum(prod(map(float, values)) for values in products))


def _worth(term: object) -> float | None:
    if not isinstance(term, dict):
        return number(term)
    if term.get("class") == "NumericTerm":
        return number(term.get("number"))
    plain = all(_SUMMING.fullmatch(clean(modifier)) for modifier in items(term.get("modifiers")))
    results = mappings(term.get("results"))
    if term.get("class") not in ("Die", "BasicDie", "D20Die", "FateDie") or not plain:
        return None
    if any("count" in result for result in results):
        return None
    return sum(whole(result.get("result")) or 0 for result in results if not _is_dropped(result))
