"""Printing. A user's text never reaches the terminal as a control sequence."""

import codecs
import errno
import io
import json
import os
import re
import sys
import unicodedata

from journal.cli.settings import Settings
from journal.errors import Refusal
from journal.messages import say

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ASCII = {
    **dict.fromkeys("−–—─", "-"),
    **dict.fromkeys("·│", "|"),
    **dict.fromkeys("«»“”", '"'),
    **dict.fromkeys("‘’", "'"),
    "•": "*",
    "×": "x",
    "→": "->",
    "←": "<-",
    "≥": ">=",
    "≤": "<=",
    "œ": "oe",
    "Œ": "OE",
    "█": "#",
    "▶": ">",
}


def prepare_streams() -> None:
    codecs.register_error("journal", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="journal")
    if sys.platform == "win32" and (sys.stdout.isatty() or sys.stderr.isatty()):
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # the classic console prints colour codes unless asked


def is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument, and names no file."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    """For a console that is not UTF-8: `->` says more than `?`."""
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    parts = unicodedata.normalize("NFKD", _ASCII.get(letter, letter))
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    return plain.encode("ascii", "replace").decode(), error.start + 1


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def show(text: str = "", *, error: bool = False, colour: str | None = None) -> None:
    stream = sys.stderr if error else sys.stdout
    if colour and stream.isatty() and not os.environ.get("NO_COLOR"):
        from click import secho  # here alone, to keep click off the way of a plain roll

        secho(printable(text), stream, fg=colour)
    else:
        print(printable(text), file=stream, flush=True)


def as_json(data: object) -> str:
    """One line. Off a UTF-8 console it is escaped, so that no letter is lost."""
    utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    return json.dumps(data, ensure_ascii=not utf8)


def show_json(data: object) -> None:
    print(as_json(data), flush=True)


def report(settings: Settings, refusal: Refusal, line: int | None = None) -> None:
    refusal.lang = settings.lang
    if settings.json:
        show_json({"line": line, "error": refusal.as_json()})
        return
    message = refusal.message
    if line is not None:
        message = say(settings.lang, "cli.at-line", line=line, message=message)
    show(message, error=True, colour="red")
    if refusal.hint:
        show(refusal.hint, error=True)
