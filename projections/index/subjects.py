"""The columns that say what an entry is about. They hold no name, so a new one outdates no row."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from journal.events import Event, keys_of, page_of, pages_of, subjects

_PROSE = ("text", "title", "description")


class Said(NamedTuple):
    entry: int
    session: int | None
    subjects: list[str]  # the ids of the characters and pages that act or are acted on
    prose: str  # as typed, links and all
    page: str | None  # the page on which that prose is written


def columns_of(standing: Iterable[Event]) -> tuple[str, str, str | None]:
    ids: list[str] = []
    prose: list[str] = []
    page = None
    for event in standing:
        if event["type"] == "line.typed":
            continue
        ids += subjects(event)
        if "page" in event:
            ids += pages_of(event)
        for key in _PROSE:
            if key in event:
                prose.append(str(keys_of(event)[key]))
                page = page or page_of(event)
    return " ".join(dict.fromkeys(ids)), "\n".join(prose), page


def query(table: str, ids: Collection[str], words: Collection[str]) -> tuple[str, list[str]]:
    """For the rows with one of these subjects or folded words. With neither, for them all."""
    some = ["instr(' ' || subjects || ' ', ?)"] * len(ids)
    some += ["(prose != '' AND instr(words, ?))"] * len(words)
    where = " OR ".join(some) or "subjects != '' OR prose != ''"
    sql = f"SELECT number, session, subjects, prose, page FROM {table} WHERE {where} ORDER BY 1"
    return sql, [*(f" {id} " for id in ids), *words]
