"""LevelDB's three kinds of file: logs, sorted tables and the manifest."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from journal.importers.leveldb.binary import Cursor, Damaged, checksum, unsnap

_LOG_BLOCK = 32_768
_LOG_HEADER = 7
_WHOLE, _FIRST, _MIDDLE, _LAST = 1, 2, 3, 4
_TABLE_MAGIC = (0xDB4775248B80FB57).to_bytes(8, "little")
_TABLE_FOOTER = 48


class Write(NamedTuple):
    key: bytes
    sequence: int
    value: bytes | None  # None deletes the key


class Manifest(NamedTuple):
    tables: set[int]
    first_log: int
    is_torn: bool  # so it may not know of the latest tables


def log_writes(data: bytes) -> Iterator[Write | None]:
    """None stands for what damage took."""
    for record in _log_records(data):
        try:
            yield from [None] if record is None else list(_batch(Cursor(record)))
        except Damaged:
            yield None


def _batch(batch: Cursor) -> Iterator[Write]:
    first, count = batch.fixed(8), batch.fixed(4)
    for sequence in range(first, first + count):
        is_put, key = batch.fixed(1), batch.sized()
        yield Write(key, sequence, batch.sized() if is_put else None)


def is_whole_table(data: bytes) -> bool:
    return data.endswith(_TABLE_MAGIC)


def table_writes(data: bytes) -> Iterator[Write]:
    if not is_whole_table(data):
        raise Damaged
    footer = Cursor(data[-_TABLE_FOOTER:])
    footer.varint(), footer.varint()  # where the filters are, which only speed up look-ups
    for _, handle in _block_entries(_block(data, footer)):
        for key, value in _block_entries(_block(data, Cursor(handle))):
            sequence, is_put = divmod(int.from_bytes(key[-8:], "little"), 256)
            yield Write(key[:-8], sequence, value if is_put else None)


def read_manifest(data: bytes) -> Manifest:
    """The files that count. A leftover one could bring deleted records back."""
    tables: set[tuple[int, int]] = set()
    first_log = 0
    records = list(_log_records(data))
    for record in takewhile(lambda record: record is not None, records):
        edit = Cursor(record or b"")
        while edit:
            match edit.varint():
                case 1:  # the comparator's name
                    edit.sized()
                case 2:
                    first_log = edit.varint()
                case 3 | 4 | 9:  # counters
                    edit.varint()
                case 5:  # where a level's next compaction starts
                    edit.varint(), edit.sized()
                case 6:
                    tables.discard((edit.varint(), edit.varint()))
                case 7:  # level and number, then size and range of keys
                    tables.add((edit.varint(), edit.varint()))
                    edit.varint(), edit.sized(), edit.sized()
                case _:
                    raise Damaged
    return Manifest({number for _, number in tables}, first_log, None in records)


def _log_records(data: bytes) -> Iterator[bytes | None]:
    """As LevelDB does, it gives up the rest of a damaged block, and goes on with the next."""
    parts: list[bytes] = []
    for start in range(0, len(data), _LOG_BLOCK):
        try:
            for kind, part in _fragments(data[start : start + _LOG_BLOCK]):
                goes_on = kind in (_MIDDLE, _LAST)
                if goes_on != bool(parts):
                    yield None
                if not goes_on:
                    parts = [part]
                elif parts:
                    parts.append(part)
                if parts and kind in (_WHOLE, _LAST):
                    yield b"".join(parts)
                    parts = []
        except Damaged:
            yield None
            parts = []
    if parts:
        yield None


def _fragments(block: bytes) -> Iterator[tuple[int, bytes]]:
    # Zeros fill the end of a block, and the room that a running database has reserved.
    cursor = Cursor(block)
    left = len(block.rstrip(b"\x00"))
    while left > 0:
        stored, size = cursor.fixed(4), cursor.fixed(2)
        body = cursor.take(1 + size)
        if checksum(body) != stored:
            raise Damaged
        yield body[0], body[1:]
        left -= _LOG_HEADER + size


def _block(data: bytes, handle: Cursor) -> bytes:
    offset, size = handle.varint(), handle.varint()
    cursor = Cursor(data[offset : offset + size + 5])
    body = cursor.take(size + 1)
    if cursor.fixed(4) != checksum(body) or body[-1] > 1:
        raise Damaged
    return unsnap(body[:-1]) if body[-1] else body[:-1]


def _block_entries(block: bytes) -> Iterator[tuple[bytes, bytes]]:
    restarts = int.from_bytes(block[-4:], "little")
    cursor = Cursor(block[: -4 * (restarts + 1)])
    key = b""
    while cursor:
        shared, own, size = cursor.varint(), cursor.varint(), cursor.varint()
        key = key[:shared] + cursor.take(own)
        yield key, cursor.take(size)
