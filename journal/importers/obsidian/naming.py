"""Which notes make which page, and under what name, when several are called the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

from journal.importers.obsidian.notes import Note
from journal.importers.values import clean
from journal.table.names import MAX_NAME
from journal.table.state import State
from journal.table.world.importing import Imported
from journal.text import fold

_BRACKETS = str.maketrans("[]|", "()-")  # no link could name a page that has them
_ROOM_FOR_A_FOLDER = 50


class Sheaf(NamedTuple):
    """The notes of one page: any after the first are private."""

    name: str
    source: str  # the path under which the journal first knew it
    notes: list[Note]


def sheaves(notes: Sequence[Note], earlier: Mapping[str, Imported], state: State) -> list[Sheaf]:
    """A name stays with the page that has it, whatever notes have come or moved since."""
    namesakes: dict[str, list[Note]] = defaultdict(list)
    for note in notes:
        namesakes[fold(_tidy(note.name))].append(note)
    paths = {note.path for note in notes}
    moved = {_stem(source): source for source in earlier if source not in paths}
    sources_of: dict[str, set[str]] = defaultdict(set)
    for source, one in earlier.items():
        if page := state.find_page(one.page):
            sources_of[page.id].add(source)
    taken, found = set(namesakes), []
    for name, alike in namesakes.items():
        holder = state.page_named(name)
        holders = sources_of[holder.id] if holder else set()
        gathered = [(_source(one, earlier, moved), one) for one in _gathered(alike)]
        gathered.sort(key=lambda pair: pair[0] not in holders)
        for rank, (source, group) in enumerate(gathered):
            chosen = _tidy(group[0].name)
            if rank or (source not in holders and holders & paths):  # as another note's alias
                chosen = next(one for one in _other_names(group[0]) if fold(one) not in taken)
            taken.add(fold(chosen))
            found.append(Sheaf(chosen, source, group))
    return found


def _gathered(alike: list[Note]) -> list[list[Note]]:
    """A private note joins the open one of its name whose folders are most like its own."""
    groups = [[note] for note in alike if not note.is_private]
    if not groups:
        return [[note] for note in alike]
    for note in (note for note in alike if note.is_private):
        folders = set(note.path.split("/"))
        max(groups, key=lambda group: len(folders & set(group[0].path.split("/")))).append(note)
    return groups


def _source(group: Iterable[Note], earlier: Mapping[str, Imported], moved: dict[str, str]) -> str:
    paths = [note.path for note in group]
    known = next((path for path in paths if path in earlier), None)
    return known or moved.pop(_stem(paths[0]), paths[0])


def _other_names(note: Note) -> Iterator[str]:
    name = _tidy(note.name)[: MAX_NAME - _ROOM_FOR_A_FOLDER]
    for folder in reversed(PurePosixPath(note.path).parent.parts):
        yield f"{name} ({_tidy(folder)[: _ROOM_FOR_A_FOLDER - 3]})"
    yield from (f"{name} ({number})" for number in count(2))


def _stem(path: str) -> str:
    return fold(PurePosixPath(path).stem)


def _tidy(name: str) -> str:
    return clean(name).translate(_BRACKETS)[:MAX_NAME].strip() or "?"
