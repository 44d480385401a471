"""Data as scripts: a page opened from a file may load a script, but may not fetch."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from journal.events import Event
from journal.messages import Joined, Message, Text, catalogue, render
from journal.table.history import Entry
from journal.view import View
from projections.badges import badges
from projections.index.subjects import columns_of
from projections.mishaps import attempt
from projections.parts import Part
from projections.recap.model import Recap, Sentence
from projections.site.addresses import session_of, session_page
from projections.site.replay import shown_events, told_apart
from projections.writing.prose import as_plain, unlinked
from projections.writing.typography import typeset

Row = tuple[int, str, str, str]
"""An entry or 0, the page that it leads to, what the link says, and the words."""


class Wording(NamedTuple):
    """An entry on one line, and what `Said` would hold of it."""

    entry: int
    session: int
    text: str
    subjects: str
    prose: str
    page: str | None


_as_json = json.JSONEncoder(separators=(",", ":")).encode


def search_index(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Each piece is some rows, `written`."""
    return chain([b"const ENTRIES = [\n"], pieces, [b"];\n"])


def written(rows: Iterable[Row]) -> bytes:
    return b"".join(map(_row, rows))


def search_rows(part: Part) -> bytes:
    worded, lang = part.result(wordings), part.view.lang
    places = {
        number: Message("site.session" if number else "site.between", number=number).say(lang)
        for number in {one.session for one in worded}
    }
    return written(
        (one.entry, session_page("replay", one.session), places[one.session], one.text)
        for one in worded
    )


def wordings(part: Part) -> list[Wording]:
    """For search, and for the lists of mentions."""
    view, found = part.view, []
    for entry in part.entries():
        if text := attempt(entry.number, partial(_text, view, entry), str):
            session = session_of(view, entry.session)
            found.append(Wording(entry.number, session, text, *columns_of(entry.standing)))
    return found


def recap_rows(recap: Recap, lang: str) -> Iterator[Row]:
    """The sentences that the recap made. Notes and quotes have their entries' rows already."""
    page = session_page("session", recap.number)
    place = Joined([Message("site.session", number=recap.number), Message("site.tab.session")])
    for sentence in dict.fromkeys(_sentences(recap)):
        yield sentence.entry, page, render(place, lang), sentence.text


def _sentences(part: object) -> Iterator[Sentence]:
    if isinstance(part, Sentence):
        yield part
    elif isinstance(part, list | tuple):
        for inner in part:
            yield from _sentences(inner)


def verdict_wording(lang: str) -> dict[str, str]:
    """The patterns of `journal verify`, and the few that only the browser needs."""
    site = catalogue(lang, "site").items()
    own = {key.removeprefix("verdict."): one for key, one in site if key.startswith("verdict.")}
    return {key: typeset(one, lang) for key, one in (catalogue(lang, "evidence") | own).items()}


def strings(texts: list[str]) -> bytes:
    """A row for each."""
    return _inert(json.dumps(texts, separators=(",\n", ":"))[1:-1])


def _row(row: Row) -> bytes:
    return _inert(_as_json(row))


def _inert(rows: str) -> bytes:
    """In ASCII, whatever encoding a host announces; and with no `<`, should it ever be inlined."""
    return rows.replace("<", "\\u003c").encode() + b",\n"


def _text(view: View, entry: Entry) -> str:
    told = Joined(_words(view, event) for event in shown_events(entry))
    line = typeset(Joined([*badges(view, entry), told], " "), view.lang) if told else ""
    return unlinked(view, line)


def _words(view: View, event: Event) -> Text:
    text, markdown = told_apart(view, event)
    return Joined([text, as_plain(view, markdown)]) if markdown else text or ""
