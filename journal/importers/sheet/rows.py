"""From the rows under a header to records: who rolled, when, and how to know the row again."""

import re
from datetime import datetime, timedelta

from journal.errors import Refusal
from journal.importers import dates
from journal.importers.records import EXPORTED, Fingerprints, Options, Record, Unreadable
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
        self._last_time: datetime | None = None
        self._chain = ""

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
        record = Record(
            id="",
            time=time,
            speaker=speaker if any(map(str.isalnum, speaker)) else "",
            private=cells.is_private(layout.cell(row, "secret")),
            label=_label(layout, row),
            rolls=(roll,),
            episode=self._episode,
            offset="" if time or cells.is_blank(clock) else clock,
        )
        self._last_time = time
        return record._replace(id=self._exported_id(row) or self._identify(record, row))

    def _time(self, clock: str) -> datetime | None:
        if cells.is_blank(self._date):
            return dates.read_moment(clock, self._day_first) if len(clock) > 9 else None
        time = dates.read_moment(self._date, self._day_first, dates.read_clock(clock))
        if time is None:
            raise Unreadable("import.bad-date", value=self._date[:40])
        # An evening keeps its date on the sheet when it runs past midnight.
        is_night = clock and time.astimezone().hour < _DAWN
        if is_night and self._last_time and abs(time + _DAY - self._last_time) < _LONGEST_PAUSE:
            return time + _DAY
        return time

    def _exported_id(self, row: Row) -> str:
        """A row copied to make a new one repeats the id, which then says nothing."""
        written = self._layout.cell(row, "id")
        is_first = written and self._ids.next(written).endswith(".1")
        return f"{EXPORTED}:{written}" if is_first else ""

    def _identify(self, record: Record, row: Row) -> str:
        """A row that says when it happened is known by its content; others by all before them.

        Otherwise a second sheet's "Ysa, 12" would pass for the first one's. Players see the ids
        of public rows, so no secret row goes into one.
        """
        (roll,) = record.rolls
        words = fold("\n".join([record.episode, record.speaker, self._layout.cell(row, "label")]))
        faces = [die.face for die in roll.dice] if "result" not in self._layout.columns else []
        local = record.time and record.time.astimezone().replace(tzinfo=None)
        when = local or dates.read_clock(record.offset)
        if when or record.episode:
            return self._ids.next(when, words, faces, roll.total)
        identifier = self._ids.next(self._chain, record.private, words, faces, roll.total)
        self._chain = self._chain if record.private else identifier
        return identifier


def _label(layout: Layout, row: Row) -> str:
    total = layout.cell(row, "total")
    parts = [layout.cell(row, "label"), layout.cell(row, "notes")]
    return " — ".join(filter(None, [*parts, total if cells.is_worded_total(total) else ""]))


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
