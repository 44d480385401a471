"""What an entry opened to players or took from them, for its echo. The GM must see it all."""

from collections.abc import Iterator

from journal.events import PLAYERS, Event, each, first
from journal.events.characters import CharacterCreated, CharacterRevealed
from journal.events.record import EntryHidden
from journal.events.world import PageCreated, PageRevealed
from journal.language.line import as_word
from journal.messages import Joined, Message, Text
from journal.played import Played
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.introductions import is_description_kept_back
from journal.view import View
from projections.annals import annals_of
from projections.narration import narrate_all

_MOST_HIDDEN = 50  # listed one by one; a whole import has thousands


def disclosures(played: Played) -> list[Text]:
    if not played.view.audience.is_gm:
        return []
    return [
        *_opened(played),
        *_descriptions_kept(played),
        *_texts_kept(played),
        *_also_withheld(played),
    ]


def _opened(played: Played) -> Iterator[Text]:
    """Whatever the cause: a `reveal`, its fix, or the void of a `hide`."""
    before, after = played.before, played.after
    lifted = {n: told for n, told in after.revealed.items() if before.revealed.get(n) != told}
    moved = {*lifted, *(before.hidden.keys() - after.hidden.keys())}
    if not moved:
        return
    later = played.view.history.recorded(min(moved), played.entry - 1)
    touched = [events for events in later if any(_hangs_on(one, moved) for one in events)]
    for_all = dict(_newly_read(played, PLAYERS, touched))
    for entry, line in for_all.items():
        yield Message("events.players-read", entry=entry, line=line)
    others = [events for events in touched if events[0]["entry"] not in for_all]
    for one in (one for one in after.characters.values() if not one.merged_into):
        if one.kind == "pc" or any(one.id in told for told in lifted.values()):
            for entry, line in _newly_read(played, one.id, others):
                yield Message("events.one-reads", name=one.name, entry=entry, line=line)


def _hangs_on(event: Event, entries: set[int]) -> bool:
    ties = (event["entry"], *event.get("veils", ()), *event.get("because", ()))
    return not entries.isdisjoint(ties)


def _newly_read(
    played: Played, reader: str, entries: list[list[Event]]
) -> Iterator[tuple[int, Text]]:
    """In that reader's own words, where a hidden character is "someone"."""
    whole, was, now = played.view, Audience(reader, played.before), Audience(reader, played.after)
    theirs = View(whole.about, whole.system, whole.history.seen_by(now), whole.head, None)
    for events in entries:
        opened = [event for event in events if now.sees(event) and not was.sees(event)]
        if line := Joined([*narrate_all(theirs, opened), *_first_names(theirs, opened)]):
            told = annals_of(theirs).entry(number := events[0]["entry"])
            yield number, Message("events.read-struck", line=line) if told and told.voided else line


def _first_names(view: View, events: list[Event]) -> Iterator[Text]:
    """A creation is told under today's name, but an export gives the one that it holds."""
    for event in each(CharacterCreated, events):
        if event["name"] != view.name(event["who"]):
            yield Message("events.first-name", name=event["name"])
    for page in each(PageCreated, events):
        if page["name"] != view.page_name(page["page"]):
            yield Message("events.first-name", name=page["name"])


def _descriptions_kept(played: Played) -> Iterator[Text]:
    for event in each(CharacterRevealed, played.events):
        character = played.after.find(event["who"])
        if character and character.description and "description" not in event:
            known = played.view.history.seen_by(Audience(PLAYERS, played.after))
            theirs = known.state(played.entry, played.entry).find(character.id)
            if not character.alias and theirs and theirs.description != character.description:
                past, last = played.view.history, played.entry
                is_own = theirs.description or is_description_kept_back(
                    past, played.after, character, last
                )
                key = "events.description-kept" if is_own else "world.text-kept"
                yield Message(key, word=as_word(character.name))


def _texts_kept(played: Played) -> Iterator[Text]:
    """A page comes on under its name alone."""
    for event in each(PageRevealed, played.events):
        page = played.after.find_page(event["page"])
        if page and page.entries and page.name == event["name"] and "description" not in event:
            from projections.world.atlas import atlas_of  # which few lines need

            if atlas_of(played.view).dossier(page.id).players_read is not None:
                yield Message("world.text-kept", word=as_word(page.name))


def _also_withheld(played: Played) -> Iterator[Text]:
    hide = first(EntryHidden, played.events)
    if hide and (others := [f"#{n}" for n in hide["entries"] if n != hide["target"]]):
        others = others if len(others) <= _MOST_HIDDEN else [others[0], "…", others[-1]]
        yield Message("events.also-withheld", entries=others)
