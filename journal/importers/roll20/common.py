"""What both forms of a Roll20 archive must read alike."""

import re
from datetime import datetime
from string import ascii_lowercase, ascii_uppercase, digits

from journal.importers.records import Roll
from journal.importers.values import clean, instant, names_dice
from journal.messages import Message

_ID_DIGITS = f"-{digits}{ascii_uppercase}_{ascii_lowercase}"
_GM_MARK = re.compile(r" ?\((GM|MJ)\)$")


def speaker(who: object) -> str:
    return _GM_MARK.sub("", clean(who))


def left_unread(inline: list[Roll]) -> tuple[Message, ...]:
    """Many inline rolls are plain sums, which hide no die."""
    bare = (roll.formula for roll in inline if not roll.dice)
    thrown = (formula for formula in bare if names_dice(re.sub(r"\[[^\[\]]*\]", "", formula)))
    return tuple(Message("import.no-faces", formula=formula[:40]) for formula in thrown)


def time_of(identifier: str) -> datetime | None:
    """An id opens with its time, in base 64. The times on the page have no zone."""
    places = [_ID_DIGITS.find(letter) for letter in identifier[:8]]
    if len(places) < 8 or -1 in places:
        return None
    return instant(sum(place * 64**power for power, place in enumerate(reversed(places))))
