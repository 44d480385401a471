"""Dice that a card draws in its HTML, which for some modules is the only record of them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from selectolax.lexbor import LexborNode

from journal.importers import markup
from journal.importers.foundry.dice import percentile
from journal.importers.records import Die, Roll, die
from journal.importers.values import clean, names_dice, number, whole

_DIE = ".dice-rolls > .roll, .roll.die:not(i)"
_FATE = {"+": 1, "-": -1, "−": -1, "0": 0, "": 0}
_LOST = {"discarded", "rerolled", "ignored"}


def drawn_rolls(part: LexborNode) -> Iterator[Roll | None]:
    """None for a roll that shows neither a face nor a total that can be read."""
    blocks: dict[int, tuple[LexborNode, list[LexborNode]]] = {}
    for node in markup.matches(part, f".dice-roll, {_DIE}"):
        if "dice-roll" in markup.classes(node):
            blocks.setdefault(node.mem_id, (node, []))
        else:
            block = markup.within(node, "dice-roll", part) or node.parent or node
            blocks.setdefault(block.mem_id, (block, []))[1].append(node)
    for block, nodes in blocks.values():
        if nodes or not markup.inside(block, ".dice-roll"):
            yield from _rolls(block, nodes)


def not_among(rolls: Sequence[Roll], known: Sequence[Roll]) -> Iterator[Roll]:
    """A card mostly repeats the stored rolls. Faces are compared, since it may misname a size."""
    every = _faces(known)
    undrawn, unmatched = every.copy(), []
    for roll in rolls:
        if (faces := _faces([roll])) <= undrawn:
            undrawn -= faces
        else:
            unmatched.append(roll)
    for roll in unmatched:
        is_drawn_again = _faces([roll]) <= every and roll.total in {one.total for one in known}
        is_drawn_otherwise = any(
            _faces([one]) & undrawn and one.total in (roll.total, None) for one in known
        )
        if not (is_drawn_again or is_drawn_otherwise):
            yield from _less(roll, known, undrawn)
    if not every:
        yield from (roll for roll in rolls if not roll.dice)


def _less(roll: Roll, known: Sequence[Roll], undrawn: Counter[int]) -> Iterator[Roll]:
    """One block may draw a stored roll and the dice that were added to it since."""
    dice = list(roll.dice)
    for one in known:
        if one.dice and _faces([one]) <= undrawn and Counter(one.dice) <= Counter(dice):
            undrawn -= _faces([one])
            dice = list((Counter(dice) - Counter(one.dice)).elements())
    if dice:
        yield roll if len(dice) == len(roll.dice) else Roll(tuple(dice), None)


def _faces(rolls: Iterable[Roll]) -> Counter[int]:
    return Counter(one.face for roll in rolls for one in roll.dice)


def _rolls(block: LexborNode, nodes: list[LexborNode]) -> Iterator[Roll | None]:
    totals = markup.outermost(block, ".dice-total")
    formula = _formula(block)
    if not nodes:
        if totals and names_dice(formula):
            total = _total(totals[0]) if len(totals) == 1 else None
            yield None if total is None else Roll((), total, formula)
        return
    if hundred := _tens_and_units(block):
        yield hundred
        return
    # Better Rolls sets two throws side by side, each above its own total.
    columns: dict[int, list[LexborNode]] = {}
    for node in nodes:
        column = markup.within(node, "dice-row-item", block) if len(totals) > 1 else None
        columns.setdefault((column or block).mem_id, []).append(node)
    totals = totals if len(totals) <= len(columns) else []
    for at, drawn in enumerate(columns.values()):
        below = totals[at] if at < len(totals) else None
        is_lost = below is not None and "ignored" in markup.classes(below)
        dice = [_die(node, formula, is_lost) for node in drawn]
        legible = tuple(filter(None, dice))
        if legible:
            yield Roll(
                legible, _total(below) if below else None, formula if below or not at else ""
            )
        if len(legible) < len(dice):
            yield None


def _tens_and_units(block: LexborNode) -> Roll | None:
    """Call of Cthulhu draws 43 as two d10, which read 40 and 3."""
    tens, units = (
        [die for node in block.css(f".{part} .roll") if (die := _die(node, "", False))]
        for part in ("ten-dice", "unit-die")
    )
    return percentile(tens, units[0].face) if tens and len(units) == 1 else None


def _formula(block: LexborNode) -> str:
    for selector in (".dice-formula", ".part-formula"):
        if node := block.css_first(selector):
            total = node.css_first(".dice-total")
            return clean(node.text()).removesuffix(clean(total.text()) if total else "").strip()
    return ""


def _total(node: LexborNode) -> float | None:
    """Its own words, before those of an icon inside it. Critical damage reads "8 + 4"."""
    if (own := number(clean(node.text(deep=False)))) is not None:
        return own
    parts = [number(part) for part in clean(node.text()).split("+")]
    return None if None in parts else sum(filter(None, parts))


def _die(node: LexborNode, formula: str, is_lost: bool) -> Die | None:
    names, shown = set(markup.classes(node)), clean(node.text())
    if re.search(r"(min|max)\d", formula):
        names.discard("rerolled")  # as Foundry marks a face that it raised or lowered
    dropped = is_lost or bool(names & _LOST)
    if "coin" in names:
        return Die(int("heads" in names), None, dropped)
    if names & {"fatedie", "df"}:
        return die(_FATE[shown], "F", dropped) if shown in _FATE else None
    sides = next((whole(name[1:]) for name in names if re.fullmatch(r"d\d+", name)), None)
    face = whole(shown)
    return None if face is None else die(face, sides, dropped)
