"""One note: what it is about, its other names, and which of its words are the GM's."""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from journal.errors import Refusal
from journal.events.world import PLAIN
from journal.importers.records import Unreadable
from journal.obsidian.code import without_code
from journal.obsidian.comments import has_open_comment
from journal.obsidian.front_matter import FrontMatter, split_front_matter
from journal.obsidian.secrets import TAGS_ALONE, part
from journal.obsidian.vocabulary import (
    first_kind,
    kind_named,
    means_secrecy,
    mentions_secrecy,
    names_a_shelf,
    state_named,
    words,
)
from journal.textfile import read_text

MAX_KILOBYTES = 1000
TRUE_NAME = "journal name"  # the property that holds a name which no file could bear

_CONTROLS = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_KIND_TAG = re.compile("^(type|categor(y|ie)|world|monde)/", re.IGNORECASE)
_TITLE = re.compile(r"\s*#{1,6} +(.*)\n?")
_TYPE_KEYS = ("type", "notetype", "kind", "category", "categorie", "fileclass")
_WITHIN_KEYS = (
    *("location", "lieu", "place", "city", "ville", "region", "parent"),
    *("faction", "factions", "organization", "organisation", "affiliation", "affiliations"),
)
_OPEN_KEYS = ("publish", "dg publish", "public", "share", "visible", "publier")
_AUDIENCE_KEYS = ("visibility", "visibilite", "audience", "access", "acces", "type", "status")
_YES, _NO = {"true", "yes", "oui", "vrai", "1"}, {"false", "no", "non", "faux", "0"}


class Note(NamedTuple):
    path: str
    name: str
    kind: str
    aliases: list[str]
    front: FrontMatter
    is_private: bool
    open: str  # what a `reveal` may show
    secrets: list[str]
    has_open_comment: bool

    @property
    def state(self) -> str:
        """Empty, unless it says that its quest is over."""
        said = self.front.values("status", "statut", "state", "etat", "queststatus")
        return state_named(said[0]) if said else ""

    @property
    def within(self) -> list[str]:
        """The places and factions that its properties name, as a link would."""
        said = self.front.values(*_WITHIN_KEYS)
        named = (name for one in said for name in re.findall(r"\[\[([^\]|#]+)", one) or [one])
        return [name.strip() for name in named]


def read_note(place: str, file: Path) -> Note:
    front, body = split_front_matter(_CONTROLS.sub("", _text_of(file)))
    if "excalidraw plugin" in front.properties:
        raise Unreadable("vault.drawing")
    path = PurePosixPath(place)
    name = next(iter(front.values(TRUE_NAME)), path.stem)
    if (title := _TITLE.match(body)) and words(title[1].replace("\\", "")) == words(name):
        body = body[title.end() :]
    shown, secrets = part(body)
    is_unclosed = bool(secrets) and has_open_comment(body)
    tags = re.findall(r"[^,\s#]+", " ".join(front.values("tags", "tag"))) + _own_tags(body)
    is_private = _is_private(path, front, [*tags, *_TAG.findall(without_code(shown))])
    if is_private:
        shown, secrets = "", [body]
    kind = _kind(path, front, tags)
    return Note(place, name, kind, _aliases(front), front, is_private, shown, secrets, is_unclosed)


def _text_of(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_KILOBYTES * 1000:
            raise Unreadable("vault.too-long", limit=MAX_KILOBYTES)
        return read_text(file)
    except OSError as error:
        raise Unreadable("vault.unreadable", reason=error.strerror) from None
    except Refusal as refusal:
        if reason := refusal.cause.values.get("reason"):
            raise Unreadable("vault.unreadable", reason=reason) from None
        raise Unreadable("vault.not-text") from None


def _own_tags(body: str) -> list[str]:
    """A tag within a sentence, as in "we met an #npc", does not say what the note is."""
    return _TAG.findall(" ".join(TAGS_ALONE.findall(without_code(body).replace("%%", ""))))


def _is_private(path: PurePosixPath, front: FrontMatter, tags: list[str]) -> bool:
    flags = {key: {words(one) for one in values} for key, values in front.properties.items()}
    labels = [*path.parent.parts, *re.split(r"[()]| [-–—] ", path.stem)]  # as in `Orsk (MJ)`
    labels += [level for tag in tags for level in tag.split("/")]
    return (
        any(map(means_secrecy, [*labels, *front.values(*_AUDIENCE_KEYS)]))
        or any(mentions_secrecy(key) and said & _YES for key, said in flags.items())
        or any(flags.get(key, set()) & _NO for key in _OPEN_KEYS)
    )


def _kind(path: PurePosixPath, front: FrontMatter, tags: list[str]) -> str:
    """By `type`, then tags, then the nearest folder. `location/Tungour` only says where it is."""
    own = (_KIND_TAG.sub("", tag) for tag in tags)
    simple = [tag for tag in own if "/" not in tag]
    folders = [] if _is_a_list(path.stem) else filter(names_a_shelf, reversed(path.parent.parts))
    nested = [tag.partition("/")[0] for tag in tags if _has_kinds_only(tag)]
    return first_kind([*front.values(*_TYPE_KEYS), *simple, *nested, *folders]) or PLAIN


def _has_kinds_only(tag: str) -> bool:
    """As `location/city` has."""
    return all(map(kind_named, tag.split("/")))


def _is_a_list(stem: str) -> bool:
    """`Places/Places.md` is no place."""
    said = words(stem)
    is_plural = " " not in said and said.endswith(("s", "x"))
    return said in ("index", "readme") or bool(is_plural and kind_named(said))


def _aliases(front: FrontMatter) -> list[str]:
    listed = front.values("aliases", "alias")
    is_one_line = re.search(r"^alias(es)?: *[^\s\[\"']", front.source, re.MULTILINE | re.IGNORECASE)
    names = (name for one in listed for name in (one.split(",") if is_one_line else [one]))
    return [name.strip("[] ") for name in names if name.strip("[] ")]
