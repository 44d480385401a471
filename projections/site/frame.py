"""What every page has around it, whether published or live."""

import re
from collections.abc import Container
from functools import partial
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from journal.view import View
from projections.recap.session import edition
from projections.recap.voice import Voice
from projections.rendering import Links, Renderer
from projections.site.addresses import Addresses, session_page

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
)
_NUMBER = re.compile("(#[0-9]{1,15})")
_STYLE = ("site.css", "board.css", "icon.svg")
_SCRIPTS = ("replay.js", "search.js", "stems.js", "session.js", "verifier.js", "verify.js")
ASSETS = {"recap.css": "recap/recap.css"} | {name: f"site/{name}" for name in (*_STYLE, *_SCRIPTS)}
"""Each file of the site that is copied as it is, with the name of its template."""


class Frame(NamedTuple):
    title: str
    edition: str | None
    entry: int  # the last that this audience sees
    live: bool
    policy: str


def site_renderer(view: View, folder: Path, *, live: bool) -> Renderer:
    """Its templates are given `site`, `links` and `page`."""
    renderer = Renderer(view, folder)
    frame = Frame(view.about.title, edition(Voice(view)), view.now.entry, live, POLICY)
    links = Addresses(view).links()
    renderer.environment.globals.update(site=frame, links=links, page=session_page)
    renderer.environment.filters["numbered"] = partial(_numbered, links)
    return renderer


def _numbered(links: Links, text: str, entries: Container[int]) -> Markup:
    """Each `#12` that is among `entries` becomes a link."""

    def linked(piece: str) -> str:
        number = int(piece[1:]) if _NUMBER.fullmatch(piece) else 0
        address = number in entries and links.entry(number)
        return (
            Markup('<a class="entry" href="{}">{}</a>').format(address, piece) if address else piece
        )

    return Markup().join(map(linked, _NUMBER.split(text)))


def asset(renderer: Renderer, template: str) -> list[bytes]:
    path = renderer.locate(template)
    assert path, template
    return [path.read_bytes()]
