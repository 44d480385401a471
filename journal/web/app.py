"""The routes. Every answer is made from the audience's view; no path reaches the disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from journal.campaign import Campaign
from journal.messages import known, say
from journal.web.follower import Follower
from journal.web.hosts import is_welcome
from projections.site import Site
from projections.site.frame import ASSETS, POLICY
from projections.site.screen import Screen

Report = Callable[[Exception], None]

_LIVE_ASSETS = ASSETS | {"table.js": "site/table.js"}
# Not `mimetypes`, which on Windows asks a registry that may call a script plain text.
_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "jsonl": "application/jsonl",
}
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    # Or another site open in the same browser could load search-index.js, and read it.
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


@contextmanager
def live_app(folder: Path, lang: str, audience: str, host: str, report: Report) -> Iterator[Flask]:
    """The screen has a connection of its own, so that no long page holds it up."""
    with Campaign.open(folder, lang) as for_pages, Campaign.open(folder, lang) as for_screen:
        app = Flask(__name__, static_folder=None)
        _add_guards(app, lang, host, report)
        _add_routes(
            app,
            Follower(for_pages, audience, lambda view: Site(for_pages, view, live=True)),
            Follower(for_screen, audience, lambda view: Screen(view, folder)),
        )
        yield app


def _add_routes(app: Flask, pages: Follower[Site], table: Follower[Screen]) -> None:
    @app.get("/table")
    @app.get("/table.html")
    def table_page() -> str:
        with table.latest() as screen:
            return screen.page()

    @app.get("/screen.html")
    def screen_alone() -> Response:
        with table.latest() as screen:
            response = Response(screen.fragment, mimetype="text/html")
            response.set_etag(screen.tag)
        response.make_conditional(request)
        return response

    @app.get("/")
    @app.get("/<name>")
    def site_file(name: str = "index.html") -> Response:
        if name in _LIVE_ASSETS:
            with table.latest() as screen:
                content = screen.asset(_LIVE_ASSETS[name])
        else:
            with pages.latest() as site:
                content = list(site.files[name]()) if name in site.files else abort(404)
        return Response(b"".join(content), mimetype=_TYPES[name.rpartition(".")[2]])


def _add_guards(app: Flask, lang: str, host: str, report: Report) -> None:
    reported: set[str] = set()

    @app.before_request
    def check_host() -> None:
        if not is_welcome(request.headers.get("Host", ""), host):
            abort(400)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def turn_away(error: HTTPException) -> Response:
        key = f"site.http.{error.code}"
        words = say(lang, key) if known(key) else error.name
        return Response(words, error.code, mimetype="text/plain")

    @app.errorhandler(Exception)
    def apologise(fault: Exception) -> Response:
        """The cause names the GM's files, so it goes to their terminal and not to a player."""
        if repr(fault) not in reported:  # a table screen asks three times a second
            reported.add(repr(fault))
            report(fault)
        return Response(say(lang, "site.http.503"), 503, mimetype="text/plain")
