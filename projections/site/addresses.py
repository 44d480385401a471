"""Where things are. The site is one flat folder, so a link is a bare file name and works anywhere.

Names come from numbers and ids, so no user's text is in them and a `rename` breaks no link.
"""

import re
from functools import cached_property

from journal.view import View
from projections.rendering import Links

BETWEEN = 0  # stands for a session's number, for the entries that belong to none


def session_page(kind: str, number: int) -> str:
    """`kind` is `session`, `replay` or `rolls`."""
    return f"{kind}-{number:d}.html"


def character_page(id: str) -> str:
    return f"character-{re.sub('[^a-z0-9]', '-', id)}.html"


def session_of(view: View, session: int | None) -> int:
    """A session whose start was voided has no pages, but its entries are still on record."""
    return session if session is not None and session in view.now.sessions else BETWEEN


class Addresses:
    def __init__(self, view: View) -> None:
        self._view = view

    def links(self) -> Links:
        return Links(self._entry, self._character, lambda number: session_page("session", number))

    def _entry(self, number: int) -> str | None:
        session = self._sessions.get(number)
        return None if session is None else f"{session_page('replay', session)}#e{number}"

    def _character(self, id: str) -> str | None:
        character = self._view.now.find(id)
        return character_page(character.id) if character and character.kind != "party" else None

    @cached_property
    def _sessions(self) -> dict[int, int]:
        view = self._view
        firsts = (events[0] for events in view.history.recorded(1, view.head))
        return {event["entry"]: session_of(view, event["session"]) for event in firsts}
