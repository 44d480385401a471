"""The folder that a site is published in. Only what the manifest vouches for is ever touched."""

import json
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from journal.errors import Refusal
from journal.textfile import VAULT_MANIFEST

MANIFEST = ".journal-site.json"
_DRAFT = ".journal-draft-"
_CHUNK = 1 << 18
# A site has no subfolders, so no name in a manifest can lead out of it, even through a link.
_FILE_NAME = re.compile(r"[a-z0-9-]+\.(html|css|js|jsonl|svg|webp)")

Digests = dict[str, list[str]]
"""What each file may hold: two things while a publication is replacing one by the other."""


class SiteFolder:
    manifest, file_name = MANIFEST, _FILE_NAME

    def __init__(self, path: Path) -> None:
        if any((path / one).exists() for one in {MANIFEST, VAULT_MANIFEST} - {self.manifest}):
            raise Refusal("site.other-format", path=str(path))
        self.path = path
        self._written = self._read_manifest()

    def replace(
        self,
        files: Mapping[str, Iterable[bytes]],
        is_current: Callable[[str, str], bool] = lambda name, digest: False,
    ) -> list[str]:
        """Makes these the site's files, and gives the names of those removed.

        A content is not asked for if the file that is there, given its digest, `is_current`.
        Contents are drafted first, so a page that fails leaves the old site whole. The draft is a
        file with no name, which goes with the process however that ends.
        """
        self._sweep()
        stale = sorted(self._written.keys() - files.keys())
        found = self._claim([*files, *stale])
        self.path.mkdir(parents=True, exist_ok=True)
        with TemporaryFile(prefix=_DRAFT, dir=self.path) as draft:
            drafted = {
                name: (found[name], range(0))
                if name in found and is_current(name, found[name])
                else _append(draft, chunks)
                for name, chunks in files.items()
            }
            wanted = {name: [digest] for name, (digest, _) in drafted.items()}
            either = {name: [digest, *wanted.get(name, ())] for name, digest in found.items()}
            self._write_manifest(wanted | either)
            removed = [name for name in stale if name in found]
            for name in removed:
                (self.path / name).unlink()
            for name, (digest, span) in drafted.items():
                if found.get(name) != digest:
                    self._put(name, _read(draft, span))
            self._write_manifest(wanted)
        return removed

    def digests(self) -> dict[str, str]:
        """Of each file, once `replace` has written them all."""
        return {name: digests[-1] for name, digests in self._written.items()}

    def _sweep(self) -> None:
        """What a killed publication left may hold words that have been hidden since."""
        for path in self.path.glob(f"{_DRAFT}*"):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def _put(self, name: str, chunks: Iterable[bytes]) -> None:
        part = self.path / f"{_DRAFT}{os.getpid()}"
        try:
            with part.open("xb") as file:
                file.writelines(chunks)
            part.replace(self.path / name)
        finally:
            part.unlink(missing_ok=True)

    def _claim(self, names: Iterable[str]) -> dict[str, str]:
        """The digests of the files that exist already, all of which must be as we left them."""
        found = {}
        for name in filter(lambda name: os.path.lexists(self.path / name), names):
            path = self.path / name
            if name not in self._written or not _is_plain_file(path):
                raise Refusal("site.not-ours", path=str(path))
            found[name] = _digest_at(path)
            if found[name] not in self._written[name]:
                raise Refusal("site.edited", path=str(path))
        return found

    def _read_manifest(self) -> Digests:
        path = self.path / self.manifest
        if not os.path.lexists(path):
            return {}
        if not _is_plain_file(path):
            raise Refusal("site.not-ours", path=str(path))
        try:
            files = json.loads(path.read_bytes())["files"].items()
            return {
                name: list(digests) for name, digests in files if self.file_name.fullmatch(name)
            }
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Refusal("site.damaged-manifest", path=str(path)) from error

    def _write_manifest(self, files: Digests) -> None:
        text = json.dumps({"files": files}, indent=1, sort_keys=True)
        self._put(self.manifest, [f"{text}\n".encode()])
        self._written = files


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _append(draft: IO[bytes], chunks: Iterable[bytes]) -> tuple[str, range]:
    """Gives their digest, and where they lie."""

    def written() -> Iterator[bytes]:
        for chunk in chunks:
            draft.write(chunk)
            yield chunk

    start = draft.tell()
    return digest_of(written()), range(start, draft.tell())


def _read(file: IO[bytes], span: range) -> Iterator[bytes]:
    file.seek(span.start)
    for at in span[::_CHUNK]:
        yield file.read(min(_CHUNK, span.stop - at))


def _digest_at(path: Path) -> str:
    with path.open("rb") as file:
        return digest_of(_read(file, range(path.stat().st_size)))


def digest_of(chunks: Iterable[bytes]) -> str:
    """Blind to carriage returns, which git adds to a site checked out on Windows."""
    digest = sha256()
    for chunk in chunks:
        digest.update(chunk.replace(b"\r", b""))
    return digest.hexdigest()
