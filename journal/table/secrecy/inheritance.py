"""A fix builds on the one before it, and must not bring out what that one kept from players."""

from collections.abc import Iterator

from journal.errors import Refusal
from journal.events import Event, each, first
from journal.events.record import EntryFixed, LineTyped
from journal.table.command import Command
from journal.table.history import Entry
from journal.table.scribe import Scribe
from journal.table.secrecy.veils import Veil, veil_over

_SAYS_NOTHING = ("verb", "secret", "prep", "told", "parts", "then")


def keep_inherited_secret(scribe: Scribe, entry: Entry, asked: Command) -> None:
    """Makes the fix secret if it keeps a word or a number that only a secret or hidden fix gave."""
    if entry.fixed_by is None or asked.secret:
        return
    state, latest = scribe.state, _version(scribe, entry, entry.fixed_by)
    veil, original = veil_over(latest, state), veil_over(entry.events, state)
    if veil is None or veil == original or veil.is_lifted(state):
        return
    known = _said_in(scribe, entry, entry.events)
    markers = scribe.world.past.events_of(["entry.fixed"], entry.number, entry.fixed_by)
    for marker in each(EntryFixed, markers):
        version = (
            _version(scribe, entry, marker["entry"]) if marker["target"] == entry.number else []
        )
        if version and ((own := veil_over(version, state)) == original or not own):
            known |= _said_in(scribe, entry, version)
    secrets = _said_in(scribe, entry, latest)
    if secrets and (secrets - known).isdisjoint(_parts_of(asked)):
        return
    readers, asked_for = veil.readers(state), scribe.veil
    if asked_for and not asked_for.is_lifted(state):
        readers &= asked_for.readers(state)
    else:
        scribe.warn("table.builds-on-a-secret", earlier=entry.fixed_by, entry=scribe.entry)
    scribe.conceal(sorted(readers))
    scribe.says_secret = True


def refuse_new_readers(scribe: Scribe, entry: Entry) -> None:
    """A fix repeats what it keeps of the line, so it may not be told to those who lack that."""
    state, original = scribe.state, veil_over(entry.events, scribe.state)
    if not original or not scribe.veil or original.is_lifted(state):
        return
    if scribe.veil.readers(state) - original.readers(state):
        raise Refusal("table.fix-for-others", entry=entry.number)


def veil_over_kept_text(line: LineTyped, asked: Command) -> Veil | None:
    """A wound that the table witnessed is public, but the words of its secret line never were."""
    is_kept = asked.text and asked.text == line.get("command", {}).get("text")
    return Veil.of(line) if is_kept and "veils" in line else None


def _version(scribe: Scribe, entry: Entry, fix: int) -> list[Event]:
    return [one for one in scribe.world.past.events(fix) if one.get("place") == entry.number]


def _said_in(scribe: Scribe, entry: Entry, events: list[Event]) -> set[object]:
    """Nothing, for a line of format 1 that cannot be read any more."""
    line = first(LineTyped, events)
    try:
        return set(_parts_of(scribe.world.language.command_of(line, entry.before)) if line else ())
    except Refusal:
        return set()


def _parts_of(command: Command) -> Iterator[object]:
    for field, value in command._asdict().items():
        if field not in _SAYS_NOTHING and value:
            yield from ((field, one) for one in (value if type(value) is tuple else [value]))
    for part in (*command.parts, *command.then):
        yield from _parts_of(part)
