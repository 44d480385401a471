"""Recording what was read, through the campaign's one write path, and reporting on it."""

from functools import partial
from typing import NamedTuple

from journal.campaign import Campaign
from journal.importers import entries
from journal.importers.batch import close_import
from journal.importers.plan import Plan, plan
from journal.importers.records import Reading, Record, Remark, Unread
from journal.messages import Message
from journal.progress import Advance, unwatched
from journal.text import fold
from journal.view import View


class Report(NamedTuple):
    source: str
    added: list[Record]
    already_present: int
    skipped: list[Remark]
    warnings: list[Message]
    new_sessions: int
    new_speakers: list[str]
    first_entry: int
    revealed: int
    unread: list[Unread]
    unused: list[str]
    completed: int
    rolls_present: int
    closing_entry: int | None = None  # a void of it takes the import back


def record(
    campaign: Campaign,
    reading: Reading,
    *,
    dry_run: bool = False,
    advance: Advance = unwatched,
) -> Report:
    """Stores all that is new, or nothing. `advance` is told of the records dealt with."""
    if dry_run:
        view = campaign.view()
        return _report(view, reading, plan(view, reading))
    with campaign.transaction():
        view = campaign.view()
        planned = plan(view, reading)
        report = _report(view, reading, planned)
        advance(planned.already_present)
        for new, evening in planned.new:
            time = new.time.astimezone().isoformat(timespec="seconds") if new.time else None
            write = partial(entries.write, record=new, evening=evening, lang=campaign.lang)
            campaign.record(write, time)
            advance(1)
        if planned.disclosed:
            campaign.record(partial(entries.disclose, imported=planned.disclosed))
        if planned.new:
            closing = close_import(campaign, report.first_entry, reading.file)
            report = report._replace(closing_entry=closing)
    return report


def _report(view: View, reading: Reading, planned: Plan) -> Report:
    added = [new for new, _ in planned.new]
    speakers: dict[str, str] = {}
    for speaker in dict.fromkeys(new.speaker for new in added if new.speaker):
        name = entries.usable_name(speaker)
        if not (view.now.named(speaker) or view.now.named(name)):
            speakers.setdefault(fold(name), name)
    return Report(
        source=reading.source,
        added=added,
        already_present=planned.already_present,
        skipped=reading.skipped,
        warnings=planned.warnings,
        new_sessions=len({evening for _, evening in planned.new if evening.session is None}),
        new_speakers=list(speakers.values()),
        first_entry=view.head + 1,
        revealed=len(planned.disclosed),
        unread=reading.unread,
        unused=reading.unused,
        completed=planned.completed,
        rolls_present=_rolls_in(reading.records) - _rolls_in(added),
    )


def _rolls_in(records: list[Record]) -> int:
    return sum(len(one.every_roll) for one in records)
