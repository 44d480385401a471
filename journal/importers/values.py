"""Values from other programs' files, made safe: no type is trusted and nothing here raises."""

import json
import re
import unicodedata
from datetime import UTC, datetime, timedelta

_LARGEST = 10**15
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEAR_3000 = 32_503_680_000  # in seconds
# Controls could drive a terminal, and half a surrogate pair cannot be stored.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|"
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_NUMBER = re.compile(r"[+-]?\d{1,15}(?:[.,]\d{1,20})?(?:[eE]\+[0-9]{1,2})?")
_DICE = re.compile(r"(?<![a-z\d])(?:[1-9]\d*)?d(?:[1-9]|[f%](?![a-z]))", re.IGNORECASE)
_DASHES = str.maketrans("−–‑", "---")


def clean(value: object) -> str:
    """One line of plain text, with ordinary spaces."""
    if not isinstance(value, str):
        return ""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", value)).split())


def ascii_minus(text: str) -> str:
    return text.translate(_DASHES)


def names_dice(formula: str) -> bool:
    """Not `0d4` or `1d0`, with which sheets switch a bonus off."""
    return bool(_DICE.search(formula))


def number(value: object) -> float | None:
    """A finite number, as an int if it is whole. Text may have a decimal comma."""
    if isinstance(value, str) and _NUMBER.fullmatch(text := ascii_minus(value.strip())):
        value = float(text.replace(",", "."))
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < _LARGEST:
        return None
    return int(value) if value == int(value) else value


def whole(value: object) -> int | None:
    found = number(value)
    return found if isinstance(found, int) else None


def instant(stamp: object) -> datetime | None:
    """Unix time, in seconds or milliseconds: no log dates from the first year of the latter."""
    found = number(stamp)
    if found is None or not 0 < found < _YEAR_3000 * 1000:
        return None
    return _EPOCH + timedelta(milliseconds=found * 1000 if found < _YEAR_3000 else found)


def loads(text: str | bytes) -> object:
    """The JSON value in `text`, or None."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def mapping(value: object) -> dict[str, object]:
    """An object, which both Foundry and Roll20 may store as a string of JSON."""
    found = loads(value) if isinstance(value, str) else value
    return found if isinstance(found, dict) else {}


def items(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def mappings(value: object) -> list[dict[str, object]]:
    return [mapping(item) for item in items(value)]
