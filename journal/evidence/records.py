"""Rows of journal.db and lines of an export, read alike, and with no trust in either."""

import codecs
import io
import json
import re
from binascii import unhexlify
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from journal.errors import Refusal
from journal.events import GM, PLAYERS, Event
from journal.evidence.export import VERSION
from journal.evidence.findings import MALFORMED
from journal.proof import chain
from journal.store import mapper
from journal.store.mapper import Link
from journal.textfile import cannot_read

_HEADER = re.compile(rb'\{"journal_export":1,"audience":"([^"]*)","events":(\d{1,15})\}')
_VERSION = re.compile(rb'\{"journal_export":(\d{1,9})')
_LINE = re.compile(
    rb'\{"position":(\d{1,15}),"entry":(\d{1,15}),"public":(true|false),"head":"([0-9a-f]{64})",'
    rb'(?:"leaf":"([0-9a-f]{64})"|"salt":"([0-9a-f]{32})","event":(.*))\}'
)
_ENTRY = re.compile(rb'"entry": ?(\d{1,15})')
_CONSOLE_CODE_PAGES = ("cp850", "cp437", "cp858", "cp863", "cp852", "cp866", "cp1252")
_scan = json.JSONDecoder().raw_decode


class Record(NamedTuple):
    """One place in the chain, as its source states it."""

    position: int
    entry: int
    public: bool
    head: bytes
    leaf: bytes
    event: Event | None  # None for a bare leaf
    link: Link | None
    labelled: bool  # whether what is written beside the event agrees with it


class Header(NamedTuple):
    """What an export says of itself. No hash covers it, so it is held against what follows."""

    is_full: bool
    events: int


class Unreadable(NamedTuple):
    entry: int | None  # where that much can still be made out


def from_rows(rows: Iterable[tuple[object, bytes, bytes]]) -> Iterator[Record | Unreadable]:
    for position, topic, row in rows:
        link = mapper.from_row(row)
        event = link and _parse(link.stored)
        if link is None or event is None or type(position) is not int:
            yield _unreadable(row or b"")
            continue
        public, leaf = event["audience"] == PLAYERS, chain.leaf(link.salt, link.stored)
        labelled = topic == event["type"].encode(errors="replace")
        yield Record(position, event["entry"], public, link.head, leaf, event, link, labelled)


def from_line(line: bytes) -> Record | Unreadable:
    found = _LINE.fullmatch(line)
    if not found:
        return _unreadable(line)
    position, entry, flag, head, leaf, salt, stored = found.groups()
    place = int(position), int(entry), flag == b"true", unhexlify(head)
    if leaf:
        return Record(*place, unhexlify(leaf), None, None, True)
    link, event = Link(unhexlify(salt), place[3], stored), _parse(stored)
    if event is None:
        return _unreadable(line)
    labelled = (event["entry"], event["audience"] == PLAYERS) == place[1:3]
    return Record(*place, chain.leaf(link.salt, stored), event, link, labelled)


def read_header(header: bytes) -> Header | None:
    """None if it is no export's first line."""
    if (version := _VERSION.match(header)) and int(version[1]) > VERSION:
        raise Refusal("evidence.newer-export", found=int(version[1]), known=VERSION)
    found = _HEADER.fullmatch(header)
    return Header(found[1] == GM.encode(), int(found[2])) if found else None


def read_lines(path: Path) -> Iterator[bytes]:
    """A file's lines in UTF-8, though Notepad or PowerShell may have saved it their own way."""
    try:
        with path.open("rb") as file:
            start = file.peek(3)
            if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                yield from _ungarbled(map(str.encode, io.TextIOWrapper(file, "utf-16", "replace")))
            elif start.startswith(codecs.BOM_UTF8):
                yield from _ungarbled(file)
            else:
                yield from map(_in_utf8, file)
    except OSError as error:
        raise cannot_read(path, error) from None


def _in_utf8(line: bytes) -> bytes:
    """What Notepad calls ANSI is Windows-1252."""
    try:
        line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace").encode()
    return line


def _ungarbled(lines: Iterable[bytes]) -> Iterator[bytes]:
    """PowerShell 5.1's `>` reads UTF-8 in the console's code page. The hash says which it was."""
    previous = chain.GENESIS
    for line in trimmed(lines):
        readings = (line, *_encoded_back(line)) if not line.isascii() else ()
        yield next((one for one in readings if _follows(previous, from_line(one))), line)
        if found := _LINE.fullmatch(line):
            previous = unhexlify(found[4])


def _encoded_back(line: bytes) -> Iterator[bytes]:
    for code_page in _CONSOLE_CODE_PAGES:
        with suppress(UnicodeError):
            yield line.decode().encode(code_page)


def _follows(previous: bytes, record: Record | Unreadable) -> bool:
    if isinstance(record, Unreadable):
        return False
    return record.head == chain.link(previous, *record[:3], record.leaf)


def trimmed(lines: Iterable[bytes]) -> Iterator[bytes]:
    return filter(None, (line.removeprefix(codecs.BOM_UTF8).strip() for line in lines))


def _parse(stored: bytes) -> Event | None:
    """None unless it is one JSON object with the envelope that every check relies on."""
    try:
        text = stored.decode()
        event: Event
        event, end = _scan(text)
        numbers = type(event["entry"]) is type(event["v"]) is int and 0 <= event["entry"] < 10**15
        words = type(event["type"]) is type(event["audience"]) is str
    except MALFORMED:
        return None
    return event if numbers and words and end == len(text) else None


def _unreadable(data: bytes) -> Unreadable:
    found = _ENTRY.search(data)
    return Unreadable(int(found[1]) if found else None)
