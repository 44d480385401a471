"""What calamine does not do for a workbook: see what is hidden or merged, and bear a far cell.

It makes room for every cell between the corners, so one note in row 1,048,576 costs a gigabyte.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from journal.textfile import MAX_MEGABYTES

_ROOMY = 1_000_000  # cells
_LARGEST = 10_000_000
_NEAR_COLUMNS = 52  # keep their places, since --map may give their numbers
_CELL = re.compile(r"""(<(?:\w+:)?c\b[^<>]*?\br=["'])([A-Z]{1,3})(\d{1,7})""")
_ROW = re.compile(r"""(<(?:\w+:)?row\b[^<>]*?\br=["'])(\d{1,7})""")
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]+)=(?:"([^"]*)"|'([^']*)')""")
_TABLE = re.compile(r"(?=<(?:\w+:)?table[\s/>])")
_MERGE = re.compile(r"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
_LONG_RUN = re.compile(r"""(number-(?:rows|columns)-repeated=["'])(?:\d{4,}|[3-9]\d\d)""")


class Outline(NamedTuple):
    """Of one tab. Rows count from 1 as the user sees them, and columns from 0 as they are read."""

    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    row_numbers: tuple[int, ...] = ()  # if its rows were drawn together, what each one's was
    merged: tuple[tuple[int, range], ...] = ()  # a column, and the rows that one cell spans in it


class TooLarge(Exception):
    """Even with its empty rows and columns taken out."""


def prepare(data: bytes) -> tuple[bytes, dict[str, Outline] | None]:
    """The workbook to read, and its tabs by name: None for a binary one, as XLS is."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data, None
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        if sum(part.file_size for part in book.infolist()) > MAX_MEGABYTES * 1_000_000:
            raise TooLarge
        parts = {name: book.read(name) for name in book.namelist()}
    outlines: dict[str, Outline] = {}
    if "content.xml" in parts:
        xml = _LONG_RUN.sub(r"\g<1>1", _text(parts["content.xml"]))
        outlines, parts["content.xml"] = dict(_open_document_tabs(xml)), _bytes(xml)
    for name, path in _excel_tabs(parts):
        xml, outlines[name] = _excel_tab(_text(parts[path]))
        parts[path] = _bytes(xml)
    if not outlines:
        return data, None
    with zipfile.ZipFile(out := io.BytesIO(), "w") as book:
        for name, part in parts.items():
            book.writestr(name, part)
    return out.getvalue(), outlines


def _text(part: bytes) -> str:
    return part.decode("utf-8", "surrogateescape")


def _bytes(xml: str) -> bytes:
    return xml.encode("utf-8", "surrogateescape")


def _tags(xml: str, *names: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each with its attributes, all without their prefixes."""
    for tag in re.finditer(rf"<(?:\w+:)?({'|'.join(names)})(?=[\s/>])([^<>]*)>", xml):
        yield (
            tag[1],
            {key: unescape(one or other) for key, one, other in _ATTRIBUTE.findall(tag[2])},
        )


def _open_document_tabs(xml: str) -> Iterator[tuple[str, Outline]]:
    for table in _TABLE.split(xml)[1:]:
        _, keys = next(_tags(table, "table"), ("", {}))
        rows, columns = _hidden(table, "row", first=1), _hidden(table, "column", first=0)
        merged = tuple(_spanned(table)) if "rows-spanned" in table else ()
        yield keys.get("name", ""), Outline(rows, columns, merged=merged)


def _hidden(table: str, axis: str, first: int) -> frozenset[int]:
    hidden: list[bool] = []
    for _, keys in _tags(table, f"table-{axis}"):
        hidden += [keys.get("visibility", "visible") != "visible"] * _repeats(keys, axis)
    return frozenset(at for at, is_hidden in enumerate(hidden, first) if is_hidden)


def _spanned(table: str) -> Iterator[tuple[int, range]]:
    row, next_row, column = 0, 1, 0
    for tag, keys in _tags(table, "table-row", "table-cell", "covered-table-cell"):
        if tag == "table-row":
            row, next_row, column = next_row, next_row + _repeats(keys, "row"), 0
            continue
        if (height := int(keys.get("number-rows-spanned", 1))) > 1:
            yield column, range(row, row + height)
        column += _repeats(keys, "column")


def _repeats(keys: dict[str, str], axis: str) -> int:
    return int(keys.get(f"number-{axis}s-repeated", 1))


def _excel_tabs(parts: dict[str, bytes]) -> Iterator[tuple[str, str]]:
    links = _tags(_text(parts.get("xl/_rels/workbook.xml.rels", b"")), "Relationship")
    targets = {keys.get("Id"): keys.get("Target", "") for _, keys in links}
    for _, keys in _tags(_text(parts.get("xl/workbook.xml", b"")), "sheet"):
        path = posixpath.normpath(posixpath.join("/xl", targets.get(keys.get("id"), "")))[1:]
        if path in parts:
            yield keys.get("name", ""), path


def _excel_tab(xml: str) -> tuple[str, Outline]:
    rows, spans, number = set(), [], 0
    for tag, keys in _tags(xml, "row", "col"):
        size = keys.get("ht", keys.get("width"))
        is_hidden = keys.get("hidden") in ("1", "true") or size in ("0", "0.0")
        if tag == "row":
            number = int(keys.get("r", number + 1))
            if is_hidden:
                rows.add(number)
        elif is_hidden:
            spans.append(range(int(keys.get("min", 1)) - 1, int(keys.get("max", 0))))
    cells = _CELL.findall(xml)
    numbers = sorted({int(row) for _, _, row in cells})
    used = {_position(letters) for letters in {letters for _, letters, _ in cells}}
    columns = sorted(used | set(range(_NEAR_COLUMNS)))
    if not cells or numbers[-1] * (max(used) + 1) <= _ROOMY:
        columns, numbers = list(range(columns[-1] + 1)), []
    elif len(numbers) * len(used) > _LARGEST:
        raise TooLarge
    else:
        xml = _drawn_together(xml, numbers, columns)
    hidden = (at for at, column in enumerate(columns) if any(column in span for span in spans))
    merged = (
        (columns.index(_position(letters)), range(int(top), int(bottom) + 1))
        for letters, top, bottom in _MERGE.findall(xml)
        if _position(letters) in columns
    )
    return xml, Outline(frozenset(rows), frozenset(hidden), tuple(numbers), tuple(merged))


def _drawn_together(xml: str, numbers: list[int], columns: list[int]) -> str:
    row = {number: at for at, number in enumerate(numbers, 1)}
    column = {position: _letters(at) for at, position in enumerate(columns)}
    xml = _ROW.sub(lambda tag: f"{tag[1]}{row.get(int(tag[2]), 1)}", xml)
    return _CELL.sub(lambda tag: f"{tag[1]}{column[_position(tag[2])]}{row[int(tag[3])]}", xml)


def _position(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters))) - 1


def _letters(position: int) -> str:
    before, last = divmod(position, 26)
    return (_letters(before - 1) if before else "") + chr(65 + last)
