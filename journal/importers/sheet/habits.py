"""The liberties that people take in writing a roll down, put plainly before it is read."""

import re

from journal.importers.records import Sides, Unreadable
from journal.importers.sheet import cells
from journal.importers.sheet.columns import Layout
from journal.importers.sheet.grid import Row
from journal.importers.sheet.rolls import named_sizes

_ZERO = re.compile(r"(?<![\d.])0+(?![\d.])")


def as_meant(layout: Layout, row: Row, default: Sides) -> tuple[Layout, Row]:
    sizes = named_sizes(layout, row)
    if "total" in layout.columns and all(cells.is_blank(row.at(at)) for at in layout.faces):
        row = _without_remark(row, layout.columns["total"])
        if len(sizes) > 1 and _count_faces(layout.cell(row, "total")) == len(sizes):
            layout = _with_total_as_faces(layout)
    for at in layout.faces:
        row = _without_remark(row, at)
    for at in [*layout.faces, *([layout.columns["result"]] if "result" in layout.columns else [])]:
        if set(cells.sizes(layout.header.at(at)) or sizes or [default]) == {100}:
            row = row.with_cell(at, _ZERO.sub("100", row.at(at)))  # percentile dice show 00
    return layout, row


def _without_remark(row: Row, position: int) -> Row:
    return row.with_cell(position, cells.without_remark(row.at(position)))


def _count_faces(cell: str) -> int:
    try:
        return 0 if cells.is_date(cell) else len(cells.faces(cell))
    except Unreadable:
        return 0


def _with_total_as_faces(layout: Layout) -> Layout:
    """Under "Results", `6 et 4` gives each die of a 2d6."""
    total = layout.columns["total"]
    others = {field: at for field, at in layout.columns.items() if at != total}
    return layout._replace(columns=others, faces=[total])
