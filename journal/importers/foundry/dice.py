"""The dice in a roll as Foundry serialises it."""

import re
from collections.abc import Iterator
from itertools import chain
from math import prod

from journal.importers.records import Die, Roll, Sides, die
from journal.importers.values import clean, items, mapping, mappings, number, whole

Term = dict[str, object]
Handful = list[Die]  # the dice of one term

_MAX_DEPTH = 40
# Modifiers that choose which faces count, or bound their worth. Others count successes.
_SUMMING = re.compile(r"(k[hl]?|d[hl]?|rr?|xo?|adv|dis|min|max)[<>=\d]*", re.IGNORECASE)
_TENS = "CoC7DecaderDie"


def read_roll(data: Term) -> Roll | None:
    dice = tuple(chain.from_iterable(_roll_dice(data, False, 0)))
    total = number(data.get("total", data.get("_total")))
    if total is None and not dice:
        return None
    formula = clean(data.get("formula", data.get("_formula")))
    return _tens_and_units(data) or Roll(dice, total, formula, _computed(data))


def _tens_and_units(roll: Term) -> Roll | None:
    """Call of Cthulhu throws tens and units, on which 10 reads 0. Foundry's sum is no result."""
    tens: list[Die] = []
    units: list[Die] = []
    for term in (one for one in mappings(roll.get("terms")) if "faces" in one):
        dice = list(_faces(term, mappings(term.get("results")), False))
        if clean(term.get("class")).startswith(_TENS):
            tens += [one._replace(face=one.face * 10) for one in dice]
        else:
            units += dice
    if not tens or [one.sides for one in units] != [10]:
        return None
    return percentile(tens, units[0].face)


def percentile(tens: list[Die], units: int) -> Roll:
    """A bonus or penalty die is more tens for the same units, and so no throw of its own."""
    dice = tuple(
        Die(one.face % 100 + units % 10 or 100, None if at else 100, one.dropped)
        for at, one in enumerate(tens)
    )
    kept = {one.face for one in dice if not one.dropped}
    return Roll(dice, kept.pop() if len(kept) == 1 else None, "1d100")


def _roll_dice(roll: Term, dropped: bool, depth: int) -> Iterator[Handful]:
    # `dice` has every die in 0.6. Later it has those of brackets, which `terms` may repeat.
    listed = mappings(roll.get("dice"))
    terms = mappings(roll.get("terms") or ([] if listed else roll.get("parts")))
    found = [(term, list(_term_dice(term, dropped, depth))) for term in terms]
    nested = [handful for term, handfuls in found if "faces" not in term for handful in handfuls]
    for handful in (one for term in listed for one in _term_dice(term, dropped, depth)):
        if handful in nested:
            nested.remove(handful)
        else:
            yield handful
    for _, handfuls in found:
        yield from handfuls


def _term_dice(term: Term, dropped: bool, depth: int) -> Iterator[Handful]:
    if not term or depth > _MAX_DEPTH:
        return
    results = mappings(term.get("results"))
    if "faces" in term:
        for count_or_size in (term.get("number"), term["faces"]):  # rolled, as in (1d4)d6
            yield from _roll_dice(mapping(count_or_size), dropped, depth + 1)
        yield list(_faces(term, results or mappings(term.get("rolls")), dropped))
    else:
        # A pool's results repeat the totals of its rolls, and say which of them were dropped.
        for index, inner in enumerate(mappings([*items(term.get("rolls")), term.get("roll")])):
            is_lost = any(map(_is_dropped, results[index : index + 1]))
            yield from _roll_dice(inner, dropped or is_lost, depth + 1)
    # Pathfinder's damage is a tree of its own terms.
    for inner in mappings([*items(term.get("operands")), term.get("term"), term.get("die")]):
        yield from _term_dice(inner, dropped, depth + 1)


def _faces(term: Term, results: list[Term], dropped: bool) -> Iterator[Die]:
    for result in results:
        face = whole(result.get("result", result.get("roll")))
        if face is not None:
            yield die(face, _sides(term), dropped or _is_dropped(result))


def _sides(term: Term) -> Sides:
    if term.get("class") == "FateDie":
        return "F"
    if term.get("class") == "Coin":  # shows 0 or 1
        return None
    return whole(mapping(term["faces"]).get("total", term["faces"]))


def _is_dropped(result: Term) -> bool:
    """`min10` marks the face that it raises as rerolled, and gives it a `count`."""
    is_replaced = result.get("rerolled") and "count" not in result
    return bool(result.get("discarded") or is_replaced) or result.get("active") is False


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
    if any("count" in result for result in results):
        plain = plain and any(clean(one)[:1] == "m" for one in items(term.get("modifiers")))
    if term.get("class") not in ("Die", "BasicDie", "D20Die", "FateDie") or not plain:
        return None
    kept = (result for result in results if not _is_dropped(result))
    return sum(whole(result.get("count", result.get("result"))) or 0 for result in kept)
