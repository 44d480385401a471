"""Finding the file that a path means, however a terminal pasted it and a line then tidied it."""

import os
import re
import shlex
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def locate(folder: Path, typed: str) -> Path:
    """The first reading that exists, or else the likeliest, for the refusal to name."""
    readings = [folder / os.path.expanduser(one) for one in _readings(typed)]  # noqa: PTH111
    return next(filter(None, map(_existing, readings)), readings[-1])


def _readings(typed: str) -> Iterator[str]:
    yield typed
    is_from_windows = re.match(r"[A-Za-z]:\\|\\\\", typed)
    if typed.startswith("'") or (re.search(r"\\\W", typed) and not is_from_windows):
        with suppress(ValueError):
            yield (typed := " ".join(shlex.split(typed)))
    if typed.startswith("file://"):
        from urllib.request import url2pathname

        yield url2pathname(typed.removeprefix("file://").removeprefix("localhost"))


def _existing(path: Path) -> Path | None:
    """A line is in NFC, where a file that came from a Mac has its accents apart."""
    if os.access(path, os.F_OK):
        return path
    parent = _existing(path.parent) if path.parent != path else None
    with suppress(OSError):
        for one in parent.iterdir() if parent else ():
            if unicodedata.normalize("NFC", one.name) == path.name:
                return one
    return None
