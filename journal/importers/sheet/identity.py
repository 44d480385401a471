"""How a row is known again, in a later save of its sheet or under other options."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from journal.importers import dates
from journal.importers.records import EXPORTED, ID_SEPARATOR, Fingerprints, Record, Unreadable
from journal.importers.sheet import cells
from journal.importers.sheet.columns import Layout
from journal.importers.sheet.grid import Row
from journal.importers.sheet.rolls import read_roll
from journal.text import fold


class Identities:
    """For a whole file. Each way of reading it counts its repeated rows apart."""

    def __init__(self) -> None:
        self._ids = defaultdict[str, Fingerprints](partial(Fingerprints, "sheet"))
        self._chains = defaultdict[str, str](str)

    def begin_tab(self) -> None:
        self._chains.clear()

    def identified(self, record: Record, row: Row, layout: Layout) -> Record:
        if exported := self._exported(layout.cell(row, "id")):
            return record._replace(id=exported)
        # Two columns of dice that were named by --map may hold the same face in the same row.
        own = [
            self._of(record, row, one, f"column {name}", name) for name, one in layout.each_die()
        ]
        identifier = (
            ID_SEPARATOR.join(filter(None, own))
            or self._of(record, row, layout, "")
            # A row that can only be read by its habits leaves the ids of the others alone.
            or self._next(record, row, layout, "habits", self._chains[""])
        )
        return record._replace(id=identifier, former=tuple(self._former(record, row, layout)))

    def _exported(self, written: str) -> str:
        """A row copied to make a new one repeats the id, which then says nothing."""
        is_first = written and self._ids["exported"].next(written).endswith(".1")
        return f"{EXPORTED}:{written}" if is_first else ""

    def _former(self, record: Record, row: Row, layout: Layout) -> Iterator[str]:
        """As campaigns may hold it: one die a row, a counter as a roll, no markings."""
        row = row.unmerged or row
        is_private = cells.is_private(layout.cell(row, "secret"))
        plain = record._replace(private=is_private, speaker=layout.speaker(row))
        whole = layout.with_counter or layout
        ways = dict(whole.each_die()) or {"": whole}
        if layout.with_counter or layout.unnamed_dice or layout.has_markings:
            yield from filter(None, (self._of(plain, row, ways[n], f"was {n}") for n in ways))

    def _of(self, record: Record, row: Row, layout: Layout, way: str, *salt: str) -> str:
        with suppress(Unreadable):
            read = record._replace(rolls=(read_roll(layout, row, None),))
            return self._next(read, row, layout, way, *salt)
        return ""

    def _next(self, record: Record, row: Row, layout: Layout, way: str, *salt: str) -> str:
        """A row that says when it happened is known by its content; others by all before them.

        Otherwise a second sheet's "Ysa, 12" would pass for the first one's. Players see the ids
        of public rows, so no secret row goes into one.
        """
        (roll,) = record.rolls
        words = fold("\n".join([record.episode, record.speaker, layout.cell(row, "label")]))
        faces = [die.face for die in roll.dice] if "result" not in layout.columns else []
        content = (words, faces, roll.total, *salt)
        local = record.time and record.time.astimezone().replace(tzinfo=None)
        when = local or dates.read_clock(record.offset)
        if when or record.episode:
            return self._ids[way].next(when, *content)
        identifier = self._ids[way].next(self._chains[way], record.private, *content)
        if not record.private:
            self._chains[way] = identifier
        return identifier
