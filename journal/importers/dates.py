"""Dates and times as people and their spreadsheets write them, in French or English."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

from journal.importers.values import instant, number
from journal.text import fold

_MONTHS = (
    "jan", "feb fev", "mar", "apr avr", "may mai", "jun juin",
    "jul juil", "aug aou", "sep", "oct", "nov", "dec",
)  # fmt: skip
_CLOCK = re.compile(
    r"(?<![\d.])(\d{1,2})(?::| ?h ?)(\d\d)?(?::(\d\d))?(?:[.,]\d+)? ?(?:([ap])\.? ?m\b\.?)?"
)
_YEAR_FIRST = re.compile(r"\b(\d{4})(?=[-/.]\d\d?[-/.]|\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"\b(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\b")
_DAY_MONTH = re.compile(r"\b(\d\d?)(?:er|st|nd|rd|th)?[ -]([a-z]+)\.?,?[ -](\d{4}|\d\d)\b")
_MONTH_DAY = re.compile(r"\b([a-z]+)\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})\b")
_SERIAL_ZERO = datetime(1899, 12, 30)
_SERIALS = (25_600, 80_000)  # 1970 to 2119
_UNIX_TIME = re.compile(r"[1-3]\d{9}(\d{3}|[.,]\d+)?")  # 2001 to 2096


def is_day_first(texts: Iterable[str]) -> bool | None:
    """Whether 01/02/2024 is in February, as most of the file's plain dates have it."""
    found = ((int(one[1]) > 12, int(one[2]) > 12) for one in map(_YEAR_LAST.search, texts) if one)
    votes = Counter(first for first, second in found if first != second)
    return max(votes, key=votes.__getitem__, default=None)


def is_ambiguous(text: str) -> bool:
    found = _YEAR_LAST.search(text)
    return found is not None and int(found[1]) != int(found[2]) and is_day_first([text]) is None


def read_moment(text: str, day_first: bool, hour: time | None = None) -> datetime | None:
    """A moment in UTC. One written without a zone is local, and without an hour, at noon."""
    try:
        moment = _moment(text, day_first, time(12) if hour is None else hour)
        return moment.astimezone(UTC) if moment and 1970 < moment.year < 3000 else None
    except (ValueError, OverflowError, OSError):
        return None


def read_clock(text: str) -> time | None:
    found = _CLOCK.search(text.lower())
    if not found:
        return None
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4]:
        hour = hour % 12 + (12 if found[4] == "p" else 0)
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


def _moment(text: str, day_first: bool, hour: time) -> datetime | None:
    if _UNIX_TIME.fullmatch(text):
        return instant(text)
    serial = number(text)
    if serial is not None and _SERIALS[0] < serial < _SERIALS[1]:
        moment = _SERIAL_ZERO + timedelta(seconds=round(serial * 86_400))
        return datetime.combine(moment, hour) if isinstance(serial, int) else moment
    if re.match(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]* ?(Z|[+-][\d:]+)$", text):
        return datetime.fromisoformat(re.sub(r" (?=[Z+-])", "", text))
    day = _day(fold(text), day_first)
    return datetime.combine(day, read_clock(text) or hour) if day else None


def _day(text: str, day_first: bool) -> date | None:
    if found := _YEAR_LAST.search(text):
        day, month = (found[1], found[2]) if day_first else (found[2], found[1])
        return _date(found[3], int(month), day)
    if found := _DAY_MONTH.search(text):
        return _date(found[3], _month(found[2]), found[1])
    if found := _MONTH_DAY.search(text):
        return _date(found[3], _month(found[1]), found[2])
    if found := _YEAR_FIRST.search(text):
        return _date(found[1], int(found[2]), found[3])
    return None


def _date(year: str, month: int, day: str) -> date:
    return date(int(year) + (2000 if len(year) == 2 else 0), month, int(day))


def _month(name: str) -> int:
    starts = (name.startswith(tuple(spellings.split())) for spellings in _MONTHS)
    return next((month for month, matches in enumerate(starts, 1) if matches), 0)
