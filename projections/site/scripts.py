"""Data as scripts: a page opened from a file may load a script, but may not fetch."""

import json
from collections.abc import Iterable, Iterator
from functools import partial

from journal.events import Event, text_of
from journal.messages import Joined, Message, Text, catalogue, render
from journal.table.history import Entry
from journal.view import View
from projections.badges import badges
from projections.mishaps import attempt
from projections.narration import narrate
from projections.parts import Part
from projections.recap.model import Recap, Sentence
from projections.site.addresses import BETWEEN, session_of, session_page
from projections.site.replay import MARKDOWN, shown_events
from projections.writing.prose import as_plain
from projections.writing.typography import typeset

Row = tuple[int, str, str, str]
"""An entry or 0, the page that it leads to, what the link says, and the words."""


_as_json = json.JSONEncoder(separators=(",", ":")).encode


def search_index(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Each piece is some rows, `written`."""
    return _array("ENTRIES", pieces)


def written(rows: Iterable[Row]) -> bytes:
    return b"".join(map(_row, rows))


def search_rows(part: Part) -> bytes:
    return written(_searchable(part.view, part.entries()))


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


def export_script(lines: Iterable[bytes]) -> Iterator[bytes]:
    return _array("EXPORT_LINES", (_row(line.decode()) for line in lines))


def verdict_wording(lang: str) -> dict[str, str]:
    """The patterns of `journal verify`, and the few that only the browser needs."""
    site = catalogue(lang, "site").items()
    own = {key.removeprefix("verdict."): one for key, one in site if key.startswith("verdict.")}
    return {key: typeset(one, lang) for key, one in (catalogue(lang, "evidence") | own).items()}


def _array(name: str, rows: Iterable[bytes]) -> Iterator[bytes]:
    yield f"const {name} = [\n".encode()
    yield from rows
    yield b"];\n"


def _row(value: object) -> bytes:
    """In ASCII, whatever encoding a host announces; and with no `<`, should it ever be inlined."""
    return _as_json(value).replace("<", "\\u003c").encode() + b",\n"


def _searchable(view: View, entries: Iterable[Entry]) -> Iterator[Row]:
    for entry in entries:
        if text := attempt(entry.number, partial(_text, view, entry), str):
            session = session_of(view, entry.session)
            place = Message(
                "site.between" if session == BETWEEN else "site.session", number=session
            )
            yield entry.number, session_page("replay", session), place.say(view.lang), text


def _text(view: View, entry: Entry) -> str:
    told = Joined(_words(view, event) for event in shown_events(entry))
    return render(Joined([*badges(view, entry), told], " "), view.lang) if told else ""


def _words(view: View, event: Event) -> Text | None:
    return as_plain(view, text_of(event)) if event["type"] in MARKDOWN else narrate(view, event)
