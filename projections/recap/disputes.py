"""The entries that someone objected to, and the audit that a recap gives of each."""

from collections.abc import Iterable

from journal.events import each
from journal.events.record import DisputeRaised
from journal.messages import Joined, Message
from journal.view import View, question
from projections.audit import audit_entry
from projections.recap.model import Audit, Sentence
from projections.writing.prose import unlinked
from projections.writing.typography import capitalised, typeset


@question
def disputed_in(view: View, first: int, last: int) -> list[int]:
    """Of those entries. The objection may have come at any time since, unless it was struck."""
    raised = each(DisputeRaised, view.events_of("dispute.raised", first=first))
    own = [one for one in raised if first <= one["target"] <= last]
    struck = view.history.story(first, view.head).voided_by if own else {}
    return sorted({one["target"] for one in own if one["entry"] not in struck})


def audits_of(view: View, sentences: Iterable[Sentence]) -> list[Audit]:
    return [
        _audit(view, entry) for entry in sorted({one.disputed for one in sentences if one.disputed})
    ]


def _audit(view: View, number: int) -> Audit:
    audit, lines = audit_entry(view, view.entry(number)), []
    for line in audit.lines:
        text = Joined([(line.entry and f"#{line.entry}") or None, line.text], " ")
        if line.struck:
            text = Joined([text, Message("recap.struck")], " ")
        said = Message("recap.led-in", label=line.label, sentence=text)
        lines.append(capitalised(unlinked(view, typeset(said, view.lang))))
    return Audit(number, typeset(audit.heading, view.lang), lines)
