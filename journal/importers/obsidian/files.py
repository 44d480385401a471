"""The files of a vault, sorted into notes, pictures, and what is left out, with the reason."""

import os
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from journal.errors import Refusal
from journal.importers import leveldb
from journal.importers.records import Remark
from journal.importers.values import clean, mapping
from journal.messages import Message
from journal.obsidian.vocabulary import means_secrecy, means_templates
from journal.textfile import VAULT_MANIFEST, cannot_read, read_text

NOTE_SUFFIXES = (".md", ".markdown")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

_OF_FOUNDRY = ("world.json", "messages.db", "chat.db", "data/messages.db", "data/chat.db")
_TEMPLATE_SETTINGS = {
    "templates.json": "folder",
    "plugins/templater-obsidian/data.json": "templates_folder",
}


@dataclass
class Files:
    """Under their paths within the vault, in NFC and with `/`, as links spell them."""

    prefix: str  # the path of the folder that is read, if that is not the whole vault
    notes: dict[str, Path] = field(default_factory=dict)
    pictures: dict[str, Path] = field(default_factory=dict)
    skipped: list[Remark] = field(default_factory=list)

    def skip(self, place: str, key: str, /, **values: object) -> None:
        self.skipped.append(Remark(place, Message(key, **values)))


def is_vault(path: Path) -> bool:
    """A folder of notes is one even without Obsidian's settings, unless it is Foundry's."""
    try:
        if not path.is_dir() or (path / ".obsidian").is_dir():
            return path.is_dir()
        databases = (path, path / "messages", path / "data" / "messages")
        if any(map(leveldb.is_database, databases)):
            return False
        if any((path / name).is_file() for name in _OF_FOUNDRY):
            return False
    except OSError as error:
        raise cannot_read(path, error) from None
    return any(
        name.lower().endswith(NOTE_SUFFIXES) for *_, names in os.walk(path) for name in names
    )


def list_files(vault: Path) -> Files:
    """Links are never followed: a vault that someone sent must not read the rest of the disk."""
    top = vault.resolve()
    root = _root_of(top)
    files = Files("".join(f"{_spelt(name)}/" for name in top.relative_to(root).parts))
    folders, templates = [(top, files.prefix)], _template_folders(root)
    for folder, prefix in folders:
        try:
            for path in sorted(folder.iterdir()):
                place = prefix + _spelt(path.name)
                if reason := _reason_to_skip(path, place, templates):
                    files.skip(place + "/" * path.is_dir(), reason)
                elif path.is_dir():
                    folders.append((path, f"{place}/"))
                else:
                    _file(files, path, place)
        except OSError as error:
            if folder == top:
                raise cannot_read(vault, error) from None
            files.skip(prefix, "vault.unreadable", reason=error.strerror)
    return files


def _root_of(folder: Path) -> Path:
    """`Privé` is private, and `Lieux` holds places, even when it is imported by itself."""
    marked = (one for one in (folder, *folder.parents) if os.path.lexists(one / ".obsidian"))
    return next(marked, folder.parent if means_secrecy(folder.name) else folder)


def _reason_to_skip(path: Path, place: str, templates: set[str]) -> str | None:
    if path.name.startswith(".") or path.name == "__MACOSX":
        return "vault.hidden"
    if path.is_symlink() or path.resolve() != path:  # the second, for a junction of Windows
        return "vault.link"
    if path.is_dir() and (place.lower() in templates or means_templates(path.name)):
        return "vault.templates"
    if os.path.lexists(path / VAULT_MANIFEST):
        return "vault.published"
    return None


def _file(files: Files, path: Path, place: str) -> None:
    suffix = PurePosixPath(place).suffix.lower()
    found = files.notes if suffix in NOTE_SUFFIXES else files.pictures
    if not path.is_file() or suffix not in (*NOTE_SUFFIXES, *PICTURE_SUFFIXES):
        files.skip(place, "vault.other-file")
    elif place in found:
        files.skip(place, "vault.same-path")
    else:
        found[place] = path


def _spelt(name: str) -> str:
    """A Mac decomposes accents, and a name from an old archive may not be UTF-8 at all."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _template_folders(vault: Path) -> set[str]:
    folders = set()
    for name, key in _TEMPLATE_SETTINGS.items():
        path = vault / ".obsidian" / name
        try:
            settings = mapping(read_text(path)) if path.is_file() else {}
        except (Refusal, OSError):
            continue
        folders.add(clean(settings.get(key)).strip("/").lower())
    return folders
