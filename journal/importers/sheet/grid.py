"""CSV files and workbooks, both reduced to rows of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from journal.errors import Refusal
from journal.importers.values import clean, number
from journal.textfile import FORMULA_STARTS

DELIMITERS = ",;\t|"
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


class Tab(NamedTuple):
    name: str
    rows: list[Row]
    hidden: bool = False


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_tabs(data: bytes, path: Path) -> list[Tab]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            Tab(
                clean(sheet.name),
                _rows(workbook.get_sheet_by_index(index).to_python(skip_empty_area=False)),
                hidden=sheet.visible != SheetVisibleEnum.Visible,
            )
            for index, sheet in enumerate(workbook.sheets_metadata)
            if sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except BaseException as error:
        # Calamine's panics are no Exception, and their class cannot be imported.
        expected = isinstance(error, CalamineError | ValueError | OverflowError | OSError)
        if expected or type(error).__name__ == "PanicException":
            raise Refusal("import.broken-workbook", path=str(path)) from None
        raise


def csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 10))
    lines = io.StringIO(_with_straight_quoting(text, delimiter))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 1
    for values in reader:
        if any(cells := [_text(value) for value in values]):
            yield Row(start, cells)
        start = reader.line_num + 1


def has_open_quote(text: str, delimiter: str) -> bool:
    """A quote that never closes swallows every row after it."""
    *_, last = csv.reader(io.StringIO(f"{text}\nend"), delimiter=delimiter, skipinitialspace=True)
    return last != ["end"]


def _with_straight_quoting(text: str, delimiter: str) -> str:
    """A word processor curls the quotes around a cell, which then splits at its commas."""
    if "“" not in text:
        return text
    edge = f"[^{re.escape(delimiter)}\n]"
    quoted = re.compile(f'(?<!{edge})(?:"(?:[^"]|"")*+"|“([^“”"\n]*)”(?!{edge}))')
    return quoted.sub(lambda cell: cell[0] if cell[1] is None else f'"{cell[1]}"', text)


def _rows(values: Iterable[Iterable[object]]) -> list[Row]:
    rows = (Row(position, list(map(_text, row))) for position, row in enumerate(values, 1))
    return [row for row in rows if any(row.cells)]


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(value if number(value) is None else number(value))
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if isinstance(value, timedelta):
        return str(timedelta(seconds=round(value.total_seconds()))).zfill(8)
    text = clean(str(value)).translate(_STRAIGHT)
    return text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_STARTS) else text
