"""The players' export, as a file and as a script. An evening only adds lines to them."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO
from weakref import finalize

from journal.campaign import Campaign
from journal.events import PLAYERS
from journal.evidence.export import event_lines, header_line
from projections.parts import Parts
from projections.site import scripts
from projections.site.folder import digest_of

_BATCH = 1 << 18  # bytes
_LINES = 1000
_SCRIPT_ENDS = b"const EXPORT_LINES = [\n", b"];\n"


class Exports:
    """The players' in every edition, since the GM's holds the seeds of dice not yet rolled."""

    def __init__(self, campaign: Campaign, parts: Parts) -> None:
        self._stream, entry = campaign.stream, parts.view.head
        self._readers = campaign.view(PLAYERS).audience
        self._last = self._stream.head(entry).position
        self._kept = parts.aside("export", self._readers.stamp(entry)).results
        self._spool: tuple[int, IO[bytes]] | None = None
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
        count = yield from self._published(name, opening)
        yield from map(write, self._batches(count))
        yield closing

    def _published(self, name: str, opening: bytes) -> Generator[bytes, None, int]:
        """Yields the file's events if it is the one last noted, and gives their number."""
        match self._kept.get(name), self.folder:
            case (digest, int(count)), Path() as folder if (folder / name).is_file():
                with (folder / name).open("rb") as file:
                    if digest_of(iter(partial(file.read, _BATCH), b"")) != digest:
                        return 0
                    file.seek(0)
                    start = opening.count(b"\n") + 1
                    events = islice(file, start, start + count)
                    while batch := b"".join(islice(events, _LINES)):
                        yield batch.replace(b"\r", b"")
                return count
        return 0

    def _batches(self, after: int) -> Iterator[list[bytes]]:
        """Both files want the same lines, which may be too many to hold."""
        if self._spool is None or self._spool[0] != after:
            spool = SpooledTemporaryFile(_BATCH)  # noqa: SIM115
            finalize(self, spool.close)
            for line in event_lines(self._stream, self._readers, after + 1, self._last):
                spool.write(line)
            self._spool = after, spool
        self._spool[1].seek(0)
        return iter(partial(self._spool[1].readlines, _BATCH), [])


def _as_rows(lines: list[bytes]) -> bytes:
    return scripts.strings([line.decode() for line in lines])
