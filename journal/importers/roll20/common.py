"""What both forms of a Roll20 archive must read alike."""

import re
from datetime import datetime
from string import ascii_lowercase, ascii_uppercase, digits

from journal.importers.values import clean, instant

_ID_DIGITS = f"-{digits}{ascii_uppercase}_{ascii_lowercase}"
_GM_MARK = re.compile(r" ?\((GM|MJ)\)$")


def speaker(who: object) -> str:
    return _GM_MARK.sub("", clean(who))


def time_of(identifier: str) -> datetime | None:
    """An id opens with its time, in base 64. The times on the page have no zone."""
    places = [_ID_DIGITS.find(letter) for letter in identifier[:8]]
    if len(places) < 8 or -1 in places:
        return None
    return instant(sum(place * 64**power for power, place in enumerate(reversed(places))))
