"""A page's texts and steps, read back from the entries that the state points to."""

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
    told = (story.standing_alone(events) for events in map(past.events, page.entries) if events)
    return [event for events in told for event in events if _is_about(event, page, state)]


def asides_on(page: Page, past: History, story: Story) -> list[NoteWritten]:
    """What the GM added for themselves to the lines that wrote on it."""
    told = (story.standing_alone(events) for events in map(past.events, page.entries) if events)
    return [one for events in told for one in each(NoteWritten, events) if is_for_gm_alone(one)]


def _is_about(event: Event, page: Page, state: State) -> bool:
    id = page_of(event)
    return id is not None and (id == page.id or state.find_page(id) == page)


def describes(event: Event) -> TypeGuard[Describing]:
    is_naming = is_a(event, PageCreated) or is_a(event, PageRevealed)
    return is_a(event, PageDescribed) or (is_naming and "description" in event)
