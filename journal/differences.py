"""Where the players' view of a PC is not the GM's, and which entries would show them."""

from collections.abc import Callable, Collection, Iterator, Mapping

from journal.events import CORRECTIONS, Event, corrects, subjects
from journal.messages import Joined, Message, Text
from journal.table.effects import effects_on
from journal.table.evolve import evolve
from journal.table.secrecy.veils import is_veiled
from journal.table.state import Character, State
from journal.view import View

Figures = dict[str, int | str]
_MOST_LISTED = 8


def differences(gm: View, players: View, ids: Collection[str] | None = None) -> list[Message]:
    """One warning for each PC that players see otherwise."""
    party = (one for one in gm.now.cast() if one.kind == "pc" and (ids is None or one.id in ids))
    return [warning for one in party if (warning := _warning(gm, players, one, None))]


def after_entry(
    before: State, gm: View, players: Callable[[], View], events: Collection[Event]
) -> list[Message]:
    """Only about the figures that an entry moved, or the warning would follow every roll."""
    kinds = {event["type"] for event in events if "place" not in event}
    if "session.ended" in kinds or "entry.hidden" in kinds:
        return differences(gm, players())
    is_correction = any(map(corrects, events))
    named = gm.now.characters if is_correction else {id for one in events for id in subjects(one)}
    is_secret_correction = any(corrects(event) and is_veiled(event) for event in events)
    found = []
    for id in named:
        was, now = before.find(id), gm.now.find(id)
        if was and now and now.kind == "pc" and (id in gm.now.untold or is_secret_correction):
            moved = _differing(_figures(gm, before, was), _figures(gm, gm.now, now))
            found += [_warning(gm, players(), now, moved)] if moved else []
    return list(filter(None, found))


def _warning(
    gm: View, players: View, character: Character, keys: Collection[str] | None
) -> Message | None:
    seen = players.now.find(character.id)
    if character.hidden or seen is None or seen.sheet is None:
        return None
    true, theirs = _figures(gm, gm.now, character), _figures(players, players.now, seen)
    differing = [key for key in _differing(true, theirs) if keys is None or key in keys]
    if not differing:
        return None
    gaps = Joined([_gap(gm, key, theirs, true) for key in differing[:_MOST_LISTED]], ", ")
    entries = _to_reveal(gm, players, character, differing)[-_MOST_LISTED:]
    lines = [Message("table.reveal-line", entry=entry) for entry in entries]
    advice = Message("table.to-show-them", lines=lines) if lines else ""
    return Message("table.sheets-differ", name=character.name, gaps=gaps, advice=advice)


def _gap(view: View, key: str, theirs: Figures, true: Figures) -> Text:
    seen, real = (figures.get(key, 0) for figures in (theirs, true))
    shown, held = (view.system.word(one) if isinstance(one, str) else one for one in (seen, real))
    what = "" if key == "state" else Joined([view.system.word(key), " "], "")
    return Message("table.gap", what=what, seen=shown, real=held)


def _figures(view: View, state: State, character: Character) -> Figures:
    """Flat: the sheet, the gauges, what they carry, and 1 for each effect that runs."""
    found: Figures = {}
    for key, value in view.describe(state, character).items():
        if isinstance(value, Mapping):
            new = ((name, one) for name, one in value.items() if name not in found)
            found |= {name: one for name, one in new if type(one) is int}
        elif isinstance(value, list):
            found |= dict.fromkeys(map(str, value), 1)
        elif type(value) is int or key == "state":
            found[key] = value if isinstance(value, int) else str(value)
    return found


def _differing(these: Figures, those: Figures) -> list[str]:
    return [key for key in these | those if these.get(key, 0) != those.get(key, 0)]


def _to_reveal(gm: View, players: View, character: Character, keys: Collection[str]) -> list[int]:
    """Only the secrets that move these figures: the GM may follow the advice unread."""
    secrets = _secret_entries(gm, players, character)
    moving = [root for entry, root in secrets if _moved_by(gm, players, character, entry) & {*keys}]
    return sorted({*moving, *_secret_corrections(gm, players, character)})


def _secret_entries(gm: View, players: View, character: Character) -> Iterator[tuple[int, int]]:
    """Each with the entry whose `reveal` opens it."""
    state = gm.now
    for veils in state.untold.get(character.id, ()):
        if not any(map(state.is_revealed_to_all, veils)):
            yield veils[0], veils[0]
    for effect in effects_on(state, character):
        began = filter(is_veiled, gm.history.events(effect["entry"]))
        if not all(map(players.audience.sees, began)):
            yield effect["entry"], effect["entry"]
    for entry, root in state.hidden.items():
        if any(character.id in subjects(event) for event in gm.history.events(entry)):
            yield entry, root


def _moved_by(gm: View, players: View, character: Character, entry: int) -> set[str]:
    """Tried on the players' sheet as it is now, which spares folding the history up to it."""
    before, after = players.now, players.now.fork()
    for event in gm.history.events(entry):
        if character.id in subjects(event) and not players.audience.sees(event):
            evolve(after, event, gm.system)
    was, now = before.find(character.id), after.find(character.id)
    if was is None or now is None:
        return set()
    return set(_differing(_figures(players, before, was), _figures(players, after, now)))


def _secret_corrections(gm: View, players: View, character: Character) -> Iterator[int]:
    sees = players.audience.sees
    for marker in filter(corrects, gm.events_of(*CORRECTIONS)):
        if is_veiled(marker) and not sees(marker) and not gm.entry(marker["entry"]).voided:
            seen = players.history.events(marker["target"])
            if any(character.id in subjects(event) for event in seen):
                yield marker["veils"][0]
