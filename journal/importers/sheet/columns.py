"""Finding the header of a sheet, and which column holds what."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from journal.errors import Refusal
from journal.importers.records import Options, Sides
from journal.importers.sheet import cells, headings
from journal.importers.sheet.grid import Row
from journal.importers.values import number, whole
from journal.text import closest, fold

_SEARCHED_ROWS = 40
_SAMPLED_ROWS = 200
_NUMERIC = {"faces", "total"}


class Layout(NamedTuple):
    header: Row
    columns: dict[str, int]
    faces: list[int]  # a sheet may have a column for each die
    unnamed_dice: bool = False  # only --map says that they hold faces
    with_counter: "Layout | None" = None  # if the column that numbers the rows were a roll
    has_markings: bool = False  # cells that are hidden or merged, or words that ask for secrecy

    @property
    def is_french(self) -> bool:
        return any(headings.key(cell) in headings.ONLY_FRENCH for cell in self.header.cells)

    @property
    def size(self) -> int:
        return len({*self.columns.values(), *self.faces})

    @property
    def unused(self) -> dict[int, str]:
        """The headings that stand for no field, by position."""
        used = {*self.columns.values(), *self.faces}
        return {at: cell for at, cell in enumerate(self.header.cells) if cell and at not in used}

    def body(self, rows: list[Row]) -> list[Row]:
        return [row for row in rows if row.number > self.header.number]

    def each_die(self) -> list[tuple[str, "Layout"]]:
        """As it would be with each column that --map names alone, under that column's name."""
        named = [
            (fold(self.header.at(at)) or str(at), at) for at in self.faces if self.unnamed_dice
        ]
        return [(name, self._replace(faces=[at])) for name, at in named]

    def cell(self, row: Row, field: str) -> str:
        return row.at(self.columns[field]) if field in self.columns else ""

    def speaker(self, row: Row) -> str:
        name = self.cell(row, "character")
        return name if any(map(str.isalnum, name)) else ""


def find_layout(rows: list[Row], options: Options) -> Layout | None:
    """The header is the row that names the most fields, whatever stands above it."""
    layouts = (
        _without_counter(row, rows[index + 1 : index + _SAMPLED_ROWS], options)
        for index, row in enumerate(rows[:_SEARCHED_ROWS])
    )
    usable = [layout for layout in layouts if layout and _has_rolls(layout, options)]
    return max(usable, key=lambda layout: layout.size, default=None)


def explain_missing(rows: list[Row], columns: Mapping[str, str], path: str) -> Refusal:
    header = max(rows[:_SEARCHED_ROWS], key=lambda row: sum(map(bool, row.cells)))
    names = [cell[:30] for cell in header.cells if cell][:20]
    for name in columns.values():
        if _position(header, name) is None:
            near = closest(name, names)
            return Refusal("import.no-such-column", name=name, headings=names, suggestions=near)
    has_numbers = any(number(cell) is not None for row in rows for cell in row.cells)
    if len(names) < 2 or not has_numbers:
        return Refusal("import.unknown-format", path=path)
    return Refusal("import.no-roll-column", path=path, headings=names, example=names[-1])


def _has_rolls(layout: Layout, options: Options) -> bool:
    """A total alone is no proof: invoices have one too."""
    is_play = options.columns or layout.columns.keys() & {"character", "die", "formula", "result"}
    return bool(layout.faces or ("total" in layout.columns and is_play))


def unread_dice(layout: Layout, rows: list[Row], die: Sides) -> Iterator[tuple[str, int]]:
    """The other columns that this die could have filled, each with its number of faces."""
    body = layout.body(rows)
    sides = die if isinstance(die, int) else 0
    for position, heading in layout.unused.items():
        filled = [whole(row.at(position)) for row in body if row.at(position)]
        faces = [face for face in filled if face and 1 <= face <= sides]
        is_named = headings.names_faces(heading) and any(filled)
        fits = faces and len(faces) == len(filled) and 2 * len(faces) >= len(body)
        if (is_named or fits) and not _counts_rows(body, position):
            yield heading, len(filled)


def _without_counter(header: Row, body: list[Row], options: Options) -> Layout | None:
    """A column headed "Roll" that reads 1, 2, 3 numbers the rows, if the rolls are elsewhere."""
    layout = _layout(header, body, options)
    vague = (at for at, cell in enumerate(header.cells) if headings.key(cell) in headings.ROLLS)
    counters = {at for at in vague if _counts_rows(body, at)}
    without = _layout(header, body, options, counters) if layout and counters else None
    if without and without != layout and _has_rolls(without, options):
        is_sure = len(body) > 2 or len(without.faces) > 1
        return without._replace(with_counter=layout) if is_sure else layout
    return layout


def _counts_rows(body: list[Row], position: int) -> bool:
    """It may skip a deleted row, or start again each evening."""
    numbers = [found for row in body if (found := whole(row.at(position))) is not None]
    steps = [after - before for before, after in pairwise(numbers) if after != 1]
    if not steps or 2 * len(steps) < len(numbers):
        return False
    only_climbs = numbers[0] == 1 and min(steps) > 0
    return steps.count(1) >= len(steps) * (0.5 if only_climbs else 0.8)


def _layout(
    header: Row, body: list[Row], options: Options, counters: Collection[int] = ()
) -> Layout | None:
    columns: dict[str, int] = {}
    for field, heading in options.columns.items():
        if (position := _position(header, heading)) is None:
            return None
        columns[field] = position
    if any(number(header.at(columns[field])) is not None for field in columns.keys() & _NUMERIC):
        header = Row(header.number - 1, [])  # columns given by number, in a sheet with no header
    taken = {*columns.values(), *counters}
    mapped = [columns.pop(field) for field in options.columns if field.startswith("faces")]
    free = {at: headings.key(cell) for at, cell in enumerate(header.cells) if at not in taken}
    plain = {at: key for at, key in free.items() if key not in headings.ROLLS}
    known = [(*headings.MEANINGS[key], at) for at, key in plain.items() if key in headings.MEANINGS]
    for field, _, position in sorted(known):
        columns.setdefault(field, position)
    numbered = [at for at, key in free.items() if headings.NUMBERED_DIE.fullmatch(key)]
    named = [columns.pop("faces")] if "faces" in columns else numbered
    is_unnamed = not all(headings.names_faces(header.at(at), vaguely=True) for at in mapped)
    layout = Layout(header, columns, mapped or named, is_unnamed)
    for position, key in free.items():
        if key in headings.ROLLS:
            _place_roll(layout, position, _kind(body, position), key in headings.DICE)
    for position, key in free.items():
        if key in headings.RESULTS and _kind(body, position) == "number":
            _place_result(layout, position, options)
    return layout


def _place_roll(layout: Layout, position: int, kind: str, says_die: bool) -> None:
    if kind != "number":
        layout.columns.setdefault(kind, position)
    elif not layout.faces:
        layout.faces.append(position)
    else:
        layout.columns.setdefault("die" if says_die else "total", position)


def _place_result(layout: Layout, position: int, options: Options) -> None:
    """A "result" is a face beside a total, or where a die is named and nothing is added to it."""
    names_die = options.die or "die" in layout.columns
    if not layout.faces and "total" in layout.columns:
        layout.faces.append(position)
    elif not layout.faces and names_die and "modifier" not in layout.columns:
        layout.columns["result"] = layout.columns["total"] = position
    else:
        layout.columns.setdefault("total", position)


def _kind(body: list[Row], position: int) -> str:
    filled = [row.at(position) for row in body if not cells.is_blank(row.at(position))]
    if 2 * sum(bool(cells.sizes(cell)) for cell in filled) > len(filled):
        return "die"
    numeric = sum(bool(re.match(r"[\[(]*[-−+]?\d|nat ?\d", cell.lower())) for cell in filled)
    if not filled:
        return "blank"
    return "number" if 2 * numeric >= len(filled) else "label"


def _position(header: Row, heading: str) -> int | None:
    """A column goes by its heading, or by its number."""
    for simplify in (fold, headings.key):
        names = [simplify(cell) for cell in header.cells]
        if simplify(heading) and simplify(heading) in names:
            return names.index(simplify(heading))
    numbers = [str(position) for position in range(1, len(header.cells) + 1)]
    return numbers.index(heading) if heading in numbers else None
