"""Deciding a later entry again, with its own dice, in a story that a correction has changed."""

from collections.abc import Iterable, Sequence

from journal.errors import Refusal
from journal.events import ENVELOPE, Event, first, main_roll, subjects
from journal.events.record import LineTyped
from journal.table.command import Command
from journal.table.history import Entry
from journal.table.scribe import Scribe, World
from journal.table.secrecy.veils import Veil

_BOOKKEEPING = ("line.typed", "turn.ended", "action.taken")


def command_behind(was: Entry, now: Entry, world: World) -> Command | None:
    """None for an entry that nobody typed, or whose line of format 1 cannot be read any more."""
    line = first(LineTyped, now.standing)
    try:
        return world.language.command_of(line, was.before) if line else None
    except Refusal:
        return None


def at_its_place(entry: Entry, world: World, veil: Veil | None = None) -> Scribe:
    then = world._replace(now=entry.time, read_picture=None)  # its file may have changed since
    scribe = Scribe(entry.before, then, entry.number, entry.standing)
    scribe.session, scribe.veil = entry.session, veil
    return scribe


def retry(command: Command, scribe: Scribe) -> Refusal | None:
    language = scribe.world.language
    try:
        language.perform(scribe, language.read_back(command, scribe.state))
    except Refusal as refusal:
        return refusal
    return None


def inputs_differ(was: Entry, now: Entry) -> bool:
    """A quick look, which spares deciding every later line twice."""
    old, new = was.before, now.before
    named = {id for event in now.standing for id in subjects(event)}
    if not named and not any("because" in event for event in now.standing):
        return old.settings != new.settings and main_roll(now.standing) is not None
    if (old.combat, old.settings, old.memory) != (new.combat, new.settings, new.memory):
        return True
    named.update(new.combat.initiative if new.combat else ())
    return any(old.find(id) != new.find(id) for id in named)


def missing_from(these: Iterable[Event], those: Iterable[Event]) -> list[Event]:
    """What `those` tell and `these` do not, envelopes and bookkeeping apart."""
    gists = list(map(_gist, these))
    told = (one for one in those if one["type"] not in _BOOKKEEPING and "implied" not in one)
    return [event for event in told if _gist(event) not in gists]


def tell_the_same(these: Sequence[Event], those: Sequence[Event]) -> bool:
    return not missing_from(these, those) and not missing_from(those, these)


def _gist(event: Event) -> dict[str, object]:
    return {key: value for key, value in event.items() if key not in ENVELOPE}
