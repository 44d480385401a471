"""Printing. A user's text never reaches the terminal as a control sequence."""

import io
import json
import re
import sys
from typing import Any

from journal.cli.base import Settings
from journal.errors import Refusal
from journal.messages import say

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def show(text: str = "", *, error: bool = False) -> None:
    print(_CONTROL.sub("\ufffd", text), file=sys.stderr if error else sys.stdout, flush=True)


def as_json(data: Any) -> str:
    """One line. Off a UTF-8 console it is escaped, so that no letter is lost."""
    utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    return json.dumps(data, ensure_ascii=not utf8)


def show_json(data: Any) -> None:
    print(as_json(data), flush=True)


def report(settings: Settings, refusal: Refusal, line: int | None = None) -> None:
    refusal.lang = settings.lang
    if settings.json:
        show_json({"line": line, "error": refusal.as_json()})
        return
    message = refusal.message
    if line is not None:
        message = say(settings.lang, "cli.at-line", line=line, message=message)
    show(f"{message}\n{refusal.hint}".strip(), error=True)
