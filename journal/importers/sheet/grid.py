"""CSV files and workbooks, both reduced to rows of text."""

import csv
import io
import re
import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from journal.errors import Refusal
from journal.importers.sheet.workbook import Outline, TooLarge, prepare
from journal.importers.values import clean, number
from journal.textfile import FORMULA_STARTS

DELIMITERS = ",;\t|"
_BROKEN = (
    *(CalamineError, ValueError, OverflowError, OSError),
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),  # the last, for a password
)
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


class Row(NamedTuple):
    number: int
    cells: list[str]
    has_open_quote: bool = False
    unmerged: "Row | None" = None  # as the file has it, if merged cells above were copied in

    def at(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    def with_cell(self, position: int, cell: str) -> "Row":
        return self._replace(cells=[*self.cells[:position], cell, *self.cells[position + 1 :]])


class Tab(NamedTuple):
    name: str
    rows: list[Row]
    hidden: bool = False
    outline: Outline = Outline()


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_tabs(data: bytes, path: Path) -> tuple[list[Tab], bool]:
    """With whether its hidden rows and columns are known."""
    try:
        data, outlines = prepare(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = []
        for index, sheet in enumerate(workbook.sheets_metadata):
            if sheet.typ == SheetTypeEnum.WorkSheet:
                outline = (outlines or {}).get(sheet.name, Outline())
                values = workbook.get_sheet_by_index(index).to_python(skip_empty_area=False)
                is_hidden = sheet.visible != SheetVisibleEnum.Visible
                tabs.append(Tab(clean(sheet.name), _rows(values, outline), is_hidden, outline))
    except TooLarge:
        raise Refusal("import.workbook-too-large", path=str(path)) from None
    except BaseException as error:
        # Calamine's panics are no Exception, and their class cannot be imported.
        if isinstance(error, _BROKEN) or type(error).__name__ == "PanicException":
            raise Refusal("import.broken-workbook", path=str(path)) from None
        raise
    return tabs, outlines is not None


def with_merged_cells(tab: Tab, columns: Collection[int | None]) -> Tab:
    """A file keeps a merged cell in its top row alone. In these columns, all its rows get it."""
    rows, numbers = list(tab.rows), [row.number for row in tab.rows]
    for column, span in tab.outline.merged:
        top, end = bisect_left(numbers, span.start), bisect_left(numbers, span.stop)
        if column in columns and top < end and numbers[top] == span.start:
            for at in range(top + 1, end):
                filled = rows[at].with_cell(column, tab.rows[top].at(column))
                rows[at] = filled._replace(unmerged=tab.rows[at])
    return tab._replace(rows=rows)


def csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    """A quote that is left open would swallow the rows below, so its own row ends with its line."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 10))
    lines = [f"{line}\n" for line in _with_straight_quoting(text, delimiter).split("\n")]
    start = 0
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(chain(rest, "\n"), delimiter=delimiter, skipinitialspace=True)
        values = next(reader)
        is_open = reader.line_num > 1 and not _closes(
            lines[start : start + reader.line_num], delimiter
        )
        if is_open:
            values = lines[start].split(delimiter)
        if any(cells := [_text(value) for value in values]):
            yield Row(start + 1, cells, is_open)
        start += 1 if is_open else reader.line_num


def _closes(lines: list[str], delimiter: str) -> bool:
    """Whether the cell that spans these lines ends as a quoted one should."""
    try:
        next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _with_straight_quoting(text: str, delimiter: str) -> str:
    """A word processor curls the quotes around a cell, which then splits at its commas."""
    if "“" not in text:
        return text
    edge = f"[^{re.escape(delimiter)}\n]"
    quoted = re.compile(f'(?<!{edge})(?:"(?:[^"]|"")*+"|“([^“”"\n]*)”(?!{edge}))')
    return quoted.sub(lambda cell: cell[0] if cell[1] is None else f'"{cell[1]}"', text)


def _rows(values: Iterable[Sequence[object]], outline: Outline) -> list[Row]:
    numbered = zip(outline.row_numbers or count(1), values, strict=False)
    filled = ((number, row) for number, row in numbered if row.count("") < len(row))
    rows = (Row(number, list(map(_text, row))) for number, row in filled)
    return [row for row in rows if any(row.cells)]


def _text(value: object) -> str:
    if value == "":
        return ""
    if isinstance(value, float):
        return str(value if number(value) is None else number(value))
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if isinstance(value, timedelta):
        return str(timedelta(seconds=round(value.total_seconds()))).zfill(8)
    text = clean(str(value)).translate(_STRAIGHT)
    return text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_STARTS) else text
