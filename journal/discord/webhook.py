"""Discord's webhooks, over the standard library's HTTP.

The address is a secret. So no refusal quotes it, or an answer, or carries the error behind it.
"""

import json
import math
import re
import secrets
import time
from email.message import Message as Headers
from hashlib import sha256
from http.client import HTTPException
from ipaddress import ip_address
from typing import NamedTuple
from urllib import request
from urllib.error import URLError
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from journal.discord.drafts import Draft
from journal.errors import Refusal
from journal.table.album import MEDIA_TYPE

VARIABLE = "JOURNAL_DISCORD_WEBHOOK"
_DISCORD = re.compile(r"(.+\.)?discord(app)?\.com")
_OF_DISCORD = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[\w-]+)")
_PATIENCE = 30  # seconds, for an answer
_LONGEST_WAIT = 60  # seconds; asked for more, it stops and says so
_TRIES, _FAILURES = 10, 3
_NOT_TAKEN = (500, 503)  # any other 5xx is a gateway's, which cannot know
_UNKNOWN_MESSAGE, _NEEDS_A_THREAD = 10008, 220001


class InDoubt(Exception):
    """A new message went out and no answer came back. A webhook cannot ask what became of it."""


class _Answer(NamedTuple):
    status: int
    body: dict[str, object]
    headers: Headers


class Webhook:
    def __init__(self, address: str) -> None:
        parts = _checked(address)
        self._address = parts._replace(query="", fragment="").geturl()
        self._query = {key: value for key, value in parse_qsl(parts.query) if key == "thread_id"}
        self.name = sha256(f"{parts.path} {self._query}".encode()).hexdigest()[:32]
        self._rest = 0.0
        # With no handler for redirections, which would take the recap elsewhere.
        self._opener = request.OpenerDirector()
        is_https = parts.scheme == "https"
        self._opener.add_handler(request.HTTPSHandler() if is_https else request.HTTPHandler())
        if not _is_loopback(parts):
            self._opener.add_handler(request.ProxyHandler())

    def send(self, draft: Draft) -> str:
        """Gives the message's id, which Discord tells only to those who `wait`."""
        answer = self._ask("POST", "", draft, wait="true")
        id = str(answer.body.get("id"))
        if answer.status >= 300:
            raise _refusal(answer)
        if not re.fullmatch(r"[\w-]+", id) or "id" not in answer.body:
            raise InDoubt
        return id

    def edit(self, id: str, draft: Draft) -> bool:
        """False if someone has deleted that message."""
        return _was_there(self._ask("PATCH", f"/messages/{id}", draft))

    def delete(self, id: str) -> bool:
        return _was_there(self._ask("DELETE", f"/messages/{id}", None))

    def _ask(self, method: str, path: str, draft: Draft | None, **query: str) -> _Answer:
        address = f"{self._address}{path}?{urlencode(self._query | query)}".removesuffix("?")
        body, headers = _encoded(draft) if draft else (None, {})
        headers["User-Agent"] = "DiscordBot (campaign-journal, 1)"  # or Cloudflare may block it
        failures = 0
        for _ in range(_TRIES):
            time.sleep(self._rest)
            answer = self._exchange(request.Request(address, body, headers, method=method))
            if answer and answer.status < 500:
                self._rest = _rest_after(answer)
                if answer.status != 429:
                    return answer
                if self._rest > _LONGEST_WAIT:
                    break
            elif method == "POST" and not (answer and answer.status in _NOT_TAKEN):
                raise InDoubt
            elif (failures := failures + 1) < _FAILURES:
                self._rest = failures
            else:
                raise Refusal("discord.failing" if answer else "discord.dropped")
        raise Refusal("discord.rate-limited", seconds=math.ceil(self._rest))

    def _exchange(self, asked: request.Request) -> _Answer | None:
        """None if it went out whole, and nothing came back."""
        try:
            with self._opener.open(asked, timeout=_PATIENCE) as response:
                return _Answer(response.status, _as_object(response.read()), response.headers)
        except URLError as error:  # urllib wraps only what fails before the request is out
            detail = getattr(error.reason, "strerror", None) or type(error.reason).__name__
        except (OSError, HTTPException):
            return None
        raise Refusal("discord.unreachable", detail=detail)


def _checked(address: str) -> SplitResult:
    address = address.strip().strip("\"'<>")  # as cmd.exe keeps quotes, and chats add brackets
    if not address:
        raise Refusal("discord.no-webhook")
    parts = _split(address)
    if not parts or not (
        parts.scheme == "https" or (parts.scheme == "http" and _is_loopback(parts))
    ):
        raise Refusal("discord.bad-webhook")
    path = parts.path.rstrip("/")
    if not _DISCORD.fullmatch(parts.hostname or ""):
        return parts._replace(path=path)
    if not (found := _OF_DISCORD.fullmatch(path)):
        raise Refusal("discord.bad-webhook")
    # The address that Discord gives names no version, and so gets a deprecated one.
    return parts._replace(path=f"/api/v10{found[1]}")


def _split(address: str) -> SplitResult | None:
    try:
        parts = urlsplit(address)
        is_whole = (parts.hostname or "").encode("idna") and parts.port != 0
    except ValueError:
        return None
    is_plain = re.fullmatch("[!-~]+", address) and "@" not in parts.netloc
    return parts if is_whole and is_plain else None


def _is_loopback(parts: SplitResult) -> bool:
    try:
        return ip_address(parts.hostname or "").is_loopback
    except ValueError:
        return parts.hostname == "localhost"


def _encoded(draft: Draft) -> tuple[bytes, dict[str, str]]:
    """An edit keeps only the attachments that it lists."""
    picture = draft.picture
    listed = [{"id": 0, "filename": picture.name, "description": picture.alt}] if picture else []
    sent = {"content": draft.text, "allowed_mentions": {"parse": []}, "attachments": listed}
    payload = json.dumps(sent).encode()
    if picture is None:
        return payload, {"Content-Type": "application/json"}
    boundary = secrets.token_hex(16)
    parts = (
        ('"payload_json"', "application/json", payload),
        (f'"files[0]"; filename="{picture.name}"', MEDIA_TYPE, picture.data),
    )
    heading = "--{}\r\nContent-Disposition: form-data; name={}\r\nContent-Type: {}\r\n\r\n"
    body = b"".join(
        heading.format(boundary, name, kind).encode() + data + b"\r\n" for name, kind, data in parts
    )
    form = f"multipart/form-data; boundary={boundary}"
    return body + f"--{boundary}--\r\n".encode(), {"Content-Type": form}


def _as_object(body: bytes) -> dict[str, object]:
    try:
        found = json.loads(body)
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}


def _rest_after(answer: _Answer) -> float:
    """The seconds that Discord wants before the next request."""
    if answer.status == 429:
        return _seconds(answer.body.get("retry_after", answer.headers["Retry-After"]))
    is_spent = answer.headers["X-RateLimit-Remaining"] == "0"
    return min(_seconds(answer.headers["X-RateLimit-Reset-After"]), _LONGEST_WAIT) * is_spent


def _seconds(given: object) -> float:
    return float(str(given)) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", str(given)) else 1.0


def _was_there(answer: _Answer) -> bool:
    if answer.status >= 300 and answer.body.get("code") != _UNKNOWN_MESSAGE:
        raise _refusal(answer)
    return answer.status < 300


def _refusal(answer: _Answer) -> Refusal:
    code = answer.body.get("code")
    if answer.status in (401, 404):
        return Refusal("discord.webhook-gone")
    if code == _NEEDS_A_THREAD:
        return Refusal("discord.forum")
    return Refusal(
        "discord.rejected", status=answer.status, number=code if type(code) is int else 0
    )
