"""The roll in one row of a sheet."""

import re

from journal.importers.records import Die, Roll, Sides, Unreadable, die
from journal.importers.sheet import cells
from journal.importers.sheet.columns import Layout
from journal.importers.sheet.grid import Row


def read_roll(layout: Layout, row: Row, default: Sides) -> Roll:
    """A roll whose result nobody caught is still a roll, with no dice and no total."""
    named = layout.cell(row, "die")
    formula = layout.cell(row, "formula") or (named if cells.sizes(named) else "")
    total = cells.total(layout.cell(row, "total"))
    thrown = _thrown(layout, row) or _face_in_total(layout, row, formula)
    if not thrown and total is None:
        _check_unknown_result(layout, row)
    notes = layout.cell(row, "notes")
    discarded = cells.is_yes(layout.cell(row, "dropped")) or cells.says_dropped(notes)
    sizes = named_sizes(layout, row)
    if len(sizes) != len(thrown):
        sizes = [_common_size(sizes or [default])] * len(thrown)
    dice = tuple(
        die(face, sides or size, dropped or discarded)
        for (face, sides, dropped), size in zip(thrown, sizes, strict=True)
    )
    kept = sum(face for face, _, dropped in thrown if not dropped)
    modifier = cells.total(layout.cell(row, "modifier"))
    computed = None
    if "total" not in layout.columns:
        total = kept + (modifier or 0) if dice and _only_adds_dice(formula) else None
    elif dice and modifier is not None and _only_adds_dice(_without(formula, modifier)):
        computed = kept + modifier
    return Roll(dice, total, formula, computed, discarded)


def named_sizes(layout: Layout, row: Row) -> list[Sides]:
    """Those of the dice that the row says were thrown."""
    named, formula = layout.cell(row, "die"), layout.cell(row, "formula")
    return cells.sizes(named) or cells.sizes(f"d{cells.one_die(named)}") or cells.sizes(formula)


def _common_size(sizes: list[Sides]) -> Sides:
    return sizes[0] if len(set(sizes)) == 1 else None


def _only_adds_dice(formula: str) -> bool:
    return not re.search(r"[-+*<>k]", formula)


def _without(formula: str, modifier: float) -> str:
    """A sheet may give the modifier both in its own column and in the formula."""
    return formula.replace(" ", "").removesuffix(f"{modifier:+}")


def _thrown(layout: Layout, row: Row) -> list[Die]:
    """A column headed d20 gives its size, unless a d1 beside it shows that they are numbered."""
    named = [cells.sizes(layout.header.at(position)) for position in layout.faces]
    return [
        Die(face, sizes[0] if sizes and [1] not in named else None, dropped)
        for position, sizes in zip(layout.faces, named, strict=True)
        for face, dropped in cells.faces(row.at(position))
    ]


def _face_in_total(layout: Layout, row: Row, formula: str) -> list[Die]:
    face: float | None = cells.natural(layout.cell(row, "total"))
    if face is None and re.fullmatch(r"(1?d(\d+|%))?", formula.lower()):
        face = cells.total(layout.cell(row, "result"))
    return [Die(face, None)] if isinstance(face, int) else []


def _check_unknown_result(layout: Layout, row: Row) -> None:
    written = layout.cell(row, "total")
    if not cells.is_blank(written):
        raise Unreadable("import.bad-total", value=written[:40])
    who, what = (not cells.is_blank(layout.cell(row, field)) for field in ("character", "label"))
    says_unknown = written or any(map(row.at, layout.faces))
    if not ((who and what) or ((who or what) and says_unknown)):
        raise Unreadable("import.no-roll")
