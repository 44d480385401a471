"""Which rows of a tab, and which of their words, are the GM's."""

from journal.importers.sheet import cells, headings
from journal.importers.sheet.columns import Layout
from journal.importers.sheet.grid import Row
from journal.importers.sheet.workbook import Outline

_WORDS = ("label", "notes")
_TELLING = ("character", "session", "total", "formula", "modifier")


class Secrecy:
    def __init__(self, layout: Layout, outline: Outline) -> None:
        self._layout = layout
        self._hidden_rows = outline.hidden_rows
        self._telling = outline.hidden_columns & {*layout.faces, *map(layout.columns.get, _TELLING)}
        self._marks = [at for at, name in layout.unused.items() if headings.says_secret(name)]
        self._kept_fields = {
            field
            for field, at in layout.columns.items()
            if at in outline.hidden_columns or headings.is_the_gms(layout.header.at(at))
        }

    def is_private(self, row: Row) -> bool:
        is_declared = cells.is_private(self._layout.cell(row, "secret"))
        return is_declared or self.is_hidden(row) or self.is_marked(row)

    def is_hidden(self, row: Row) -> bool:
        return row.number in self._hidden_rows or any(map(row.at, self._telling))

    def is_marked(self, row: Row) -> bool:
        """By a remark, or under a heading that speaks of secrets."""
        remarks = (self._layout.cell(row, field) for field in _WORDS)
        marks = map(row.at, self._marks)
        return any(map(cells.says_secret, remarks)) or any(map(cells.is_private, marks))

    def words(self, row: Row) -> tuple[list[str], list[str]]:
        """Those that players may read, and the others."""
        shown = [self._layout.cell(row, one) for one in _WORDS if one not in self._kept_fields]
        kept = [self._layout.cell(row, one) for one in _WORDS if one in self._kept_fields]
        return shown, kept
