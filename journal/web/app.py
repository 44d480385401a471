"""The routes. Every answer is made from the audience's view; no path reaches the disk."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from journal.campaign import Campaign
from journal.messages import known, say
from journal.table.album import MEDIA_TYPE, Album
from journal.web.follower import Follower
from journal.web.hosts import is_welcome
from projections.mishaps import tolerating
from projections.site import Site
from projections.site.frame import ASSETS, POLICY
from projections.site.screen import Screen

Report = Callable[[Exception], None]

_LIVE_ASSETS = ASSETS | {
    name: f"site/{name}" for name in ("table.js", "morph.js", "screen.css", "shown.css")
}
# Not `mimetypes`, which on Windows asks a registry that may call a script plain text.
TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "webp": MEDIA_TYPE,
    "jsonl": "application/jsonl",
}
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    # Or another site open in the same browser could load search-index.js, and read it.
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class LiveSite(NamedTuple):
    pages: Follower[Site]
    screen: Follower[Screen]


@contextmanager
def live_site(folder: Path, lang: str | None, audience: str) -> Iterator[LiveSite]:
    """The screen has a connection of its own, so that no long page holds it up."""
    with Campaign.open(folder, lang) as for_pages, Campaign.open(folder, lang) as for_screen:
        yield LiveSite(
            Follower(for_pages, audience, lambda view: Site(for_pages, view, live=True)),
            Follower(for_screen, audience, lambda view: Screen(view, folder)),
        )


@contextmanager
def live_app(folder: Path, lang: str, audience: str, host: str, report: Report) -> Iterator[Flask]:
    with live_site(folder, lang, audience) as site:
        app = Flask(__name__, static_folder=None)
        report = once_each(report)
        _add_guards(app, lang, host, report)
        add_site_routes(app, lambda: site, report)
        app.add_url_rule("/", "site_file")

        @app.get("/pictures/<name>")
        def picture_file(name: str) -> Response:
            with site.screen.latest() as screen:
                return picture_response(screen.album, name)

        yield app


def picture_response(album: Album, name: str) -> Response:
    """A browser asks again each time, so that a `hide` takes the picture back."""
    picture = album.named(name) or abort(404)
    is_held = request.if_none_match.contains(picture.hash)
    body = b"" if is_held else album.read(picture)
    response = Response(body, 304 if is_held else 200, mimetype=MEDIA_TYPE)
    response.headers["Cache-Control"] = "private, no-cache"
    response.set_etag(picture.hash)
    return response


def once_each(report: Report) -> Report:
    """A table screen asks three times a second."""
    reported: set[str] = set()

    def report_if_new(fault: Exception) -> None:
        if repr(fault) not in reported:
            reported.add(repr(fault))
            report(fault)

    return report_if_new


def add_site_routes(
    app: Flask,
    live: Callable[[], LiveSite],
    report: Report,
    joining: Callable[[], Sequence[str] | None] = lambda: None,
) -> None:
    @app.get("/table")
    @app.get("/table.html")
    def table_page() -> str:
        with live().screen.latest() as screen:
            _keep_edition(screen, request.args.getlist("after"))
            return screen.page(joining())

    @app.get("/screen.html")
    def screen_alone() -> Response:
        with live().screen.latest() as screen:
            _keep_edition(screen, request.if_none_match.as_set(include_weak=True))
            response = Response(screen.fragment, mimetype="text/html")
            response.set_etag(screen.tag)
        response.make_conditional(request)
        return response

    @app.get("/<name>")
    def site_file(name: str = "index.html") -> Response:
        if name in _LIVE_ASSETS:
            with live().screen.latest() as screen:
                content = screen.asset(_LIVE_ASSETS[name])
        else:
            with live().pages.latest() as site, tolerating() as mishaps:
                content = list(site.files[name]()) if name in site.files else abort(404)
            for fault in mishaps.values():
                report(fault)
        return Response(b"".join(content), mimetype=TYPES[name.rpartition(".")[2]])


def _keep_edition(screen: Screen, shown: Iterable[str]) -> None:
    if not all(map(screen.may_replace, shown)):
        abort(409)


def _add_guards(app: Flask, lang: str, host: str, report: Report) -> None:
    @app.before_request
    def check_host() -> None:
        if not is_welcome(request.headers.get("Host", ""), host):
            abort(400)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def turn_away(error: HTTPException) -> Response:
        key = f"site.http.{error.code}"
        words = say(lang, key) if known(key) else error.name
        return Response(words, error.code, mimetype="text/plain")

    @app.errorhandler(Exception)
    def apologise(fault: Exception) -> Response:
        """The cause names the GM's files, so it goes to their terminal and not to a player."""
        report(fault)
        return Response(say(lang, "site.http.503"), 503, mimetype="text/plain")
