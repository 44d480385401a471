"""A vault as drafts of pages. Nothing is written here."""

import re
from collections.abc import Iterator, Mapping
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from journal.errors import Refusal
from journal.events.world import FACTION, PLACE, PLAIN
from journal.importers.obsidian.files import Files, list_files
from journal.importers.obsidian.layout import laid_out
from journal.importers.obsidian.links import Linker, Paths, Targets
from journal.importers.obsidian.naming import Sheaf, sheaves
from journal.importers.obsidian.notes import Note, read_note
from journal.importers.records import Remark, Unreadable
from journal.messages import Message
from journal.obsidian.secrets import TAGS_ALONE, closed_up
from journal.pictures import MAX_BYTES
from journal.table.state import State
from journal.table.world.importing import Draft, Imported
from journal.text import fold

_PORTRAIT_KEYS = ("portrait", "image", "img", "art", "cover", "banner")
# The marks of comments go, and so do the comments that Dataview Serializer keeps for itself.
_MARKS = re.compile(r"<!--\s*(?:/?IQ\b|QueryToSerialize|SerializedQuery)[^>]*-->|%%|<!--|-->")


class Page(NamedTuple):
    draft: Draft
    paths: list[str]  # of its notes
    pictures: dict[str, bool]  # each one's path, and whether it comes out with the page
    state: str  # of a quest that is over
    is_private: bool  # it has words, and all of them are the GM's


class Vault(NamedTuple):
    files: Files
    pages: list[Page]
    warnings: list[Remark]


def read_vault(folder: Path, earlier: Mapping[str, Imported], state: State) -> Vault:
    files = list_files(folder)
    notes = {note.path: note for note in _notes(files)}
    if not notes:
        if faulty := [one for one in files.skipped if one.place in files.notes]:
            raise Refusal("vault.nothing-readable", path=str(folder), **faulty[0]._asdict())
        raise Refusal("vault.empty", path=str(folder))
    here = {source: one for source, one in earlier.items() if source.startswith(files.prefix)}
    bound = sheaves(list(notes.values()), here, state)
    names = {note.path: sheaf.name for sheaf in bound for note in sheaf.notes}
    open_names = {names[path] for path, note in notes.items() if not note.is_private}
    targets = Targets(Paths(notes), Paths(files.pictures), notes, names, open_names)
    vault = Vault(files, [], [])
    taken = {fold(sheaf.name) for sheaf in bound}
    vault.pages.extend(
        _outermost_first([_page(one, targets, vault, taken, state) for one in bound])
    )
    shown = {path for page in vault.pages for path in page.pictures}
    for path in sorted(files.pictures.keys() - shown):
        files.skip(path, "vault.unused-picture")
    return vault


def _notes(files: Files) -> Iterator[Note]:
    for place, file in files.notes.items():
        try:
            yield read_note(place, file)
        except Unreadable as error:
            files.skipped.append(error.at(place))


def _outermost_first(pages: list[Page]) -> Iterator[Page]:
    """A page can only be put in one that is written already."""
    waiting = {page.draft.name: page for page in pages}
    for name in list(waiting):
        trail = [waiting.pop(name)] if name in waiting else []
        while trail:
            outer = next((one for one in trail[-1].draft.within if one in waiting), None)
            if outer:
                trail.append(waiting.pop(outer))
            else:
                yield trail.pop()


def _within(sheaf: Sheaf, targets: Targets, state: State) -> list[str]:
    """Its factions and its first place, from the vault or else from the journal."""
    kinds = {}
    for note, name in (targets.find(one, own) for own in sheaf.notes for one in own.within):
        held = state.page_named(name)
        kinds[name] = held.kind if held and held.kind != PLAIN else note.kind if note else PLAIN
    places = [name for name, kind in kinds.items() if kind == PLACE]
    return places[:1] + [name for name, kind in kinds.items() if kind == FACTION]


def _page(sheaf: Sheaf, targets: Targets, vault: Vault, taken: set[str], state: State) -> Page:
    text, secrets, pictures = "", list[str](), dict[str, bool]()
    for note in sheaf.notes:
        linker = Linker(note, targets)
        for value in note.front.values(*_PORTRAIT_KEYS):
            linker.add_picture(value.strip("![]").partition("|")[0], is_open=not note.is_private)
        text += closed_up(laid_out(linker.rewrite(note.open, is_open=True)))
        secrets += _for_the_gm(note, linker)
        pictures = {
            path: pictures.get(path, shown) for path, shown in (pictures | linker.pictures).items()
        }
        vault.warnings.extend(Remark(note.path, one) for one in _doubts(note, linker))
    kind = next((note.kind for note in sheaf.notes if note.kind != PLAIN), PLAIN)
    # Those of a private note that joins it would come out with its own.
    aliases = [alias for alias in sheaf.notes[0].aliases if fold(alias) not in taken]
    within = _within(sheaf, targets, state)
    contents = [(_digest_of(vault.files.pictures[path]), shown) for path, shown in pictures.items()]
    digest = sha256(repr((kind, text, secrets, aliases, within, contents)).encode()).hexdigest()
    notes = "\n\n".join(secrets)
    draft = Draft(sheaf.source, digest, sheaf.name, kind, text, notes, aliases, within)
    written = (one for note in sheaf.notes for one in note.secrets)
    is_private = not text and any(TAGS_ALONE.sub("", one).strip() for one in written)
    return Page(
        draft, [note.path for note in sheaf.notes], pictures, sheaf.notes[0].state, is_private
    )


def _for_the_gm(note: Note, linker: Linker) -> list[str]:
    written = (_MARKS.sub("", one) for one in note.secrets)
    parts = [closed_up(laid_out(linker.rewrite(one, is_open=False))) for one in written]
    properties = linker.rewrite(note.front.source, is_open=False).split("\n")
    listed = "\n".join(_as_item(line) for line in properties if line.strip())
    return list(filter(None, [*parts, "  \n".join(dict.fromkeys(linker.withheld)), listed]))


def _as_item(line: str) -> str:
    """Properties are set as a list, and not as code, so that their links lead somewhere."""
    indent = "  " if line[0] in " \t-" else ""
    return f"{indent}- {line.strip().removeprefix('- ')}"


def _doubts(note: Note, linker: Linker) -> Iterator[Message]:
    if note.front.is_faulty:
        yield Message("vault.bad-properties")
    if note.has_open_comment:
        yield Message("vault.open-comment")
    if linker.missing:
        yield Message("vault.missing-pictures", names=list(dict.fromkeys(linker.missing)))


def _digest_of(picture: Path) -> str:
    """Empty for one that cannot be had, which preparing it will explain."""
    try:
        with picture.open("rb") as file:
            is_too_large = picture.stat().st_size > MAX_BYTES
            return "" if is_too_large else file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""
