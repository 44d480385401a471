"""Text files as people really save them: from Notepad, Excel, Word or an old Mac."""

import codecs
import re
import unicodedata
from pathlib import Path

from journal.errors import Refusal

MAX_MEGABYTES = 500
VAULT_MANIFEST = ".journal-vault.json"  # `publish` writes it, and `import` knows our folders by it
# What Excel would run as a formula. Exports put an apostrophe in front, and imports take it off.
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")

# UTF-32 comes first, since its little-endian mark starts like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PROBE = 4096
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FAMILIAR = re.compile("[\xa0-\u017f\u0400-\u04ff\u2010-\u2026\ufeff]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Refusal("textfile.is-a-folder", path=str(path))
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise Refusal("textfile.file-too-large", path=str(path), limit=MAX_MEGABYTES)
        return path.read_bytes()
    except OSError as error:
        raise cannot_read(path, error) from None


def cannot_read(path: Path, error: OSError) -> Refusal:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return Refusal("textfile.no-such-file", path=str(path))
    return Refusal("textfile.unreadable-file", path=str(path), reason=error.strerror or str(error))


def decode(data: bytes) -> str:
    """The text in `data`, in NFC, with \\n for every kind of line end."""
    wide = _wide_encoding(data)
    text = data.decode(wide, "replace") if wide else _decode_narrow(data)
    # A crash can pad a file with zeros, and DOS tools end theirs with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if _is_binary(text[:_PROBE]) or (data and not data.strip(b"\x00")):
        raise Refusal("textfile.not-text")
    lines = text.replace("\x00", "").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", lines)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each Latin letter.
    head = data[:_PROBE]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 and min(even, odd) <= len(head) // 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_narrow(data: bytes) -> str:
    """UTF-8, Windows-1252, or a mix: two editors may have shared one file."""
    text = data.decode("utf-8", "surrogateescape")
    if not _STRAY_BYTE.search(text):
        return text
    # "É»" in Windows-1252 happens to be valid UTF-8, so only a familiar letter proves a mix.
    if not _FAMILIAR.search(text):
        return data.decode("cp1252", "replace")
    return _STRAY_BYTE.sub(
        lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace"), text
    )


def _is_binary(head: str) -> bool:
    return head.count("\x00") > 1 or len(_CONTROLS.findall(head)) > 1 + len(head) // 50
