"""The folder that a vault is published in: a site's, with one level of subfolders."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from journal.errors import Refusal
from journal.progress import Advance, unwatched
from journal.store.files import is_campaign
from journal.textfile import VAULT_MANIFEST
from projections.site.folder import SiteFolder

_PART = r"[^./\\:\x00][^/\\:\x00]*"


class _VaultFolder(SiteFolder):
    manifest = VAULT_MANIFEST
    file_name = re.compile(rf"({_PART}/)?{_PART}\.(md|webp)")

    def _claim(self, names: Iterable[str]) -> dict[str, str]:
        names = list(names)
        for folder in {(self.path / name).parent for name in names} - {self.path}:
            is_plain = folder.is_dir() and folder.resolve().parent == self.path.resolve()
            if os.path.lexists(folder) and (folder.is_symlink() or not is_plain):
                raise Refusal("site.not-ours", path=str(folder))
        ours = {name.casefold(): name for name in self._written}
        return super()._claim(name for name in names if not self._is_respelt(name, ours))

    def _is_respelt(self, name: str, ours: Mapping[str, str]) -> bool:
        """After `rename orsk Orsk`, Windows and macOS find our own old file under the new name."""
        old = ours.get(name.casefold(), name)
        with suppress(OSError):
            return (
                name not in self._written
                and old != name
                and (self.path / name).samefile(self.path / old)
            )
        return False

    def _put(self, name: str, chunks: Iterable[bytes]) -> None:
        (self.path / name).parent.mkdir(exist_ok=True)
        super()._put(name, chunks)


def write_vault(
    files: Mapping[str, Callable[[], bytes]], folder: Path, advance: Advance = unwatched
) -> list[str]:
    """Gives the names of the files that it removed."""

    def content(write: Callable[[], bytes]) -> Iterator[bytes]:
        yield write()
        advance(1)

    if is_campaign(folder):
        raise Refusal("site.holds-campaign", path=str(folder))
    try:
        removed = _VaultFolder(folder).replace({name: content(one) for name, one in files.items()})
    except OSError as error:
        raise Refusal("site.cannot-write", path=str(folder), detail=str(error.strerror)) from error
    for emptied in {(folder / name).parent for name in removed} - {folder}:
        with suppress(OSError):  # it still holds something
            emptied.rmdir()
    return removed
