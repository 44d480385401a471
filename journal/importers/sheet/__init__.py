"""Roll sheets that people keep by hand: CSV, XLSX and ODS, with their own columns."""

import re
from itertools import islice
from pathlib import Path

from journal.errors import Refusal
from journal.importers.records import Options, Reading, Unread, Unreadable, line
from journal.importers.sheet import grid, headings
from journal.importers.sheet.columns import Layout, explain_missing, find_layout, unread_dice
from journal.importers.sheet.doubts import doubts
from journal.importers.sheet.grid import Row, Tab
from journal.importers.sheet.identity import Identities
from journal.importers.sheet.rows import RowReader
from journal.importers.values import whole
from journal.messages import Message

_DEFAULT_TAB = re.compile(r"(sheet|feuil|feuille|tabelle|hoja) ?\d*", re.IGNORECASE)
_SAMPLED_ROWS = 250
# Dates and sessions repeat downwards unasked, and a merged roll is still one roll.
_MERGEABLE = ("character", "label", "die", "formula", "secret", "notes")


def read_csv(text: str, path: Path, options: Options) -> Reading:
    delimiter = max(grid.DELIMITERS, key=lambda delimiter: _fit(text, delimiter, options))
    rows = list(grid.csv_rows(text, delimiter))
    cut = rows.pop() if _is_cut_short(text, rows) else None
    reading = _read_tabs([Tab("", rows)], path, options)
    if cut:
        reading.skip(line(cut.number), "import.cut-short")
    return reading


def read_workbook(data: bytes, path: Path, options: Options) -> Reading:
    tabs, knows_what_is_hidden = grid.workbook_tabs(data, path)
    reading = _read_tabs(tabs, path, options)
    if not knows_what_is_hidden:
        reading.warnings.append(Message("import.hidden-unknown"))
    return reading


def _fit(text: str, delimiter: str, options: Options) -> tuple[int, int]:
    rows = list(islice(grid.csv_rows(text[:200_000], delimiter), _SAMPLED_ROWS))
    layout = find_layout(rows, options)
    return layout.size if layout else 0, sum(len(row.cells) for row in rows)


def _is_cut_short(text: str, rows: list[Row]) -> bool:
    """A short last row is suspect only if it has no line end, and the others are all alike."""
    widths = [len(row.cells) for row in rows[-20:]]
    is_short = len(widths) > 2 and len(set(widths[:-1])) == 1 and widths[-1] < widths[0]
    return is_short and not text.endswith("\n")


def _read_tabs(tabs: list[Tab], path: Path, options: Options) -> Reading:
    reading = Reading("sheet", is_edited_by_hand=True)
    tabs = [tab for tab in tabs if tab.rows]
    if not tabs:
        raise Refusal("import.empty", path=str(path))
    layouts = [find_layout(tab.rows, options) or _bare_faces(tab, path, options) for tab in tabs]
    if not any(layouts):
        raise explain_missing(tabs[0].rows, options.columns, str(path))
    ids = Identities()
    for tab, layout in zip(tabs, layouts, strict=True):
        if layout and not tab.hidden:
            episode = tab.name if sum(map(bool, layouts)) > 1 or _is_numbered(tab.name) else ""
            filled = grid.with_merged_cells(tab, [layout.columns.get(one) for one in _MERGEABLE])
            _read_tab(filled, layout, RowReader(layout, filled, options, ids, episode), reading)
            _note_other_columns(tab, layout, options, reading)
        else:
            place = Message("import.at-tab", tab=tab.name)
            reading.skip(place, "import.hidden-tab" if layout else "import.other-tab")
    reading.warnings += doubts(reading, options)
    return reading


def _read_tab(tab: Tab, layout: Layout, reader: RowReader, reading: Reading) -> None:
    for row in layout.body(tab.rows):
        is_comment = row.cells[0].startswith("#") and not any(row.cells[1:])
        if row.cells == layout.header.cells or is_comment:
            continue
        place = _place(tab, row)
        try:
            reading.add(place, reader.read(row))
        except Unreadable as error:
            reading.skipped.append(error.at(place))
    for key, rows in reader.noted.items():
        first = _place(tab, rows[0])
        reading.warnings.append(Message(f"import.{key}", count=len(rows), place=first))


def _note_other_columns(tab: Tab, layout: Layout, options: Options, reading: Reading) -> None:
    dice = list(unread_dice(layout, tab.rows, options.die))
    for heading, count in dice:
        reason = Message("import.other-column", heading=heading, count=count)
        reading.unread.append(Unread(_place(tab, layout.header), reason, count))
    body, told = layout.body(tab.rows), dict(dice)
    for at, heading in layout.unused.items():
        is_known = heading in told or heading in reading.unused or headings.says_secret(heading)
        if not is_known and any(row.at(at) for row in body):
            reading.unused.append(heading)


def _place(tab: Tab, row: Row) -> Message:
    return Message(
        "import.at-row" if tab.name else "import.at-line", tab=tab.name, number=row.number
    )


def _is_numbered(name: str) -> bool:
    """A lone tab called "C2E1" is an episode; one called "Rolls" or "Sheet1" is not."""
    return any(map(str.isdigit, name)) and not _DEFAULT_TAB.fullmatch(name)


def _bare_faces(tab: Tab, path: Path, options: Options) -> Layout | None:
    """A list with one face a line, perhaps under a title."""
    faces = [
        row
        for row in tab.rows
        if sum(map(bool, row.cells)) == 1 and whole("".join(row.cells)) is not None
    ]
    if options.columns or 2 * len(faces) < len(tab.rows):
        return None
    if not options.die:
        raise Refusal("import.die-needed", path=str(path))
    column = next(position for position, cell in enumerate(faces[0].cells) if cell)
    return Layout(Row(faces[0].number - 1, []), {}, [column])
