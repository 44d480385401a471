"""An entry's audit, or the ledger of a number, in lines."""

import re
from collections.abc import Sequence

from journal.language.numbers import integer
from journal.messages import Message, signed
from journal.table.names import PARTY_WORDS
from journal.view import View
from projections.audit import Audit, Line, audit_entry
from projections.audit.ledger import Ledger
from projections.badges import badges
from projections.terminal.pen import Pen, Span, Style


def audit_of(view: View, subject: str, stat: Sequence[str]) -> Audit | Ledger:
    """`subject` is an entry's number, or a name."""
    if re.fullmatch("#?[0-9]+", subject) and not stat:
        return audit_entry(view, view.entry(integer(subject.removeprefix("#"))))
    character = view.now.party if PARTY_WORDS.exact(subject) else view.character(subject)
    return Ledger(view, character, " ".join(stat))


def show_audit(pen: Pen, view: View, found: Audit | Ledger) -> None:
    if isinstance(found, Ledger):
        _show_ledger(pen, view, found)
    else:
        _show_entry(pen, found)


def _show_entry(pen: Pen, found: Audit) -> None:
    """Not in columns, which a chat's font would undo."""
    pen.line(Span(found.heading, "bold"))
    for line in found.lines:
        label = Span(Message("audit.labelled", label=line.label), "faint")
        other = None if line.entry is None else f"#{line.entry}"
        if line.kind == "detail":
            pen.line(" ", line.text)
        elif line.struck and not line.text:
            pen.line(label, Span(other, "struck"))
        else:
            pen.line(label, other, Span(line.text, _style(found, line)))


def _style(found: Audit, line: Line) -> Style:
    is_wrong = {"check": found.consistent is False, "proof": found.proof == "failed"}
    if is_wrong.get(line.kind):
        return "alarm"
    return "struck" if line.struck else "plain"


def _show_ledger(pen: Pen, view: View, ledger: Ledger) -> None:
    pen.line(Span(ledger.heading, "bold"))
    width, move = len(f"#{view.now.entry}"), None
    for move in ledger.moves():
        number = Span(f"#{move.entry.number}".rjust(width), "faint")
        flags = (Span(badge, "notice") for badge in badges(view, move.entry))
        told = {"by": signed(move.by), "after": move.after, "cause": ledger.cause(move)}
        if move.voided:
            pen.line(number, Span(Message("audit.void-move", **told), "struck"), *flags)
        else:
            pen.line(number, Message("audit.move", **told), *flags)
    if move is None:
        pen.line(Message("audit.never-changed"))
