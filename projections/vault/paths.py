"""Where things are in a vault. Obsidian titles a note by its file's name, so names are kept."""

import posixpath
import re
from collections.abc import Iterable
from itertools import count

from pathvalidate import sanitize_filename

from journal.events.world import QUEST, QUESTS
from journal.messages import say
from journal.text import fold
from journal.view import View
from projections.world import Subject

PICTURES = "pictures"

_MAX_BYTES = 100  # Windows allows 260 for the whole path
_BREAKS_A_LINK = re.compile(r"[#^\[\]|%/\\:`<>&]")
_TO_ENCODE = re.compile("[ ()]")  # and no more: Obsidian would not decode a comma


class Paths:
    """No two notes have one name, so that a `[[link]]` that a reader types finds its note."""

    def __init__(self, view: View, subjects: Iterable[Subject]) -> None:
        self._lang, self._taken = view.lang, set[str]()
        self.home = self._claim("", say(view.lang, "vault.file.home"))
        self.sessions = {
            number: self._claim("session", say(view.lang, "vault.file.session", number=str(number)))
            for number in view.now.sessions
        }
        self.subjects = {one.id: self._claim(shelf_of(one), one.name) for one in subjects}

    def _claim(self, shelf: str, name: str) -> str:
        words = _BREAKS_A_LINK.sub(" ", name).split()
        stem = sanitize_filename(
            " ".join(words).strip(". "), max_len=_MAX_BYTES, fs_encoding="utf-8"
        )
        stem = stem.strip(". ") or "_"
        spellings = (stem if rank == 1 else f"{stem} ({rank})" for rank in count(1))
        free = next(one for one in spellings if fold(one) not in self._taken)
        self._taken.add(fold(free))
        return posixpath.join(shelf and say(self._lang, f"vault.folder.{shelf}"), f"{free}.md")


def shelf_of(subject: Subject) -> str:
    if not subject.is_page:
        return "character"
    return QUEST if subject.kind in QUESTS else subject.kind


def address(origin: str, path: str) -> str:
    """Relative, so that links hold inside a larger vault, and outside Obsidian."""
    relative = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{origin}"))
    return _TO_ENCODE.sub(lambda sign: f"%{ord(sign[0]):X}", relative)
