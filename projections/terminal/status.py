"""The table, or one sheet, in lines."""

from journal.errors import Refusal
from journal.messages import Message, Text, signed
from journal.table.names import PARTY_WORDS
from journal.table.state import Character, State
from journal.view import View
from projections.terminal.pen import Pen, Span
from projections.terminal.sheets import Section, overview, sheet, where


def show_status(
    pen: Pen, view: View, state: State, character: Character | None, moment: Text | None = None
) -> None:
    """`moment` says when, if the state is a past one."""
    past = Span(moment, "notice")
    if character is None:
        pen.line(Span(where(view, state), "bold"), past)
        _show_sections(pen, overview(view, state))
    else:
        heading, *lines = sheet(view, state, character)
        pen.line(Span(heading, "bold"), past)
        for line in lines:
            pen.line(" ", line)


def character_in(view: View, state: State, word: str, at: int | None) -> Character:
    """Found by today's name, even in the past."""
    if PARTY_WORDS.exact(word):
        return state.party
    today = view.now.named(word) or state.named(word) or view.character(word)
    if character := state.find(today.id) or state.named(word):
        return character
    raise Refusal("reading.not-yet", name=today.name, entry=at)


def _show_sections(pen: Pen, sections: list[Section]) -> None:
    if not sections:
        pen.line(Message("reading.nobody"))
    for title, rows, footer in sections:
        pen.line()
        pen.line(Span(title, "bold"))
        for name, row in zip(pen.padded(row.name for row in rows), rows, strict=True):
            place = None if row.initiative is None else signed(row.initiative).lstrip("+").rjust(2)
            named = Span(f"{name} ", "bold" if row.active else "plain")
            pen.line("▶" if row.active else " ", place, named, row.text)
        if footer:
            pen.line(" ", Span(footer, "faint"))
