"""The audit of one entry: what it was, what came of it, and all that was said of it since."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from journal.events import Event, Roll, has_roll, is_spending, main_roll
from journal.events.story import RollMade
from journal.evidence.proof import proof_of
from journal.messages import Joined, Message, Text, render
from journal.table.history import Entry
from journal.table.rolls import as_known, is_consistent
from journal.view import View
from projections.audit.line import Line
from projections.audit.roll import explain_roll
from projections.audit.sequels import causes, remarks, sequels
from projections.badges import badges, told_events
from projections.changes import changed_by
from projections.narration import in_brief, narrate


class Audit(NamedTuple):
    entry: int
    heading: Text  # its number, session, time and badges
    lines: list[Line]
    roll: Roll | None  # as fixed, if it was
    consistent: bool | None  # None, like `proof`, for an entry without a roll
    proof: str | None
    voided: bool
    fixed_by: int | None


def audit_entry(view: View, entry: Entry) -> Audit:
    events = told_events(entry)
    rolled = [(event, proof_of(view, event)) for event in filter(has_roll, events)]
    lines = [
        *_original(view, entry),
        *_rolls(view, rolled, events, entry.voided),
        *_rest(view, entry, events, bool(rolled)),
        *causes(view, events),
        *sequels(view, entry),
        *remarks(view, entry),
    ]
    proofs = [proof for _, proof in rolled]
    agreed = [is_consistent(view.system, as_known(view.system, one, events)) for one, _ in rolled]
    return Audit(
        entry.number,
        _heading(view, entry),
        lines,
        main_roll(events),
        all(agreed) if rolled else None,
        "failed" if "failed" in proofs else next(iter(proofs), None),
        entry.voided,
        entry.fixed_by,
    )


def audit_json(audit: Audit, lang: str) -> dict[str, object]:
    lines = [line._asdict() | {"text": render(line.text, lang)} for line in audit.lines]
    return audit._asdict() | {"heading": render(audit.heading, lang), "lines": lines}


def _heading(view: View, entry: Entry) -> Text:
    session = Message("reading.session", number=entry.session) if entry.session else None
    when = view.played_at(entry)[:16].replace("T", " ")
    return Joined([Joined([f"#{entry.number}", session, when]), *badges(view, entry)], " ")


def _original(view: View, entry: Entry) -> Iterator[Line]:
    if there := entry.events[0].get("joined"):
        yield Line("joined", Message("join.origin", entry=there))
    if entry.fixed_by and not entry.voided:
        yield Line("original", in_brief(view, entry.events), struck=True)


def _rolls(
    view: View, rolled: Iterable[tuple[RollMade, str]], events: list[Event], voided: bool
) -> Iterator[Line]:
    for event, proof in rolled:
        yield Line("roll", narrate(view, event) or view.name(event.get("who")), struck=voided)
        yield from explain_roll(view.system, as_known(view.system, event, events), proof)


def _rest(view: View, entry: Entry, events: list[Event], rolled: bool) -> Iterator[Line]:
    """All but the rolls: the points spent, the other events, and the numbers that moved."""
    spent = [event for event in events if rolled and is_spending(event)]
    others = [event for event in events if "roll" not in event and event not in spent]
    if rolled:
        others = [event for event in others if "lasting" not in event]  # a session that it opened
    for kind, some in (("spent", spent), ("also" if rolled else "entry", others)):
        if text := in_brief(view, some):
            yield Line(kind, text, struck=entry.voided)
    if moved := changed_by(view, entry):
        yield Line("changed", Joined(moved))
