"""The book's two tables: close combat, and ranges."""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from journal.errors import Refusal
from journal.language.lexicon import Lexicon
from journal.rules.wod.plan import Part
from journal.rules.wod.rulebook import setting
from journal.rules.wod.sheet import kind_of
from journal.rules.wod.vocabulary import AGGRAVATED, BASHING, GAROU
from journal.table.scribe import Scribe
from journal.table.state import Character
from journal.table.words import Words


class Manoeuvre(NamedTuple):
    difficulty: int
    damage: int | None  # added to Strength; None if it does none
    wound: str = BASHING


TABLE = {
    "headbutt": Manoeuvre(7, -1),
    "punch": Manoeuvre(6, -1),
    "kick": Manoeuvre(6, 0),
    "tackle": Manoeuvre(6, None),
    "grapple": Manoeuvre(7, None),
    "bite": Manoeuvre(7, 1, AGGRAVATED),
    "claws": Manoeuvre(6, 2, AGGRAVATED),
}
GAROU_BITE = Manoeuvre(6, 2, AGGRAVATED)
WORDS = Lexicon(
    {
        "headbutt": "tete head",
        "punch": "poing fist",
        "kick": "pied",
        "tackle": "plaquage",
        "grapple": "saisie grab",
        "bite": "morsure",
        "claws": "griffes",
    }
)
KEYS = Lexicon({"range": "portee distance", "aim": "visee vise", "cover": "couvert"})

# The farthest metre of each difficulty.
RANGES = {12: 4, 25: 5, 50: 6, 101: 7, 202: 8, 403: 9, 804: 10}
POINT_BLANK = 5


def named(flags: Sequence[str]) -> str | None:
    """The last one, so that `fix 41 kick` changes a punch."""
    return next((flag for flag in reversed(flags) if flag in WORDS), None)


def row(name: str, attacker: Character) -> Manoeuvre:
    return GAROU_BITE if name == "bite" and kind_of(attacker) == GAROU else TABLE[name]


def read_range(words: Words) -> int | None:
    """In whole metres, rounded up."""
    text = words.option("range")
    if text is None:
        return None
    if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,9})?m?", text):
        raise Refusal("wod.not-a-distance", text=text)
    return ceil(float(text.removesuffix("m").replace(",", ".")))


def range_difficulty(scribe: Scribe, metres: int) -> int:
    if metres <= POINT_BLANK:
        return int(setting(scribe.state, "point_blank"))
    farthest = max(RANGES)
    if metres > farthest:
        scribe.breach("wod.out-of-reach", metres=metres, farthest=farthest)
    return RANGES[min((limit for limit in RANGES if metres <= limit), default=farthest)]


def read_shot(scribe: Scribe, words: Words, flags: Sequence[str]) -> list[Part]:
    """What aiming, a laser sight and cover do to the difficulty."""
    aim, cover = words.number_option("aim", 0), words.number_option("cover", 0, 3)
    parts = []
    if aim:
        brief = ("brief-aim", -setting(scribe.state, "brief_aim"))
        parts.append(("aim", -2) if aim > 1 else brief)
    if "laser" in flags:
        parts.append(("laser", -1))
    if cover:
        parts.append(("cover", cover))
        if not aim:
            scribe.warn("wod.exposed-part")
    return parts
