"""Where things are. The site is one flat folder, so a link is a bare file name and works anywhere.

Names come from numbers and ids, so no user's text is in them and a `rename` breaks no link.
"""

import re
from collections.abc import Callable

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


def links_through(view: Callable[[], View]) -> Links:
    """`view` gives the one through which a page is being made."""

    def entry(number: int) -> str | None:
        session = _session_holding(view(), number)
        return None if session is None else f"{session_page('replay', session)}#e{number}"

    def character(id: str) -> str | None:
        found = view().now.find(id)
        return character_page(found.id) if found and found.kind != "party" else None

    return Links(entry, character, lambda number: session_page("session", number))


def _session_holding(view: View, entry: int) -> int | None:
    events = view.history.events(entry) if 0 < entry <= view.head else None
    return session_of(view, events[0]["session"]) if events else None
