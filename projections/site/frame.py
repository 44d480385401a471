"""What every page has around it, whether published or live."""

import re
from collections.abc import Container
from functools import partial
from pathlib import Path

from markupsafe import Markup, escape

from journal.table.links import LINK
from journal.view import View
from projections.recap.session import edition
from projections.recap.voice import Voice
from projections.rendering import Links, Renderer
from projections.site.addresses import Holder, links_through, session_holding, session_page
from projections.writing.prose import link_of, unlinked

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
)
_LINKS = re.compile(f"{LINK.pattern}|#([0-9]{{1,15}})")
_ANCHOR = Markup('<a href="{}">{}</a>')
_ENTRY_ANCHOR = Markup('<a class="entry" href="{}">{}</a>')
_STYLE = ("site.css", "board.css", "icon.svg")
_SCRIPTS = ("replay.js", "search.js", "stems.js", "session.js", "verifier.js", "verify.js")
ASSETS = {"recap.css": "recap/recap.css"} | {name: f"site/{name}" for name in (*_STYLE, *_SCRIPTS)}
"""Each file of the site that is copied as it is, with the name of its template."""


class Frame:
    policy = POLICY

    def __init__(self, renderer: Renderer, *, live: bool) -> None:
        self._renderer = renderer
        self.title = renderer.view.about.title
        self.edition = edition(Voice(renderer.view))
        self.live = live

    @property
    def entry(self) -> int:
        """The last that this audience sees. A page that shows it is made again each time."""
        return self._renderer.view.now.entry


def site_renderer(
    view: View, folder: Path, holder: Holder = session_holding, *, live: bool
) -> Renderer:
    """Its templates are given `site`, `links` and `page`."""
    renderer = Renderer(view, folder)
    frame, links = Frame(renderer, live=live), links_through(lambda: renderer.view, holder)
    renderer.environment.globals.update(site=frame, links=links, page=session_page)
    renderer.environment.filters["linked"] = partial(_linked, renderer, links)
    renderer.environment.filters["unlinked"] = lambda text: unlinked(renderer.view, text)
    return renderer


def _linked(renderer: Renderer, links: Links, text: str, entries: Container[int] = ()) -> Markup:
    """In plain text, each `[[Name]]` becomes a link, and each `#12` that is among `entries`."""
    if not entries and "[[" not in text:  # most lines, which need none of the slow work
        return escape(text)
    pieces: list[str] = []
    done = 0
    for found in _LINKS.finditer(text):
        name, label, number = found.groups()
        if name:
            id, today = link_of(renderer.view, name.strip())
            address, words = id and links.character(id), label or today
        else:
            address, words = links.entry(int(number)) if int(number) in entries else None, found[0]
        anchor = _ANCHOR if name else _ENTRY_ANCHOR
        pieces += text[done : found.start()], anchor.format(address, words) if address else words
        done = found.end()
    return Markup().join([*pieces, text[done:]])


def asset(renderer: Renderer, template: str) -> list[bytes]:
    path = renderer.locate(template)
    assert path, template
    return [path.read_bytes()]
