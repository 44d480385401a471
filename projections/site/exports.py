"""The players' export, as a file and as a script. An evening only adds lines to them."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from journal.campaign import Campaign
from journal.events import PLAYERS
from journal.evidence.export import event_lines, header_line
from projections.parts import Parts
from projections.site import scripts
from projections.site.folder import digest_of

_BATCH = 1000  # lines
_SCRIPT_ENDS = b"const EXPORT_LINES = [\n", b"];\n"


class Exports:
    """The players' in every edition, since the GM's holds the seeds of dice not yet rolled."""

    def __init__(self, campaign: Campaign, parts: Parts) -> None:
        self._stream, entry = campaign.stream, parts.view.head
        self._readers = campaign.view(PLAYERS).audience
        self._last = self._stream.head(entry).position
        self._kept = parts.aside("export", self._readers.stamp(entry)).results
        self._batches = cache(self._read)
        self.folder: Path | None = None  # where an earlier publication may be
        self.files = {"export.jsonl": self._file, "export.js": self._script}

    def note(self, name: str, digest: str) -> None:
        self._kept[name] = digest, self._last

    def _file(self) -> Iterator[bytes]:
        return self._grown("export.jsonl", b"".join, b"", b"")

    def _script(self) -> Iterator[bytes]:
        return self._grown("export.js", _as_rows, *_SCRIPT_ENDS)

    def _grown(
        self, name: str, write: Callable[[list[bytes]], bytes], opening: bytes, closing: bytes
    ) -> Iterator[bytes]:
        yield opening + write([header_line(self._readers, self._last)])
        old, count = self._published(name)
        if count:
            yield old[old.index(b"\n", len(opening)) + 1 : len(old) - len(closing)]
        yield from map(write, self._batches(count))
        yield closing

    def _published(self, name: str) -> tuple[bytes, int]:
        """The file and its number of events, if it is the one last noted."""
        match self._kept.get(name), self.folder:
            case (digest, int(count)), Path() as folder if (folder / name).is_file():
                old = (folder / name).read_bytes().replace(b"\r", b"")
                if digest_of([old]) == digest:
                    return old, count
        return b"", 0

    def _read(self, after: int) -> list[list[bytes]]:
        lines = event_lines(self._stream, self._readers, after + 1, self._last)
        return list(iter(lambda: list(islice(lines, _BATCH)), []))


def _as_rows(lines: list[bytes]) -> bytes:
    return scripts.strings([line.decode() for line in lines])
