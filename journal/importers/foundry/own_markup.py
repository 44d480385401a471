"""Dice that a system draws in a way of its own, rather than in Foundry's."""

import re

from selectolax.lexbor import LexborNode

from journal.importers import markup
from journal.importers.records import Die, Roll, die
from journal.importers.values import clean, whole

_PICTURE = re.compile(r"systems/.*/dice/(?:.*/)?d(\d{1,3})[-_](\d{1,3})(?:[-_][a-z]+)?\.\w+")
_SIZE = re.compile(r"d(\d{1,3})")
_LOST = {"discarded", "rerolled", "ignored", "dropped"}
# Not Foundry's own .dice-result and .dice-total, which modules borrow to frame any words.
_RESULT = ", ".join(
    [
        *(f".roll-{name}" for name in ("result", "results", "total", "value", "img")),
        *(f".dice-{name}" for name in ("results", "value", "face", "img", "image")),
        *(f".die-{name}" for name in ("result", "value", "face")),
        ".die",
    ]
)
_NUMBER = re.compile(r"\b\d+\b")


def own_roll(part: LexborNode) -> Roll | None:
    """The dice that say both their size and their face. Nothing tells which total is theirs."""
    dice = (_die(node) for node in markup.matches(part, "img, .die, .dice"))
    legible = tuple(one for one in dice if one and one.sides)
    return Roll(legible, None) if legible else None


def count_results(part: LexborNode) -> int:
    """The dice of one roll lie side by side, so results are counted by what holds them."""
    results = markup.outermost(part, _RESULT)
    filled = (one for one in results if one.css_first("img") or has_number(one.text()))
    return len({one.parent.mem_id for one in filled if one.parent})


def has_number(text: str) -> bool:
    return bool(_NUMBER.search(text))


def _die(node: LexborNode) -> Die | None:
    names = markup.classes(node)
    dropped = not _LOST.isdisjoint(names)
    if picture := _PICTURE.search(markup.attribute(node, "src")):
        return die(int(picture[2]), int(picture[1]), dropped)
    size = next(filter(None, map(_SIZE.fullmatch, names)), None)
    face = None if markup.inside(node, ".die, .dice") else whole(clean(node.text()))
    return die(face, int(size[1]), dropped) if size and face is not None else None
