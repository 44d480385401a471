"""How a secret picture comes out: with its subject, or by being shown. Never before its subject."""

from collections.abc import Iterable, Sequence

from journal.errors import Refusal
from journal.events import GM, PLAYERS, Event, each
from journal.events.pictures import PictureAdded
from journal.events.record import EntryRevealed
from journal.language.line import as_word
from journal.table.album import Album, Picture, subject_of
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.secret_names import secret_names_in
from journal.table.state import State


def album_of(scribe: Scribe, reader: str = GM) -> Album:
    """As it stood before this entry."""
    past, last = scribe.world.past, scribe.entry - 1
    return Album(past.seen_by(Audience(reader, scribe.state)), scribe.state, last)


def open_picture(scribe: Scribe, picture: Picture, readers: Sequence[str]) -> None:
    """To those of `readers` who lack it."""
    _require_known(scribe.state, picture.subject)
    if picture.entry in scribe.state.hidden:
        raise Refusal("pictures.taken-back", entry=picture.entry)
    if all(_has(scribe, one, picture) for one in readers):
        return
    told = tuple(one for one in readers if one != PLAYERS)
    _reveal(scribe, picture, told)
    if not all(_has(scribe, one, picture) for one in readers):
        raise Refusal("pictures.secretly-fixed", entry=picture.entry)


def bring_out_pictures(scribe: Scribe, id: str) -> None:
    """Once their subject is revealed by name: those that were secret for no other reason."""
    known = album_of(scribe, PLAYERS)
    for picture in album_of(scribe).of(id):
        is_due = picture.awaits and picture.entry not in scribe.state.hidden
        if is_due and known.at(picture.entry) is None:
            _reveal(scribe, picture, ())


def refuse_picture_of_the_unknown(state: State, events: Iterable[Event]) -> None:
    for event in each(PictureAdded, events):
        _require_known(state, subject_of(event))


def _has(scribe: Scribe, reader: str, picture: Picture) -> bool:
    theirs = album_of(scribe, reader).at(picture.entry)
    return theirs is not None and theirs.hash == picture.hash


def _require_known(state: State, id: str | None) -> None:
    subject = state.find(id)
    if subject and subject.hidden:
        raise Refusal("pictures.subject-is-hidden", name=subject.name, word=as_word(subject.name))


def _reveal(scribe: Scribe, picture: Picture, told: Sequence[str]) -> None:
    scribe.emit(EntryRevealed, target=picture.entry, told=told)
    for name in () if told else secret_names_in(scribe.world.past.events(picture.entry), scribe):
        scribe.warn("table.secret-name", name=name, entry=picture.entry)
