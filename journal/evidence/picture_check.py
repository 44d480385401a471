"""Pictures against the hashes that their events record."""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator

from journal.events import Event, each
from journal.events.pictures import PictureAdded
from journal.evidence.findings import Findings
from journal.pictures import hash_of
from journal.store.pictures import Pictures

OPENING = b'{"picture":'  # of a picture's line in an export
_LINE = re.compile(rb'\{"picture":"([0-9a-f]{64})","data":"([A-Za-z0-9+/]*={0,2})"\}')


class PictureCheck:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._named: dict[str, int] = {}  # each hash, and the latest entry to name it
        self._carried: set[str] = set()

    def read(self, event: Event) -> None:
        for added in each(PictureAdded, [event]):
            if not re.fullmatch("[0-9a-f]{64}", added["picture"]):
                raise ValueError(added)
            self._named[added["picture"]] = added["entry"]

    def sift(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """Checks the pictures of an export, and gives its other lines."""
        for line in lines:
            if not line.startswith(OPENING):
                yield line
                continue
            hash, data = picture_in(line) or ("", b"")
            self._carried.add(hash)
            if hash not in self._named:
                self._findings.add(0, "evidence.picture-stray")
            elif not data:
                self._findings.add(self._named[hash], "evidence.picture-lost")
            elif hash_of(data) != hash:
                self._findings.add(self._named[hash], "evidence.picture-altered")

    def require_all(self) -> None:
        """Of the GM's export."""
        for hash in self._named.keys() - self._carried:
            self._findings.add(self._named[hash], "evidence.picture-missing")

    def compare(self, stored: Pictures) -> None:
        for hash, entry in self._named.items():
            if stored.get(hash) is None:
                self._findings.add(entry, "evidence.picture-lost")


def picture_in(line: bytes) -> tuple[str, bytes] | None:
    """The hash that a line states, and its bytes."""
    found = _LINE.fullmatch(line)
    return (found[1].decode(), b64decode(found[2])) if found and len(found[2]) % 4 == 0 else None
