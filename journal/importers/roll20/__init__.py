"""A saved Roll20 chat archive, which holds its messages as data, as HTML, or as both."""

import re
from base64 import b64decode
from codecs import getincrementaldecoder
from pathlib import Path

from journal.errors import Refusal
from journal.importers.records import Reading, nth_message
from journal.importers.roll20 import msgdata, rendered
from journal.importers.salvage import objects_at
from journal.importers.values import loads

_MSGDATA = re.compile(r"""var\s+msgdata\s*=\s*["']([^"']*)""")
_MESSAGE = re.compile(r"""<div\b[^<>]*\bclass=["']?message\b""")


def recognises(text: str) -> bool:
    return bool(_MSGDATA.search(text) or (_MESSAGE.search(text) and "data-messageid" in text))


def read(text: str, path: Path) -> Reading:
    """The data is preferred: it has every die's size, and the author of every whisper."""
    found = _MSGDATA.search(text)
    data = _decode(found[1]) if found else ""
    pages = loads(data)
    if pages and isinstance(pages, dict | list):
        return msgdata.read(pages if isinstance(pages, list) else [pages])
    reading = rendered.read(text)
    if found and found[1] and pages not in ([], {}):
        return _salvaged(data, reading, path)
    return reading


def _salvaged(data: str, shown: Reading, path: Path) -> Reading:
    """The data is broken: what is whole in it, unless the page shows as much."""
    messages = dict(objects_at(data, 2 if data.lstrip().startswith("[") else 1))
    reading = msgdata.read([messages])
    if len(reading.records) > len(shown.records):
        reading.skip(nth_message(len(messages) + 1), "import.broken-from-here")
        return reading
    if not shown.records:
        raise Refusal("import.broken-archive", path=str(path))
    shown.skip("msgdata", "import.bad-json")
    return shown


def _decode(encoded: str) -> str:
    """As far as it goes, since a cut may fall anywhere in a group of four letters."""
    letters = re.sub(r"[^A-Za-z0-9+/]", "", encoded)
    data = b64decode((letters[:-1] if len(letters) % 4 == 1 else letters) + "==")
    try:
        return getincrementaldecoder("utf-8-sig")().decode(data)
    except UnicodeDecodeError:
        return data.decode("latin-1")
