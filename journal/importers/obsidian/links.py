"""Every way that a note has of linking, rewritten as the journal's `[[Name|label]]`."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from journal.importers.obsidian.files import NOTE_SUFFIXES, PICTURE_SUFFIXES
from journal.importers.obsidian.notes import Note
from journal.importers.values import clean
from journal.obsidian.code import sub_in_prose
from journal.obsidian.secrets import GONE
from journal.obsidian.vocabulary import means_secrecy, words
from journal.table.names import MAX_NAME

_LINK = re.compile(
    r"""(?<!\\)(?P<embed>!?)(?:
        \[\[(?P<wiki>[^\[\]|\n]*?)(?:\\?\|(?P<alias>[^\[\]\n]*))?\]\]
      | \[(?P<label>(?:\\.|[^\[\]\\\n]){0,500})\]
        \((?:<(?P<angled>[^<>\n]*)>|(?P<address>(?:[^()\s]|\([^()\s]*\))+))(?:\ +"[^"\n]*")?\)
    )|<img\b[^<>]*?\bsrc=["'](?P<source>[^"'<>]*)["'][^<>]*>""",
    re.VERBOSE,
)
_ELSEWHERE = re.compile("https?://|mailto:", re.IGNORECASE)
_ATTACHMENT = re.compile(r"\.(pdf|gif|svg|bmp|avif|mp[34]|wav|ogg|m4a|webm|canvas|base)$")
_ESCAPED = re.compile(r"\\([^\w\s])")
_SIZE = re.compile(r"(^|\|)[\dx]*$")


class Paths:
    """Finds a file as Obsidian does: from the note, from the root, then by the end of its path."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            self._by_name[posixpath.basename(_key(path))].append(path)

    def find(self, target: str, origin: str) -> str | None:
        wanted, folder = _key(target), posixpath.dirname(origin).lower()
        beside = posixpath.normpath(posixpath.join(folder, wanted))

        def remoteness(path: str) -> tuple[int, ...]:
            key = _key(path)
            ending = posixpath.commonprefix([f"/{key}"[::-1], f"/{wanted}"[::-1]]).count("/")
            near = posixpath.commonprefix([key, f"{folder}/"]).count("/")
            return key != beside, key != wanted, -ending, -near, key.count("/")

        return min(self._by_name.get(posixpath.basename(wanted), ()), key=remoteness, default=None)


class Targets(NamedTuple):
    note_paths: Paths
    picture_paths: Paths  # apart, since a note may be called `map.png.md`
    notes: Mapping[str, Note]
    names: Mapping[str, str]  # of the page that each note's path belongs to
    open_names: Container[str]  # the pages that have a note which is not private

    def find(self, target: str, origin: Note) -> tuple[Note | None, str]:
        """With the name of its page, or else the one that was typed."""
        path = self.note_paths.find(target, origin.path)
        return (self.notes[path], self.names[path]) if path else (None, _typed(target))


class Linker:
    """Rewrites the texts of one note, and keeps what it takes out of them."""

    def __init__(self, note: Note, targets: Targets) -> None:
        self._note, self._targets = note, targets
        self.pictures: dict[str, bool] = {}  # each one's path, and whether players may see it
        self.withheld: list[str] = []  # what open text must not show, for the GM's notes
        self.missing: list[str] = []  # pictures that the vault lacks

    def rewrite(self, text: str, *, is_open: bool) -> str:
        return sub_in_prose(_LINK, lambda link: self._rewritten(link, is_open), text)

    def add_picture(self, target: str, *, is_open: bool) -> bool:
        if not target.lower().endswith(PICTURE_SUFFIXES) or _ELSEWHERE.match(target):
            return False
        if path := self._targets.picture_paths.find(target, self._note.path):
            self.pictures[path] = self.pictures.get(path) or (is_open and not _lies_in_secret(path))
        else:
            self.missing.append(target)
        return bool(path)

    def _rewritten(self, link: re.Match[str], is_open: bool) -> str:
        address = link["angled"] or link["address"] or link["source"] or ""
        if _ELSEWHERE.match(address):
            return link[0]
        label = link["alias"] or _ESCAPED.sub(r"\1", link["label"] or "")
        target, _, heading = clean(link["wiki"] or unquote(address)).partition("#")
        target, is_embed = target.strip(), bool(link["embed"] or link["source"])
        if link["source"] or target.lower().endswith(PICTURE_SUFFIXES) or _is_attachment(target):
            is_found = self.add_picture(target, is_open=is_open and is_embed)
            if not is_open:
                return _as_text(link[0])
            is_described = words(_SIZE.sub("", link["label"] or "")) not in words(target)
            if is_described or not is_found:  # Obsidian does not show those words: no caption
                self.withheld.append(_as_text(link[0]))
            return GONE if is_embed else label or posixpath.basename(target)
        if not target:
            return label or heading.lstrip("^")
        return self._to_note(target, heading, "" if is_embed else label, is_embed, is_open)

    def _to_note(self, target: str, heading: str, label: str, is_embed: bool, is_open: bool) -> str:
        (note, name), typed = self._targets.find(target, self._note), _typed(target)
        heading = "" if heading.startswith("^") else heading.rpartition("#")[2].strip()
        whole = _link(name, label or (f"{typed} › {heading}" if heading else typed))
        if not is_open:
            return whole
        is_private = note.is_private if note else _lies_in_secret(target)
        has_heading = not heading or bool(note and words(heading) in _headings(note))
        if is_embed and (is_private or not note or not has_heading):
            self.withheld.append(whole)
            return GONE
        if is_private and name not in self._targets.open_names:
            self.withheld.append(whole)
            return label or typed
        return whole if has_heading else _link(name, label or typed)


def _link(name: str, label: str) -> str:
    name, label = (re.sub(r"[\[\]|]", " ", one).strip()[:MAX_NAME] for one in (name, label))
    return f"[[{name}]]" if label in (name, "") else f"[[{name}|{label}]]"


def _as_text(embed: str) -> str:
    return f"`{embed.replace('`', '')}`"


def _headings(note: Note) -> set[str]:
    return set(map(words, re.findall(r"^[ >]*#+ (.*)", note.open, re.MULTILINE)))


def _is_attachment(target: str) -> bool:
    return bool(_ATTACHMENT.search(target.lower()))


def _lies_in_secret(path: str) -> bool:
    return any(map(means_secrecy, path.split("/")[:-1]))


def _bare(path: str) -> str:
    stem, suffix = posixpath.splitext(path)
    return stem if suffix.lower() in NOTE_SUFFIXES else path


def _typed(target: str) -> str:
    return posixpath.basename(_bare(target))


def _key(path: str) -> str:
    return clean(_bare(path)).lower().lstrip("/")
