"""Telling formats apart by their content, since file names lie."""

import re
from pathlib import Path

from journal.errors import Refusal
from journal.importers import foundry, leveldb, roll20, sheet
from journal.importers.foundry import text_export
from journal.importers.records import Options, Reading
from journal.importers.sheet.grid import is_workbook
from journal.importers.values import clean
from journal.textfile import cannot_read, decode, read_bytes

_JSON = re.compile(r'[\s\[]*(\{\s*("|\}|$)|\]|$)')


def read(path: Path, options: Options) -> Reading:
    """Everything that `path` holds, or a refusal that says why it holds nothing."""
    try:
        reading = _read_path(path, options)
    except OSError as error:
        raise cannot_read(path, error) from None
    if reading.records:
        reading.file = clean(path.resolve().name)
        return reading
    if reading.skipped:
        raise Refusal("import.nothing-readable", path=str(path), **reading.skipped[0]._asdict())
    raise Refusal("import.empty", path=str(path))


def _read_path(path: Path, options: Options) -> Reading:
    if path.is_dir():
        return foundry.read_folder(path)
    if path.is_file() and (leveldb.is_part(path) or path.name == "world.json"):
        return foundry.read_folder(path.parent)
    if path.name == "messages.db" and leveldb.is_database(path.with_suffix("")):
        return foundry.read_folder(path.parent)
    data = read_bytes(path)
    if is_workbook(data):
        return sheet.read_workbook(data, path, options)
    if data.startswith(b"SQLite format 3"):
        raise Refusal("import.sqlite", path=str(path))
    return _read_text(decode(data), path, options)


def _read_text(text: str, path: Path, options: Options) -> Reading:
    if not text.strip():
        raise Refusal("import.empty", path=str(path))
    if _JSON.match(text):
        return foundry.read_json(text, path)
    if text_export.recognises(text):
        return text_export.read(text, options)
    if roll20.recognises(text):
        return roll20.read(text, path)
    if text.lstrip().startswith("<"):
        raise Refusal("import.other-page", path=str(path))
    return sheet.read_csv(text, path, options)
