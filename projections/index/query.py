"""Finding entries, among the rows made from one audience's own events."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, NamedTuple

from journal.campaign import Campaign
from journal.progress import Advance, unwatched
from journal.table.history import Entry
from journal.table.names import PARTY_WORDS
from journal.text import fold
from journal.view import View
from projections.annals import annals_of
from projections.index import subjects
from projections.index.catch_up import catch_up
from projections.index.file import with_views
from projections.index.schema import entries_table
from projections.index.types import read_type
from projections.timeline import in_story_order

if TYPE_CHECKING:
    from sqlite_utils import Database

_WORD = re.compile(r"[^\W_]+")
# Chinese, Japanese and Thai put no spaces between words, so the index cannot tell them apart.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff]")

Condition = tuple[str, str | int]


class Selection(NamedTuple):
    """Entries that meet all that is given. `who`, `type` and `text` are as the user typed them."""

    session: int | None = None
    who: str | None = None
    type: str | None = None
    text: str | None = None


def select(
    campaign: Campaign, audience: str, wanted: Selection, advance: Advance = unwatched
) -> tuple[View, Iterator[Entry]]:
    """The entries in the story's order, never ranked, and the view to read them in."""
    asked = campaign.view(audience)
    table = entries_table(asked.audience.name)
    conditions = [("number > ?", 0), *_filters(asked, wanted), *_matching(table, wanted.text)]
    where = " AND ".join(sql for sql, _ in conditions)

    def look_up(db: Database) -> tuple[View, list[tuple[int, int | None]]]:
        view = catch_up(db, campaign, asked.audience.name, lambda batch: advance(len(batch)))
        sql = f"SELECT number, session FROM {table} WHERE {where}"
        return view, db.execute(sql, [value for _, value in conditions]).fetchall()

    view, found = with_views(campaign.folder, look_up)
    return view, annals_of(view).pick(in_story_order(view, found))


def said_of(
    campaign: Campaign, view: View, ids: Collection[str] = (), words: Collection[str] = ()
) -> list[subjects.Said]:
    """What the view's entries are about: all of them, or those with these subjects or words."""

    def look_up(db: Database) -> list[subjects.Said]:
        catch_up(db, campaign, view.audience.name, lambda batch: None)
        rows = db.execute(*subjects.query(entries_table(view.audience.name), ids, words))
        return [
            subjects.Said(n, at, some.split(), prose, page) for n, at, some, prose, page in rows
        ]

    return [one for one in with_views(campaign.folder, look_up) if one.entry <= view.head]


def _filters(view: View, wanted: Selection) -> Iterator[Condition]:
    if wanted.session is not None:
        yield "session = ?", view.session(wanted.session).number
    if wanted.who is not None:
        id = PARTY_WORDS.exact(wanted.who) or view.character(wanted.who).id
        yield "instr(characters, ?)", json.dumps(id)
    if wanted.type is not None:
        yield "instr(types, ?)", json.dumps(read_type(view.system, wanted.type))


def _matching(table: str, text: str | None) -> Iterator[Condition]:
    """Every word must begin a word of the entry. Punctuation never reaches FTS5's own syntax."""
    if text is None:
        return
    phrases = [" ".join(parts) for word in fold(text).split() if (parts := _WORD.findall(word))]
    if not phrases:
        yield "?", False
    yield from (("instr(words, ?)", one) for one in phrases if _UNSPACED.search(one))
    if query := " ".join(f'"{one}"*' for one in phrases if not _UNSPACED.search(one)):
        yield f"number IN (SELECT rowid FROM {table}_fts WHERE words MATCH ?)", query
