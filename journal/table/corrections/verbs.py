"""undo, void, fix, dispute, ruling."""

from functools import partial

from journal.errors import Refusal
from journal.events import GM, PLAYERS, corrects, first, implies_fight
from journal.events.record import (
    Correction,
    DisputeRaised,
    EntryFixed,
    EntryVoided,
    ImportFinished,
    RulingGiven,
)
from journal.table.command import Command
from journal.table.corrections.consequences import weigh
from journal.table.corrections.fixing import decide_in_place
from journal.table.corrections.imports import require_room, take_back
from journal.table.corrections.targets import entry_to_fix, require_standing, target_entry
from journal.table.grammar.verb import Verb, an_entry
from journal.table.history import Entry
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.hiding import announce_hides_restored
from journal.table.secrecy.inheritance import keep_inherited_secret, refuse_new_readers
from journal.table.secrecy.permits import anyone
from journal.table.secrecy.secret_names import secret_names_in
from journal.table.secrecy.veils import cannot_be_hidden, is_for_gm_alone, veil_over
from journal.table.secrecy.witness import witness
from journal.table.verbs.story import required_text

_UNDO_WINDOW = 16
_PROSE = ("note.written", "quote.said", "session.summarised")  # which take a session=


def undo(scribe: Scribe, command: Command) -> None:
    """With an entry's number it is `void`, since French has one word for both."""
    if command.entry is not None:
        void(scribe, command)
        return
    last = head = scribe.entry - 1
    while last > 0:
        start = max(1, last - _UNDO_WINDOW + 1)
        for entry in reversed(list(scribe.world.past.entries(start, last, head))):
            if not entry.voided and not any("undo" in event for event in entry.events):
                _void(scribe, entry, command, is_undo=True)
                return
            if closing := first(ImportFinished, entry.events):
                start = min(start, closing["first"])  # none of an import taken back stands
        last = start - 1
    raise Refusal("table.nothing-to-undo")


def void(scribe: Scribe, command: Command) -> None:
    _void(scribe, _target(scribe, command), command)


def _target(scribe: Scribe, command: Command) -> Entry:
    return target_entry(scribe.world.past, scribe.state, command.entry)


def _void(scribe: Scribe, entry: Entry, command: Command, *, is_undo: bool = False) -> None:
    _refuse_within_a_fix(scribe)
    require_standing(entry)
    if closing := first(ImportFinished, entry.events):
        _apply(scribe, take_back(scribe, closing, command.text, is_undo), command)
        return
    require_room(scribe, entry)
    marker = scribe.emit(
        EntryVoided,
        audience=_audience_of_remarks(scribe, entry),
        target=entry.number,
        reach=_reach(entry),
        undo=is_undo,
        text=command.text,
        spares_fight=_fight_went_on(scribe, entry),
    )
    if any(event["type"] == "phrase.added" for event in entry.events):
        scribe.warn("table.phrase-is-final")
    _apply(scribe, marker, command)
    _warn_of_struck_names(scribe, entry)


def _fight_went_on(scribe: Scribe, entry: Entry) -> bool:
    """One wrong initiative must not take the whole fight with it, for having come first."""
    if not implies_fight(entry.events):
        return False
    head = scribe.entry - 1
    later = scribe.world.past.entries(entry.number + 1, head, head)
    return any(entry.number in event.get("because", ()) for one in later for event in one.standing)


def fix(scribe: Scribe, command: Command) -> None:
    _refuse_within_a_fix(scribe)
    entry, line = entry_to_fix(scribe.world.past, scribe.state, command.entry)
    audience = _audience_of_remarks(scribe, entry)
    refuse_new_readers(scribe, entry)
    keep_inherited_secret(scribe, entry, command.parts[0])
    marker = scribe.emit(EntryFixed, audience=audience, target=entry.number, reach=_reach(entry))
    scribe.events += decide_in_place(scribe, entry, line, marker, command.parts[0])
    if any(one["type"] in _PROSE and one["session"] != entry.session for one in scribe.events):
        raise Refusal("table.fix-keeps-session", entry=entry.number)
    _apply(scribe, marker, command)
    _warn_of_struck_names(scribe, entry)


def _warn_of_struck_names(scribe: Scribe, entry: Entry) -> None:
    """A GM who lets a name slip reaches for `undo`, but what is struck can still be read."""
    if cannot_be_hidden(entry.events):
        return  # the GM was told so when it was typed
    shown = filter(Audience(PLAYERS, scribe.state).sees, entry.events)
    for name in secret_names_in(shown, scribe):
        scribe.warn("table.struck-secret-name", name=name, entry=entry.number)


def _refuse_within_a_fix(scribe: Scribe) -> None:
    if scribe.replaying:
        raise Refusal("table.cannot-fix", entry=scribe.entry)


def _reach(entry: Entry) -> int:
    """Voiding a correction changes all that it changed."""
    return min([entry.number, *(event["reach"] for event in filter(corrects, entry.events))])


def _audience_of_remarks(scribe: Scribe, entry: Entry) -> str:
    """What is said of an entry is as secret as that entry, or as its own line if that is more."""
    asked, inherited = scribe.veil, veil_over(entry.events, scribe.state)
    if inherited and not (asked and inherited.readers(scribe.state) - set(asked.to)):
        scribe.veil = inherited
    told = [event for event in entry.events if event["type"] not in ("line.typed", "key.used")]
    return GM if not scribe.veil and all(map(is_for_gm_alone, told)) else ""


def _apply(scribe: Scribe, marker: Correction, command: Command) -> None:
    in_secret = any(one.secret for one in (command, *command.parts))
    before, hidden = scribe.state.characters, scribe.state.hidden
    scribe.consequences = found = weigh(scribe, marker, in_secret=in_secret)
    scribe.state = found.state.fork()
    witness(scribe, [id for id, one in scribe.state.characters.items() if one != before.get(id)])
    announce_hides_restored(scribe, hidden)
    scribe.session = scribe.state.session


def comment(kind: type[DisputeRaised | RulingGiven], scribe: Scribe, command: Command) -> None:
    entry = target_entry(scribe.world.past, scribe.state, command.entry)
    # `secret dispute 41` stays secret even once 41 is revealed.
    audience = "" if scribe.veil else _audience_of_remarks(scribe, entry)
    scribe.emit(kind, audience=audience, target=entry.number, text=required_text(command))


_dispute, _ruling = partial(comment, DisputeRaised), partial(comment, RulingGiven)
VERBS = (
    Verb("undo", "annule", "corrections", undo, an_entry, may=anyone, short="u", whole=True),
    Verb("void", "invalide", "corrections", void, an_entry, whole=True),
    Verb("fix", "corrige", "corrections", fix, prose=True),  # `editing` reads its words
    Verb("dispute", "litige", "corrections", _dispute, an_entry, may=anyone),
    Verb("ruling", "arbitrage", "corrections", _ruling, an_entry),
)
