"""From the rows under a header to records: who rolled, when, and who may know of it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from journal.errors import Refusal
from journal.importers import dates
from journal.importers.records import Options, Record, Unreadable
from journal.importers.sheet import cells
from journal.importers.sheet.columns import Layout
from journal.importers.sheet.grid import Row, Tab
from journal.importers.sheet.habits import as_meant
from journal.importers.sheet.identity import Identities
from journal.importers.sheet.rolls import read_roll
from journal.importers.sheet.secrecy import Secrecy
from journal.text import fold

_SUMMARY = re.compile(r"(grand |sous.|sub.?)?(totals?|totaux|sum|somme|average|moyenne)\W*")
_DAY = timedelta(days=1)
_LONGEST_PAUSE = timedelta(hours=4)
_DAWN = 6
_LONGEST_CLOCK = len("00:00:00.")


class RowReader:
    """Reads the rows of one tab in order, since a blank date or episode repeats the one above."""

    def __init__(
        self, layout: Layout, tab: Tab, options: Options, ids: Identities, episode: str
    ) -> None:
        body = layout.body(tab.rows)
        layout = _with_dates_as_episodes(layout, body)
        self._secrecy = Secrecy(layout, tab.outline)
        has_markings = any(tab.outline) or any(map(self._secrecy.is_marked, body))
        self._layout = layout._replace(has_markings=has_markings)
        self._die = options.die
        self._day_first = _is_day_first(layout, body, options)
        self._ids = ids
        self._episode = "" if "date" in layout.columns else episode
        self._date = ""
        self._last_time: datetime | None = None
        self.noted = defaultdict[str, list[Row]](list)  # by the warning that they call for
        ids.begin_tab()

    def read(self, row: Row) -> Record:
        layout = self._layout
        if row.has_open_quote:
            raise Unreadable("import.open-quote")
        if _SUMMARY.fullmatch(fold(next(filter(None, row.cells)))):
            raise Unreadable("import.summary-row")
        if len(layout.header.cells) > 1 and any(row.cells[len(layout.header.cells) :]):
            raise Unreadable("import.extra-cells")
        self._episode = layout.cell(row, "session") or self._episode
        self._date = layout.cell(row, "date") or self._date
        record = self._ids.identified(self._record(row), row, layout)
        self._last_time = record.time
        # Only once it has its id, on which those of the rows below may rest.
        if date := next(filter(cells.is_date, map(row.at, layout.faces)), None):
            raise Unreadable("import.date-as-dice", value=date[:10])
        for warning in self._warnings(row, record):
            self.noted[warning].append(row)
        return record

    def _warnings(self, row: Row, record: Record) -> Iterator[str]:
        clock = self._layout.cell(row, "time")
        if not (cells.is_blank(clock) or dates.read_clock(clock) or self._in_time_column(clock)):
            yield "odd-times"
        if self._secrecy.is_hidden(row):
            yield "hidden-rows"
        if "character" in self._layout.columns and not record.speaker:
            yield "nameless-rows"

    def _record(self, row: Row) -> Record:
        layout, tidy = as_meant(self._layout, row, self._die)
        roll = read_roll(layout, tidy, self._die)
        clock, total = layout.cell(row, "time"), layout.cell(row, "total")
        time = self._time(clock)
        shown, kept = self._secrecy.words(row)
        shown += [cell for cell in map(row.at, layout.faces) if cells.without_remark(cell) != cell]
        shown += [total] if cells.is_worded_total(total) else []
        return Record(
            id="",
            time=time,
            speaker=layout.speaker(row),
            private=self._secrecy.is_private(row),
            label=" — ".join(filter(None, shown)),
            rolls=(roll,),
            episode=self._episode,
            aside=" — ".join(filter(None, kept)),
            offset="" if time or cells.is_blank(clock) else clock,
        )

    def _in_time_column(self, clock: str) -> datetime | None:
        is_long = len(clock) > _LONGEST_CLOCK
        return dates.read_moment(clock, self._day_first is not False) if is_long else None

    def _time(self, clock: str) -> datetime | None:
        if cells.is_blank(self._date):
            is_doubtful = self._day_first is None and dates.is_ambiguous(clock)
            return None if is_doubtful else self._in_time_column(clock)
        if self._day_first is None and dates.is_ambiguous(self._date):
            raise Unreadable("import.doubtful-date", value=self._date[:40])
        time = dates.read_moment(self._date, self._day_first is not False, dates.read_clock(clock))
        if time is None:
            raise Unreadable("import.bad-date", value=self._date[:40])
        # An evening keeps its date on the sheet when it runs past midnight.
        is_night = clock and time.astimezone().hour < _DAWN
        if is_night and self._last_time and abs(time + _DAY - self._last_time) < _LONGEST_PAUSE:
            return time + _DAY
        return time


def _with_dates_as_episodes(layout: Layout, body: list[Row]) -> Layout:
    """A column of "Day 3" or "14 March" dates nothing, but it does tell the evenings apart."""
    written = {layout.cell(row, "date") for row in body} - {""}
    is_dated = any(dates.read_moment(text, order) for text in written for order in (True, False))
    if is_dated or all(map(cells.is_blank, written)):
        return layout
    columns = dict(layout.columns)
    columns.setdefault("session", columns.pop("date"))
    return layout._replace(columns=columns)


def _is_day_first(layout: Layout, body: list[Row], options: Options) -> bool | None:
    """None if only a few stray cells would need to know: they must not stop the others."""
    if options.day_first is not None:
        return options.day_first
    found = ((row, layout.cell(row, "date"), layout.cell(row, "time")) for row in body)
    filled = [(row.number, date, clock) for row, date, clock in found if date or clock]
    written = {n: date or clock for n, date, clock in filled if date or len(clock) > _LONGEST_CLOCK}
    day_first = dates.is_day_first(written.values())
    if day_first is not None or layout.is_french:
        return day_first is not False
    doubtful = [number for number, text in written.items() if dates.is_ambiguous(text)]
    if doubtful and 2 * len(doubtful) >= len(written if "date" in layout.columns else filled):
        raise Refusal("import.ambiguous-date", line=doubtful[0], value=written[doubtful[0]][:40])
    return None
