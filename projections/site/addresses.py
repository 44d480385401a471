"""Where things are. The site is one flat folder, so a link is a bare file name and works anywhere.

Names come from numbers and ids, so no user's text is in them and a `rename` breaks no link.
"""

import re
from collections.abc import Callable
from functools import partial

from journal.view import View, question
from projections.rendering import Links
from projections.world import Subject, atlas_of

BETWEEN = 0  # stands for a session's number, for the entries that belong to none
Holder = Callable[[View, int], int | None]
"""Gives the session on whose pages an entry is."""


def session_page(kind: str, number: int) -> str:
    """`kind` is `session`, `replay` or `rolls`."""
    return f"{kind}-{number:d}.html"


def step_page(session: int, entry: int) -> str:
    return f"{session_page('replay', session)}#e{entry}"


def character_page(id: str) -> str:
    return _named("character", id)


def address_of(subject: Subject) -> str:
    return _named("page", subject.id) if subject.is_page else character_page(subject.id)


def session_of(view: View, session: int | None) -> int:
    """A session whose start was voided has no pages, but its entries are still on record."""
    return session if session is not None and session in view.now.sessions else BETWEEN


def links_through(view: Callable[[], View], holder: Holder) -> Links:
    """`view` gives the one through which a page is being made."""

    def entry(number: int) -> str | None:
        session = holder(view(), number)
        return None if session is None else step_page(session, number)

    def audit(number: int) -> str | None:
        session = holder(view(), number)
        return None if session is None else f"{session_page('rolls', session)}#e{number}"

    def character(id: str) -> str | None:
        found = view().now.find(id)
        if found is None:
            return _page_address(view(), id)
        return None if found.kind == "party" else character_page(found.id)

    return Links(entry, character, partial(session_page, "session"), audit, lambda file: file)


def _named(kind: str, id: str) -> str:
    return f"{kind}-{re.sub('[^a-z0-9]', '-', id)}.html"


@question
def _page_address(view: View, id: str) -> str | None:
    subject = atlas_of(view).get(id)
    return address_of(subject) if subject else None


def session_holding(view: View, entry: int) -> int | None:
    events = view.history.events(entry) if 0 < entry <= view.head else None
    return session_of(view, events[0]["session"]) if events else None
