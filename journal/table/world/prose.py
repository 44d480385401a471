"""A page's texts and steps, read back from the entries that the state points to."""

from collections.abc import Iterator
from typing import TypeGuard

from journal.events import Event, each, is_a, page_of
from journal.events.story import NoteWritten
from journal.events.world import PageCreated, PageDescribed, PageRevealed
from journal.table.corrections.story import Story
from journal.table.history import History
from journal.table.secrecy.veils import is_for_gm_alone
from journal.table.state import Page, State

Describing = PageCreated | PageDescribed | PageRevealed


def events_about(page: Page, state: State, past: History, story: Story) -> list[Event]:
    """As they stand, in the story's order."""
    return [one for one in _of_its_entries(page, past, story) if _is_about(one, page, state)]


def asides_on(page: Page, past: History, story: Story) -> list[NoteWritten]:
    """What the GM added for themselves to the lines that wrote on it."""
    notes = each(NoteWritten, _of_its_entries(page, past, story))
    return [one for one in notes if is_for_gm_alone(one)]


def _of_its_entries(page: Page, past: History, story: Story) -> Iterator[Event]:
    for events in filter(None, map(past.events, page.entries)):
        yield from story.standing_alone(events)


def _is_about(event: Event, page: Page, state: State) -> bool:
    id = page_of(event)
    return id is not None and (id == page.id or state.find_page(id) == page)


def describes(event: Event) -> TypeGuard[Describing]:
    is_naming = is_a(event, PageCreated) or is_a(event, PageRevealed)
    return is_a(event, PageDescribed) or (is_naming and "description" in event)
