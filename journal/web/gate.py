"""Who is asking. Every request to the table passes here before any route sees it."""

import hmac
from contextlib import AbstractContextManager
from functools import cached_property
from typing import cast
from urllib.parse import urlsplit

from flask import Response, g, request

from journal.errors import Refusal
from journal.events import GM, PLAYERS
from journal.seats import Key
from journal.view import View
from journal.web.hosts import is_welcome
from journal.web.live import LiveTable
from journal.web.room import Room

CSRF_HEADER = "X-CSRF-Token"
_COOKIE_LIFE = 400 * 24 * 3600  # the most that browsers allow
_READING = ("GET", "HEAD", "OPTIONS")


class Visit:
    """One request. Where it comes from gives no right: a proxy's come from loopback too."""

    def __init__(self, room: Room) -> None:
        self.room = room
        scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
        self.by_cookie = scheme.lower() != "bearer"
        self.token = request.cookies.get(room.cookie, "") if self.by_cookie else bearer.strip()

    @cached_property
    def key(self) -> Key | None:
        """It may still be waiting for the GM."""
        return self.room.keys.find(self.token) if self.token else None

    @property
    def seat(self) -> str | None:
        """`gm`, a character's id, or None."""
        return self.key.seat if self.key and self.key.code is None else None

    @property
    def is_gm(self) -> bool:
        return self.seat == GM

    @property
    def csrf(self) -> str:
        """For a page to send back in `CSRF_HEADER`. A page on another port cannot read it."""
        return csrf_of(self.token)

    @property
    def table(self) -> LiveTable:
        if self.room.table is None:
            raise Refusal("web.no-campaign")
        return self.room.table

    def seated(self) -> str:
        if self.seat is None:
            raise Refusal("web.no-key")
        return self.seat

    def require_gm(self) -> None:
        if self.seated() != GM:
            raise Refusal("web.not-allowed")

    def view(self, *, as_players: bool = False) -> AbstractContextManager[View]:
        """The seat's own, or else what everyone knows. Use it within the block alone."""
        return self.table.view(PLAYERS if as_players else self.seated())

    def keep(self, response: Response, token: str) -> Response:
        """`Lax`, so that the seat is found again from a QR code or a link in a chat."""
        is_secure = self.is_through_proxy and str(self.room.address.public).startswith("https:")
        response.set_cookie(
            self.room.cookie, token, _COOKIE_LIFE, secure=is_secure, httponly=True, samesite="Lax"
        )
        return response

    @property
    def is_through_proxy(self) -> bool:
        public = self.room.address.public
        return bool(public) and _host().removesuffix(":443") == urlsplit(public).netloc


def csrf_of(token: str) -> str:
    return hmac.new(token.encode(errors="replace"), b"csrf", "sha256").hexdigest()


def current() -> Visit:
    return cast(Visit, g.visit)


def current_gm() -> Visit:
    """Turns anyone else away."""
    visit = current()
    visit.require_gm()
    return visit


def current_asker() -> Visit:
    """Any seat, which spends one of its questions."""
    visit = current()
    seat = visit.seated()
    visit.table.questions.take(seat)
    return visit


def check(room: Room) -> None:
    """Turns away another site's page, whether under a name of its own or with our cookie."""
    g.visit = visit = Visit(room)
    if not (visit.is_through_proxy or is_welcome(_host(), room.address.host)):
        raise Refusal("web.wrong-host")
    own = (None, f"http://{_host()}", room.address.public)
    if request.method in _READING and not request.path.startswith("/api/"):
        return
    if request.headers.get("Origin") not in own:
        raise Refusal("web.wrong-origin")
    if request.method not in _READING and visit.by_cookie and visit.seat:
        sent = request.headers.get(CSRF_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(sent, visit.csrf.encode()):
            raise Refusal("web.stale-page")


def _host() -> str:
    return request.headers.get("Host", "").lower()
