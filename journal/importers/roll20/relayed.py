"""Rolls made elsewhere, as on D&D Beyond, which reach Roll20 as a number with a comment."""

import re

from journal.importers.records import Roll
from journal.importers.roll20.rendered_dice import dice_of, shown_in_brackets
from journal.importers.values import names_dice

# `15 [1d20 + 4] = (11) + 4`. A d0 may follow the total, only to colour a critical.
_RELAYED = re.compile(r"[^\[\]]{1,80}\[((?:[^\[\]]|\[[^\[\]]*\])+)\] ?= ?(.*\(.*)")


def unwrapped(roll: Roll) -> Roll:
    found = _RELAYED.fullmatch(roll.formula[:2000])
    if not found or any(die.sides for die in roll.dice) or not names_dice(found[1]):
        return roll
    formula = found[1].strip()
    return Roll(dice_of(formula, shown_in_brackets(found[2])), roll.total, formula)
