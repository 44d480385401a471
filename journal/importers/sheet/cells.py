"""What people write in the cells of a roll sheet."""

import re

from journal.dice.faces import MAX_DICE, MAX_SIDES
from journal.importers.records import Sides, Unreadable
from journal.importers.values import ascii_minus, number, whole
from journal.text import fold

_LONGEST_REMARKED = 80
_NO_VALUE = {
    "", "-", "--", "—", "?", "??", "???", "/", "n/a", "#n/a", "na", "nan", "none", "null", "x",
    "unknown", "inconnu", "inconnue", "aucun", "nc",
}  # fmt: skip
_NO = (_NO_VALUE - {"x"}) | {"0", "0.0", "n", "no", "non", "false", "faux", "public", "publique"}
_EVERYONE = {"players", "joueurs", "all", "tous", "everyone"}
_SET_ASIDE = re.compile(r"\W*(disregard|discard|dropped|ignored?\b|ignoree|ecartee?\b)")
_NATURAL = re.compile(r"nat(?:ural|urel)?\.? ?(\d{1,7})|(\d{1,7}) ?nat(?:ural|urel)?\.?")
_FACE = re.compile(r"(\()?(-?\d{1,9})\)?")
_FACES = re.compile(r"\(?-?\d{1,9}\)?(?:(?:[ ,;+/|&]| et | and )+\(?-?\d{1,9}\)?)*")
_DICE = re.compile(r"(?<![a-z])(\d{0,4})d(\d{1,7}|f\b|%|\?)")
# No roll has three decimals, so 1,250 and 1.250 are both thousands.
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([ ,.'’]\d{3})+")
_DATE = re.compile(r"(19|20)\d\d[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/](19|20)\d\d")
_SECRET = re.compile(
    r"\W*(jet )?(secret|prive|cache|private|hidden|blind|gm only|mj seulement)( roll| mj)?\W*"
)
_VERDICT = r"(?:(?:echec|reussite|succes|coup) )?crit[a-z]*(?: [a-z]+)?|fumble|maladresse"
_REMARKED = re.compile(rf"(.*?\d.*?) ?(?:\(([^\d()]+)\)|{_VERDICT}|[!*])[ !]*")
_NEGATIVE = re.compile(r"\((\d+)\)|(\d+)-")


def is_blank(cell: str) -> bool:
    return fold(ascii_minus(cell)) in _NO_VALUE


def is_yes(cell: str) -> bool:
    return fold(ascii_minus(cell)).rstrip(".") not in _NO


def is_private(cell: str) -> bool:
    """Any word but a plain "no" keeps a row from the players."""
    return is_yes(cell) and fold(cell) not in _EVERYONE


def is_date(cell: str) -> bool:
    """What a spreadsheet makes of the faces `4/5` or `4-5`."""
    return bool(_DATE.match(cell))


def says_dropped(note: str) -> bool:
    return bool(_SET_ASIDE.match(fold(note)))


def says_secret(note: str) -> bool:
    return bool(_SECRET.fullmatch(fold(note)))


def without_remark(cell: str) -> str:
    """The 1 of `1 (fumble)`, or the 20 of `20!`. Other words may change what a number means."""
    found = _REMARKED.fullmatch(fold(cell)) if len(cell) < _LONGEST_REMARKED else None
    words = (found and found[2]) or ""
    return found[1] if found and not (says_dropped(words) or says_secret(words)) else cell


def natural(cell: str) -> int | None:
    """The face in a total written `Nat20`."""
    found = _NATURAL.fullmatch(fold(cell))
    return int(found[1] or found[2]) if found else None


def total(cell: str) -> float | None:
    text = ascii_minus(cell).removeprefix("=")
    if negative := _NEGATIVE.fullmatch(text):
        return number(f"-{negative[1] or negative[2]}")
    return number(re.sub(r"[^-\d]", "", text) if _GROUPED.fullmatch(text) else text)


def is_worded_total(cell: str) -> bool:
    """A total such as "critical hit", which only a note can keep."""
    return not is_blank(cell) and total(cell) is None and natural(cell) is None


def faces(cell: str) -> list[tuple[int, bool]]:
    """Each face, and whether brackets drop it: `17`, `20.0`, `4+5`, `[(2), 5, 6]`."""
    if is_blank(cell):
        return []
    for single in (whole(cell), natural(cell)):
        if single is not None:
            return [(single, False)]
    listed = ascii_minus(cell).removeprefix("[").removesuffix("]").strip()
    listed = re.sub(r"(?<=\d) ?- ?(?=\d)", ",", listed) if "[" not in cell else listed
    if not _FACES.fullmatch(listed):
        raise Unreadable("import.bad-faces", value=cell[:40])
    return [(int(face), bool(bracket)) for bracket, face in _FACE.findall(listed)]


def sizes(cell: str) -> list[Sides]:
    """The size of each die that a cell names: `d20`, `2d6+1d4`."""
    found: list[Sides] = []
    for count, size in _DICE.findall(cell.lower()):
        sides: Sides = "F" if size == "f" else 100 if size == "%" else whole(size)
        found += [sides] * min(int(count or 1), MAX_DICE + 1 - len(found))
    return found


def one_die(text: str) -> Sides:
    """`d20`, `1D20` or `20`."""
    found = sizes(text) if re.fullmatch(r"1?d\S+", text.lower()) else [whole(text)]
    sides = found[0] if len(found) == 1 else None
    return sides if sides == "F" or (sides and 1 < sides <= MAX_SIDES) else None
