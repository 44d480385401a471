"""The app behind `journal table`: its routes, and how each failure is answered."""

from flask import Flask, Response, jsonify, request
from flask.json.provider import DefaultJSONProvider
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from journal.errors import Refusal
from journal.web import api, door, gate, lobby, pages, panels, pictures, questions, sharing, world
from journal.web.app import HEADERS, Report, add_site_routes, once_each
from journal.web.room import Room

LARGEST_BODY = 256 * 1024  # the longest line fits, even with every letter escaped
# Under `no-referrer`, a browser sends `Origin: null` even to the page's own server.
_HEADERS = HEADERS | {"Referrer-Policy": "same-origin", "X-Frame-Options": "DENY"}
_REFUSED = 422
_STATUS = {
    **dict.fromkeys(("malformed", "malformed-field", "wrong-host"), 400),
    **dict.fromkeys(("no-key", "seat-is-empty", "spent-link"), 401),
    **dict.fromkeys(("not-allowed", "wrong-origin", "stale-page"), 403),
    "not-found": 404,
    "wrong-method": 405,
    **dict.fromkeys(("no-campaign", "already-open", "other-edition"), 409),
    **dict.fromkeys(("too-large", "file-too-large", "line-too-long"), 413),
    **dict.fromkeys(("too-fast", "too-many-knocks"), 429),
    "unavailable": 503,
}
_OF_HTTP = {404: "not-found", 405: "wrong-method", 409: "other-edition", 413: "too-large"}
_ADVICE = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


class _AsPrinted(DefaultJSONProvider):
    sort_keys = False


def table_app(room: Room, report: Report) -> Flask:
    app, report = Flask(__name__, static_folder=None), once_each(report)
    app.json = _AsPrinted(app)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.before_request(lambda: gate.check(room))
    app.after_request(_with_headers)
    for module in (api, questions, door, lobby, sharing, pages, panels, pictures, world):
        app.register_blueprint(module.routes)
    add_site_routes(app, lambda: gate.current().table.site, report, lambda: room.address.for_phones)

    @app.errorhandler(Refusal)
    def refuse(refusal: Refusal) -> Response:
        if refusal.is_of_the_store and room.table:
            return apologise(refusal)
        return _failure(refusal, room.lang)

    @app.errorhandler(HTTPException)
    def turn_away(error: HTTPException) -> Response:
        response = _failure(Refusal(f"web.{_OF_HTTP.get(error.code or 0, 'malformed')}"), room.lang)
        if isinstance(error, MethodNotAllowed):
            response.allow.update(error.valid_methods or ())
        return response

    @app.errorhandler(Exception)
    def apologise(fault: Exception) -> Response:
        """The cause names the GM's files, so it goes to the GM and never to a player."""
        report(fault)
        cause = fault if isinstance(fault, Refusal) and _is_gm() else Refusal("web.unavailable")
        response = _failure(cause, room.lang)
        response.status_code = _STATUS["unavailable"]
        return response

    return app


def _is_gm() -> bool:
    try:
        return gate.current().is_gm
    except Refusal:  # the keys themselves cannot be read
        return False


def _failure(refusal: Refusal, lang: str) -> Response:
    refusal.lang = lang
    if request.path.startswith(("/api/", "/ui/")):
        response = jsonify(error=refusal.as_json())
    else:
        response = Response(f"{refusal.message}\n{refusal.hint}\n", mimetype="text/plain")
    response.status_code = _STATUS.get(refusal.code, _REFUSED)
    response.headers.update(_ADVICE.get(response.status_code, {}))
    return response


def _with_headers(response: Response) -> Response:
    """A route may set its own, such as a longer cache for a script."""
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
