"""A read-only LevelDB reader.

The real library locks and rewrites a folder just by opening it, and its Python bindings lack
wheels for one system or another. This one copies each file into memory, and reads the copy.
"""

from pathlib import Path
from typing import NamedTuple

from journal.errors import Refusal
from journal.importers.leveldb.binary import Damaged
from journal.importers.leveldb.files import (
    Write,
    is_whole_table,
    log_writes,
    read_manifest,
    table_writes,
)
from journal.textfile import MAX_MEGABYTES, read_bytes

_TABLES = (".ldb", ".sst")


class Contents(NamedTuple):
    values: dict[bytes, bytes]
    torn_logs: list[str]  # read around the damage, as LevelDB itself does after a crash


def is_database(folder: Path) -> bool:
    return folder.is_dir() and bool(_numbered(folder))


def is_part(path: Path) -> bool:
    return path.name == "CURRENT" or path.name.startswith("MANIFEST-") or _is_numbered(path)


def read(folder: Path) -> Contents:
    files = _live_files(folder)
    if sum(file.stat().st_size for file in files) > MAX_MEGABYTES * 1_000_000:
        raise Refusal("textfile.file-too-large", path=str(folder), limit=MAX_MEGABYTES)
    latest: dict[bytes, Write] = {}
    torn_logs: dict[str, None] = {}
    for file in files:
        writes = table_writes if file.suffix in _TABLES else log_writes
        try:
            for write in writes(read_bytes(file)):
                if write is None:
                    torn_logs[file.name] = None
                elif write.key not in latest or write.sequence > latest[write.key].sequence:
                    latest[write.key] = write
        except Damaged:
            raise Refusal("import.damaged-database", path=str(file)) from None
    values = {key: write.value for key, write in latest.items() if write.value is not None}
    return Contents(values, list(torn_logs))


def _live_files(folder: Path) -> list[Path]:
    files = _numbered(folder)
    if not (folder / "CURRENT").exists():
        return files  # copied without its bookkeeping: sequence numbers still order the writes
    name = read_bytes(folder / "CURRENT").strip().decode("ascii", "replace")
    if name not in {path.name for path in folder.glob("MANIFEST-*")}:
        return files
    try:
        manifest = read_manifest(read_bytes(folder / name))
    except Damaged:
        raise Refusal("import.damaged-database", path=str(folder / name)) from None
    tables = {int(file.stem): file for file in files if file.suffix in _TABLES}
    live = manifest.tables
    if manifest.is_torn:  # its lost record may have added tables, in place of older ones
        newest = max(live, default=0)
        newer = {n for n in tables if n > newest and is_whole_table(read_bytes(tables[n]))}
        live = (live & tables.keys()) | newer if newer else live
    if missing := live - tables.keys():
        raise Refusal("import.incomplete-database", path=str(folder / f"{min(missing):06}.ldb"))
    logs = [
        file for file in files if file.suffix == ".log" and int(file.stem) >= manifest.first_log
    ]
    return [tables[number] for number in sorted(live)] + logs


def _numbered(folder: Path) -> list[Path]:
    return sorted(filter(_is_numbered, folder.iterdir()))


def _is_numbered(path: Path) -> bool:
    return len(path.stem) >= 6 and path.stem.isdecimal() and path.suffix in (*_TABLES, ".log")
