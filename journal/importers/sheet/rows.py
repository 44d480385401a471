"""From the rows under a header to records: who rolled, when, and how to know the row again."""

import re
from datetime import datetime, timedelta

from journal.errors import Refusal
from journal.importers import dates
from journal.importers.records import Fingerprints, Options, Record, Unreadable
from journal.importers.sheet import cells
from journal.importers.sheet.columns import Layout
from journal.importers.sheet.grid import Row
from journal.importers.sheet.rolls import read_roll
from journal.text import fold

_SUMMARY = re.compile(r"(grand |sous.|sub.?)?(totals?|totaux|sum|somme|average|moyenne)\W*")
_DAY = timedelta(days=1)
_LONGEST_PAUSE = timedelta(hours=4)
_DAWN = 6


class RowReader:
    """Reads the rows of one tab in order, since a blank date or episode repeats the one above."""

    def __init__(
        self, layout: Layout, rows: list[Row], options: Options, ids: Fingerprints, episode: str
    ) -> None:
        self._layout = layout
        self._die = options.die
        self._day_first = _is_day_first(layout, rows, options)
        self._ids = ids
        self._episode = "" if "date" in layout.columns else episode
        self._date = ""
        self._last = Record("")

    def read(self, row: Row) -> Record:
        layout = self._layout
        if _SUMMARY.fullmatch(fold(next(filter(None, row.cells)))):
            raise Unreadable("import.summary-row")
        if len(layout.header.cells) > 1 and any(row.cells[len(layout.header.cells) :]):
            raise Unreadable("import.extra-cells")
        self._episode = layout.cell(row, "session") or self._episode
        self._date = layout.cell(row, "date") or self._date
        roll = read_roll(layout, row, self._die)
        clock, speaker = layout.cell(row, "time"), layout.cell(row, "character")
        time = self._time(clock)
        # Without a date, the time is an offset into a recording: worth keeping, as text.
        notes = [clock if time is None else "", layout.cell(row, "notes")]
        if cells.is_worded_total(total := layout.cell(row, "total")):
            notes.append(total)
        record = Record(
            id="",
            time=time,
            speaker=speaker if any(map(str.isalnum, speaker)) else "",
            private=cells.is_private(layout.cell(row, "secret")),
            text=" · ".join(filter(None, notes)),
            label=layout.cell(row, "label"),
            rolls=(roll,),
            episode=self._episode,
        )
        self._last = record._replace(id=self._identify(record, clock))
        return self._last

    def _time(self, clock: str) -> datetime | None:
        if cells.is_blank(self._date):
            return dates.read_moment(clock, self._day_first) if len(clock) > 9 else None
        time = dates.read_moment(self._date, self._day_first, dates.read_clock(clock))
        if time is None:
            raise Unreadable("import.bad-date", value=self._date[:40])
        # An evening keeps its date on the sheet when it runs past midnight.
        is_night = clock and time.astimezone().hour < _DAWN
        if is_night and self._last.time and abs(time + _DAY - self._last.time) < _LONGEST_PAUSE:
            return time + _DAY
        return time

    def _identify(self, record: Record, clock: str) -> str:
        """A row that says when it happened is known by its content; others by all before them.

        Otherwise a second sheet's "Ysa, 12" would pass for the first one's.
        """
        (roll,) = record.rolls
        when = record.time.astimezone().replace(tzinfo=None) if record.time else None
        offset = None if when else dates.read_clock(clock)
        before = "" if when or offset or record.episode else self._last.id
        words = fold(f"{record.episode}\n{record.speaker}\n{record.label}")
        faces = [die.face for die in roll.dice] if "result" not in self._layout.columns else []
        return self._ids.next(before, when, offset, words, faces, roll.total)


def _is_day_first(layout: Layout, rows: list[Row], options: Options) -> bool:
    if options.day_first is not None:
        return options.day_first
    written = {
        row.number: layout.cell(row, "date") or layout.cell(row, "time")
        for row in rows
        if row.number > layout.header.number
    }
    day_first = dates.is_day_first(written.values())
    if day_first is not None or layout.is_french:
        return day_first is not False
    for number, text in written.items():
        if dates.is_ambiguous(text):
            raise Refusal("import.ambiguous-date", line=number, value=text[:40])
    return True
