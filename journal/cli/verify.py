"""journal verify."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from journal.cli.base import command
from journal.cli.output import show, show_json
from journal.cli.progress import progress
from journal.cli.settings import Settings
from journal.evidence.export import export_lines
from journal.evidence.findings import ROLL_STATES, Findings
from journal.evidence.receipt import Receipt, read_receipts
from journal.evidence.records import read_lines
from journal.evidence.verify import verify_campaign, verify_export
from journal.messages import Message
from journal.progress import Advance
from journal.store.files import JOURNAL, VIEWS
from journal.textfile import read_text


@command("verify", help="evidence.verify.help")
@click.argument("export", required=False, type=click.Path(path_type=Path))
@click.option("--receipt", "given", multiple=True, metavar="R", help="evidence.verify.receipt")
def verify(settings: Settings, export: Path | None, given: Sequence[str]) -> None:
    if export and (export.is_dir() or export.name == JOURNAL):
        settings.folder, export = export if export.is_dir() else export.parent, None
    settings.look_for_campaign()  # for its language
    receipts = [receipt for text in given for receipt in _receipts(text)]
    with progress(settings, "evidence.verify.progress", None) as advance:
        findings = _findings(settings, export, receipts, advance)
        mended = findings.ok and not export and _mend_views(settings)
    if settings.json:
        show_json(findings.as_json(settings.lang) | {"views_rebuilt": mended})
    else:
        lines = list(_success(findings) if findings.ok else _failure(findings, export))
        lines += [Message("evidence.verify.views-rebuilt")] * mended
        show("\n".join(line.say(settings.lang) for line in lines))
    if not findings.ok:
        sys.exit(1)


def _receipts(text: str) -> list[Receipt]:
    """A player may keep theirs in a file."""
    return read_receipts(read_text(Path(text)) if os.path.isfile(text) else text)  # noqa: PTH113


def _findings(
    settings: Settings, export: Path | None, receipts: Sequence[Receipt], advance: Advance
) -> Findings:
    if export:
        return verify_export(read_lines(export), receipts, advance)
    if settings.audience and not settings.view().audience.is_gm:
        lines = export_lines(settings.campaign(), settings.audience)
        return verify_export(lines, receipts, advance)
    return verify_campaign(settings.find_folder(), receipts, advance)


def _mend_views(settings: Settings) -> bool:
    campaign = settings.campaign()
    if not (campaign.folder / VIEWS).exists():
        return False
    from projections.index import mend  # sqlite-utils is slow to load

    return mend(campaign)


def _success(found: Findings) -> Iterator[Message]:
    if found.pinned is None:
        yield Message("evidence.verify.consistent", entry=found.entry, count=found.events)
    else:
        yield Message("evidence.verify.pinned", entry=found.pinned)
        if found.entry > found.pinned:
            yield Message("evidence.verify.beyond", entry=found.entry)
    rolls = [
        Message(f"evidence.rolls.{state}", count=found.rolls[state])
        for state in ROLL_STATES
        if found.rolls[state]
    ]
    if rolls:
        yield Message("evidence.verify.rolls", rolls=rolls)
    if found.rolls["sealed"]:
        yield Message("evidence.verify.sealed")
    if found.voided_rolls:
        yield Message("evidence.verify.voided", count=found.voided_rolls)
    if found.secret_entries:
        yield Message("evidence.verify.secret", count=found.secret_entries)
    if found.withheld:
        yield Message("evidence.verify.withheld", count=found.withheld)
    if found.pinned is None:
        yield Message("evidence.verify.no-receipt")


def _failure(found: Findings, export: Path | None) -> Iterator[Message]:
    problems = found.problems
    yield Message("evidence.verify.failed", count=len(problems), entry=problems[0].entry)
    for entry, cause in problems:
        yield Message("evidence.verify.problem", entry=entry, cause=cause)
    if export:
        yield Message("evidence.verify.mend-export")
    elif found.events_at_fault:
        yield Message("evidence.verify.mend-journal")
    elif any(cause.code == "picture-lost" for _, cause in problems):
        yield Message("evidence.verify.mend-pictures")
    else:
        yield Message("evidence.verify.mend-snapshots")


COMMAND = verify
