"""The entry that a correction, a comment or a disclosure speaks of."""

from journal.errors import Refusal
from journal.events import first, is_correction
from journal.events.record import EntryFixed, LineTyped
from journal.table.history import Entry, History
from journal.table.state import State


def target_entry(past: History, state: State, number: int | None) -> Entry:
    """One that the speaker cannot see is refused in the same words as one that does not exist."""
    if number is None:
        raise Refusal("table.missing-entry")
    head = state.entry
    for entry in past.entries(number, number, head) if 1 <= number <= head else ():
        return entry
    raise Refusal("table.unknown-entry", entry=number, last=head)


def require_standing(entry: Entry) -> None:
    if entry.voided_by:
        raise Refusal("table.already-voided", entry=entry.number, by=entry.voided_by)
    if entry.voided:
        raise Refusal("table.fell-with-cause", entry=entry.number)


def entry_to_fix(past: History, state: State, number: int | None) -> tuple[Entry, LineTyped]:
    """Fixing a fix fixes the entry that it replaced."""
    entry = target_entry(past, state, number)
    if (fix := first(EntryFixed, entry.events)) and "carried" not in fix:
        entry = target_entry(past, state, fix["target"])
    require_standing(entry)
    line = first(LineTyped, entry.standing)
    if line is None or is_correction(entry.events):
        raise Refusal("table.cannot-fix", entry=entry.number)
    return entry, line


def as_named_today(then: State, today: State) -> State:
    """The table at an earlier entry, where those who were there also answer to later names."""
    state = then.fork()
    state.names = {name: id for name, id in today.names.items() if then.find(id)} | dict(then.names)
    later = {name: id for name, id in today.page_names.items() if id in then.pages}
    state.page_names = later | dict(then.page_names)
    state.hidden = today.hidden
    return state


def cast_of_its_day(past: History, entry: Entry) -> State:
    """The table as the GM knew it on typing the entry's line, whatever was corrected since."""
    if entry.fixed_by is None:
        return past.state(entry.number - 1, entry.number - 1)
    known = entry.fixed_by - 1
    return as_named_today(past.state(entry.number - 1, known), past.state(known, known))
