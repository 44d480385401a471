"""Entries, one to a line, under their sessions."""

from collections.abc import Iterable

from journal.messages import Message
from journal.table.history import Entry
from journal.view import View
from projections.terminal.listing import listed, opens_session, session_heading
from projections.terminal.pen import Pen, Span


def show_entries(pen: Pen, view: View, entries: Iterable[Entry], if_none: str) -> None:
    width = len(f"#{view.now.entry}")
    previous: Entry | None = None
    for entry in entries:
        if previous is None or previous.session != entry.session:
            if previous:
                pen.line()
            session = view.now.sessions.get(entry.session or 0)
            if session and not opens_session(entry):
                pen.line(Span(session_heading(session), "bold"))
        opening, badges, struck, standing = listed(view, entry)
        if opening:
            pen.line(Span(opening, "bold"))
        pen.line(
            Span(f"#{entry.number}".rjust(width), "faint"),
            *(Span(badge, "notice") for badge in badges),
            Span(struck, "struck"),
            "→" if struck and standing and entry.fixed_by else None,
            Span(standing, "bold" if opens_session(entry) and not opening else "plain"),
            indent=width + 3,
        )
        previous = entry
    if previous is None:
        pen.line(Message(f"reading.{if_none}"))
