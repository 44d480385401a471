"""What every page has around it, whether published or live."""

from pathlib import Path
from typing import NamedTuple

from journal.view import View
from projections.recap.session import edition
from projections.recap.voice import Voice
from projections.rendering import Renderer
from projections.site.addresses import Addresses, session_page

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
)
_STYLE = ("site.css", "board.css", "icon.svg")
_SCRIPTS = ("replay.js", "search.js", "verifier.js", "verify.js")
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
    renderer.environment.globals.update(
        site=frame, links=Addresses(view).links(), page=session_page
    )
    return renderer


def asset(renderer: Renderer, template: str) -> list[bytes]:
    path = renderer.locate(template)
    assert path, template
    return [path.read_bytes()]
