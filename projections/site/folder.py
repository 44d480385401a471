"""The folder that a site is published in. Only what the manifest vouches for is ever touched."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from journal.errors import Refusal

MANIFEST = ".journal-site.json"
# A site has no subfolders, so no name in a manifest can lead out of it, even through a link.
_FILE_NAME = re.compile(r"[a-z0-9-]+\.(html|css|js|jsonl|svg)")

Digests = dict[str, list[str]]
"""What each file may hold: two things while a publication is replacing one by the other."""


class SiteFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._written = self._read_manifest()

    def replace(self, files: Mapping[str, Iterable[bytes]]) -> list[str]:
        """Makes these the site's files, and gives the names of those removed.

        Contents are drafted aside first, so a page that fails leaves the old site whole.
        """
        stale = sorted(self._written.keys() - files.keys())
        found = self._claim([*files, *stale])
        self.path.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".journal-draft-", dir=self.path) as drafts:
            draft = Path(drafts)
            digests = {name: _write(draft / name, chunks) for name, chunks in files.items()}
            wanted = {name: [digest] for name, digest in digests.items()}
            either = {name: [digest, *wanted.get(name, ())] for name, digest in found.items()}
            self._write_manifest(draft, wanted | either)
            removed = [name for name in stale if name in found]
            for name in removed:
                (self.path / name).unlink()
            for name, digest in digests.items():
                if found.get(name) != digest:
                    (draft / name).replace(self.path / name)
            self._write_manifest(draft, wanted)
        return removed

    def _claim(self, names: Iterable[str]) -> dict[str, str]:
        """The digests of the files that exist already, all of which must be as we left them."""
        found = {}
        for name in filter(lambda name: os.path.lexists(self.path / name), names):
            path = self.path / name
            if name not in self._written or not _is_plain_file(path):
                raise Refusal("site.not-ours", path=str(path))
            found[name] = _digest_of(path)
            if found[name] not in self._written[name]:
                raise Refusal("site.edited", path=str(path))
        return found

    def _read_manifest(self) -> Digests:
        path = self.path / MANIFEST
        if not os.path.lexists(path):
            return {}
        if not _is_plain_file(path):
            raise Refusal("site.not-ours", path=str(path))
        try:
            files = json.loads(path.read_bytes())["files"].items()
            return {name: list(digests) for name, digests in files if _FILE_NAME.fullmatch(name)}
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Refusal("site.damaged-manifest", path=str(path)) from error

    def _write_manifest(self, draft: Path, files: Digests) -> None:
        text = json.dumps({"files": files}, indent=1, sort_keys=True)
        (draft / MANIFEST).write_bytes(f"{text}\n".encode())
        (draft / MANIFEST).replace(self.path / MANIFEST)
        self._written = files


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _write(path: Path, chunks: Iterable[bytes]) -> str:
    with path.open("xb") as file:
        file.writelines(chunks)
    return _digest_of(path)


def _digest_of(path: Path) -> str:
    """Blind to carriage returns, which git adds to a site checked out on Windows."""
    digest = sha256()
    with path.open("rb") as file:
        while chunk := file.read(1 << 16):
            digest.update(chunk.replace(b"\r", b""))
    return digest.hexdigest()
