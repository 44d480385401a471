"""What a `hide` takes with it, said in public so that an export without it still verifies."""

from collections.abc import Iterable, Mapping, Sequence

from journal.events import (
    GM,
    PLAYERS,
    Event,
    each,
    entry_named_by,
    first,
    keys_of,
    page_of,
    place_of,
    who_of,
)
from journal.events.characters import CharacterConcealed, CharacterRevealed
from journal.events.record import EntryHidden, ImportFinished
from journal.events.story import RollMade
from journal.table.corrections.story import is_replacement, own_events
from journal.table.history import Entry, History
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.introductions import known_to_players
from journal.table.secrecy.secret_names import entries_still_naming
from journal.table.secrecy.veils import is_public

_INTRODUCTIONS = ("character.created", "character.revealed")
_NAMINGS = (
    *_INTRODUCTIONS,
    "character.renamed",
    "character.nicknamed",
    "character.detailed",
    "character.described",
    "character.merged",
)
_REVEALS = ("character.revealed", "page.revealed")
_OF_MEMBERSHIP = ("page.joined", "page.left")
_LISTED = 10
_WORDS = ("text", "title", "name", "description", "item", "counter", "effect", "label")

Echo = tuple[str | int | None, object]
"""Words, with the character or the entry about which the journal might repeat them."""


def withhold(scribe: Scribe, entry: Entry) -> None:
    """Hiding what introduced a character or a page hides them, and whatever named them since."""
    own = own_events(entry.standing)
    ids = [id for event in own if event["type"] in _INTRODUCTIONS and (id := who_of(event))]
    ids += _pages_introduced(scribe, entry.number, own)
    entries, withheld = _all_that_follows(scribe, entry.number, ids)
    _announce(scribe, entry.number, entries, withheld)
    _note_who_is_unknown(scribe, withheld)
    for name, numbers in entries_still_naming(scribe, withheld).items():
        listed = [f"#{number}" for number in numbers[:_LISTED]] + ["…"] * (len(numbers) > _LISTED)
        scribe.warn("table.still-named", name=name, entries=listed, entry=numbers[0])


def _pages_introduced(scribe: Scribe, number: int, events: list[Event]) -> list[str]:
    """A `reveal` that only opens a text, or a true name, introduces nothing."""
    shown = [page_of(one) for one in events if one["type"] in ("page.created", "page.revealed")]
    theirs = scribe.world.past.seen_by(Audience(PLAYERS, scribe.state))
    known = theirs.state(number - 1, scribe.entry - 1) if shown else scribe.state
    return [id for id in shown if id and known.bearer(id) is None]


def announce_hides_restored(scribe: Scribe, hidden_before: Mapping[int, int]) -> None:
    """A correction may bring a `hide` back, over events that it never named. This hides no more."""
    restored = {root for entry, root in scribe.state.hidden.items() if entry not in hidden_before}
    for target in sorted(restored):
        _announce(scribe, target, [], _all_that_follows(scribe, target)[1])


def _announce(scribe: Scribe, target: int, entries: list[int], withheld: list[Event]) -> None:
    public = list(filter(is_public, withheld))
    rolls = (event["roll"] for event in each(RollMade, public) if not is_replacement(event))
    scribe.emit(
        EntryHidden,
        audience=PLAYERS if public else GM,
        target=target,
        entries=entries,
        traces=sorted({event["entry"] for event in public} - set(entries)),
        rolls=[roll["proof"] for roll in rolls if "proof" in roll],
    )


def _note_who_is_unknown(scribe: Scribe, withheld: list[Event]) -> None:
    """The GM's table must not believe that players know more of anyone than they still do."""
    named = {who_of(event): None for event in withheld if event["type"] in _NAMINGS}
    secrets = {*scribe.state.concealed, *(one["who"] for one in each(CharacterRevealed, withheld))}
    cast = [one for id in named if (one := scribe.state.characters.get(id or ""))]
    known = known_to_players(scribe).characters if cast else {}
    for one in cast:
        alias = known[one.id].name if one.id in known else None
        believed = None if one.hidden else one.alias or one.name
        if alias != believed and (alias is None or one.id in secrets):
            scribe.emit(CharacterConcealed, audience=GM, who=one.id, alias=alias)


def _all_that_follows(
    scribe: Scribe, number: int, ids: Sequence[str] = ()
) -> tuple[list[int], list[Event]]:
    """The entries that follow from one, correct it or repeat it; and every event that does."""
    past = scribe.world.past
    closing = first(ImportFinished, past.events(number))  # which stands for its whole import
    start = closing["first"] if closing else number
    entries = set(range(start, number + 1))
    withheld: list[Event] = []
    words: set[Echo] = set()
    for events in past.recorded(start, scribe.entry - 1):
        own = own_events(events)
        # Without the void of an import, players would get its sessions and speakers back.
        about = (entry_named_by(e) for e in own if e["type"] != "entry.hidden" and "first" not in e)
        follows = own and not entries.isdisjoint(own[0].get("because", ()))
        names = any(_subject_named_by(event) in ids for event in own)
        repeats = words and not words.isdisjoint(_repeated(own))
        if follows or names or repeats or not entries.isdisjoint([events[0]["entry"], *about]):
            entries.add(events[0]["entry"])
            withheld += own
            words |= _brought(past, own)
        else:
            withheld += [event for event in own if entries.intersection(event.get("because", ()))]
    return sorted(entries), withheld


def _subject_named_by(event: Event) -> str | None:
    """All that is written on a page goes with it. Its members have entries of their own."""
    if event["type"] in _OF_MEMBERSHIP:
        return None
    return who_of(event) if event["type"] in _NAMINGS else page_of(event)


def _brought(past: History, events: list[Event]) -> set[Echo]:
    """The words that an entry was the first to give. A fix keeps many of its original's."""
    places = {place_of(event) for event in events if is_replacement(event)}
    originals = (event for place in places for event in past.events(place))
    kept = {echo for event in originals for echo in _echoes(event, _WORDS)}
    return {echo for event in events for echo in _echoes(event, _WORDS)} - kept


def _repeated(events: list[Event]) -> set[Echo]:
    """The words that the journal copied from an earlier entry, if the GM did not type them."""
    copies = (one for one in events if is_replacement(one) or one["type"] in _REVEALS)
    former = {echo for event in events for echo in _echoes(event, ["was"])}
    return former.union(*(_echoes(event, _WORDS) for event in copies))


def _echoes(event: Event, keys: Iterable[str]) -> set[Echo]:
    if event["type"] == "line.typed":
        return set()
    words = [str(keys_of(event)[key]) for key in keys if key in event]
    about: list[str | int] = [place_of(event), *filter(None, [_subject_named_by(event)])]
    return {(subject, word) for subject in about for word in words}
