"""How a secret picture comes out: with its subject, or by being shown. Never before its subject."""

from collections.abc import Iterable, Sequence

from journal.errors import Refusal
from journal.events import PLAYERS, Event, each
from journal.events.pictures import PictureAdded
from journal.events.record import EntryRevealed
from journal.language.line import as_word
from journal.table.album import Album, Picture, subject_of
from journal.table.corrections.targets import target_entry
from journal.table.history import History
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.hiding import withhold
from journal.table.secrecy.secret_names import secret_names_in
from journal.table.state import State


def album_of(scribe: Scribe, reader: str | None = None) -> Album:
    """The GM's by default. Its pictures are those before this entry."""
    past, state = _as_known(scribe, reader) if reader else (scribe.world.past, scribe.state)
    return Album(past, state, scribe.entry - 1)


def open_picture(scribe: Scribe, picture: Picture, readers: Sequence[str]) -> None:
    """To all of `readers`, unless they have it."""
    if all(_has(scribe, one, picture) for one in readers):
        return
    require_known_subject(scribe, _told(scribe, picture), readers)
    if picture.entry in scribe.state.hidden:
        raise Refusal("pictures.taken-back", entry=picture.entry)
    _reveal(scribe, picture, tuple(one for one in readers if one != PLAYERS))
    if not all(_has(scribe, one, picture) for one in readers):
        raise Refusal("pictures.secretly-fixed", entry=picture.entry)


def bring_out_pictures(scribe: Scribe, id: str) -> bool:
    """Those that were secret only because this character or page was. False if there are none."""
    players, written = Audience(PLAYERS, scribe.state), len(scribe.events)
    for picture in album_of(scribe).of(id):
        is_due = picture.awaits == id and picture.entry not in scribe.state.hidden
        if is_due and not any(map(players.sees, _told(scribe, picture))):
            _reveal(scribe, picture, ())
    return len(scribe.events) > written


def withhold_pictures_of_the_unknown(scribe: Scribe) -> None:
    """After a `hide`, which may have taken a character or a page back."""
    added = scribe.world.past.events_of(["picture.added"], 1, scribe.entry - 1)
    portraits = [event for event in each(PictureAdded, added) if subject_of(event)]
    known = _as_known(scribe, PLAYERS)[1] if portraits else State()
    for event in portraits:
        is_unknown = known.bearer(subject_of(event)) is None
        if is_unknown and Audience(PLAYERS, scribe.state).sees(event):
            withhold(scribe, target_entry(scribe.world.past, scribe.state, event["entry"]))


def require_known_subject(scribe: Scribe, events: Iterable[Event], readers: Sequence[str]) -> None:
    for id in filter(None, map(subject_of, each(PictureAdded, events))):
        if not all(_as_known(scribe, one)[1].bearer(id) for one in readers):
            name = subject.name if (subject := scribe.state.bearer(id)) else id
            raise Refusal("pictures.subject-is-hidden", name=name, word=as_word(name))


def _as_known(scribe: Scribe, reader: str) -> tuple[History, State]:
    """With what this entry has revealed or hidden so far."""
    past, last = scribe.world.past.seen_by(Audience(reader, scribe.state)), scribe.entry - 1
    return past, past.state(last, last)


def _told(scribe: Scribe, picture: Picture) -> list[PictureAdded]:
    """As first recorded and as fixed: revealing its entry opens both."""
    past, number = scribe.world.past, picture.entry
    fixed = past.story(number, scribe.entry - 1).replacement(number)
    return list(each(PictureAdded, [*past.events(number), *fixed]))


def _has(scribe: Scribe, reader: str, picture: Picture) -> bool:
    theirs = album_of(scribe, reader).at(picture.entry)
    return theirs is not None and theirs.hash == picture.hash


def _reveal(scribe: Scribe, picture: Picture, told: Sequence[str]) -> None:
    scribe.emit(EntryRevealed, target=picture.entry, told=told)
    for name in () if told else secret_names_in(_told(scribe, picture), scribe):
        scribe.warn("table.secret-name", name=name, entry=picture.entry)
