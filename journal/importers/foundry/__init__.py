"""Foundry VTT's chat log, wherever it is kept: NeDB, LevelDB, a JSON archive or a world folder."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from journal.errors import Refusal
from journal.importers import leveldb
from journal.importers.foundry.message import is_message, read_message
from journal.importers.records import Fingerprints, Reading, Unreadable, line, nth_message
from journal.importers.salvage import objects_at
from journal.importers.values import clean, loads, mapping
from journal.messages import Message, Text
from journal.textfile import read_text

Document = tuple[Text, dict[str, object]]

# How a list of messages opens, alone or under a key, and how indented ones do.
_ARCHIVE = re.compile(r'\s*\[|\s*\{[^\[]{0,2000}?"messages"\s*:\s*\[|\s*(?=\{\n)')
_CLOSING = re.compile(r"[\s,]*\][\s}]*")


def read_folder(folder: Path) -> Reading:
    """A world, its data folder or its messages folder. LevelDB wins over a stale messages.db."""
    if leveldb.is_database(folder):
        return _read_database(folder)
    for data in (folder / "data", folder):
        if leveldb.is_database(data / "messages"):
            return _read_database(data / "messages")
        for name in ("messages.db", "chat.db"):
            if (data / name).is_file():
                return read_json(read_text(data / name), data / name)
    raise Refusal("import.not-a-world", path=str(folder))


def read_json(text: str, path: Path) -> Reading:
    reading = Reading("foundry")
    documents = list(_documents(text, reading))
    if reading.skipped and not documents:
        raise Refusal("import.broken-json", path=str(path))
    return _read_documents(documents, path, reading)


def _read_database(folder: Path) -> Reading:
    reading = Reading("foundry")
    contents = leveldb.read(folder)
    for name in contents.torn_logs:
        reading.skip(name, "import.torn-log")
    if contents.values and not any(key.startswith(b"!messages!") for key in contents.values):
        raise Refusal("import.not-a-chat-log", path=str(folder))
    documents = [
        (clean(key.decode(errors="replace")), mapping(loads(value)))
        for key, value in sorted(contents.values.items())
        if key.startswith(b"!messages!")
    ]
    return _read_documents(documents, folder, reading)


def _documents(text: str, reading: Reading) -> Iterator[Document]:
    whole = loads(text)
    if isinstance(whole, dict):
        whole = whole.get("messages", [whole])
    if isinstance(whole, list):
        return ((nth_message(n), mapping(item)) for n, item in enumerate(whole, 1))
    if opening := _ARCHIVE.match(text):
        return _salvaged(text[opening.end() :], reading)
    return _lines(text, reading)


def _salvaged(listed: str, reading: Reading) -> Iterator[Document]:
    """`listed` is what follows the bracket that opens an archive's messages."""
    count, source = 0, ""
    for count, (_, source) in enumerate(objects_at(listed, 0), 1):
        if data := mapping(source):
            yield nth_message(count), data
        else:
            reading.skip(nth_message(count), "import.bad-json")
    # A stray quote or bracket hides all that follows it, as a cut does.
    if not (source and _CLOSING.fullmatch(listed.rpartition(source)[2])):
        reading.skip(nth_message(count + 1), "import.broken-from-here")


def _lines(text: str, reading: Reading) -> Iterator[Document]:
    lines = text.rstrip().split("\n")
    for number, content in enumerate(lines, 1):
        if data := mapping(content):
            yield line(number), data
        elif content.strip():
            reading.skip(
                line(number), "import.cut-short" if number == len(lines) else "import.bad-json"
            )


def _read_documents(documents: Iterable[Document], path: Path, reading: Reading) -> Reading:
    standing = _standing(documents)
    if standing and not any(is_message(data) for _, data in standing.values()):
        raise Refusal("import.not-a-chat-log", path=str(path))
    users = _users(path.parent) if path.stem in ("messages", "chat") else {}
    for identifier, (place, data) in standing.items():
        try:
            if not is_message(data):
                raise Unreadable("import.not-a-message")
            reading.add(place, read_message(identifier, data, users))
        except Unreadable as error:
            reading.skipped.append(error.at(place))
    reading.sort_by_time()
    if any("class=" in str(data.get("content")) for _, data in standing.values()):
        reading.warnings.append(Message("import.cards-may-tell"))
    return reading


def _standing(documents: Iterable[Document]) -> dict[str, Document]:
    """NeDB only appends: a later line replaces or deletes an earlier one with its id."""
    standing: dict[str, Document] = {}
    fingerprints = Fingerprints("archive")
    for place, data in documents:
        identifier = clean(data.get("_id")) or fingerprints.next(clean(str(data.get("timestamp"))))
        if data.get("$$deleted"):
            standing.pop(identifier, None)
        elif "$$indexCreated" not in data and "$$indexRemoved" not in data:
            standing[identifier] = place, data
    return standing


def _users(data: Path) -> Mapping[str, str]:
    """Players' names, for what they say out of character. A log is still good without them."""
    try:
        if leveldb.is_database(data / "users"):
            users = [
                mapping(loads(value)) for value in leveldb.read(data / "users").values.values()
            ]
        else:
            users = [mapping(content) for content in read_text(data / "users.db").split("\n")]
    except (Refusal, OSError):
        return {}
    return {clean(user.get("_id")): clean(user["name"]) for user in users if "name" in user}
