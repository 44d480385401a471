"""A full export, back into a campaign with the same bytes, and so the same receipts."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from journal.campaign import Campaign, is_snapshot_due
from journal.errors import Refusal
from journal.evidence import records
from journal.evidence.findings import MALFORMED, Findings
from journal.evidence.picture_check import OPENING, picture_in
from journal.evidence.verify import verify_export
from journal.messages import Message
from journal.progress import Advance, unwatched
from journal.store.files import new_stream, require_vacant
from journal.store.mapper import Link
from journal.store.pictures import Pictures

_BATCH = 2000


def restore(export: Path, folder: Path, advance: Advance = unwatched) -> Campaign:
    require_vacant(folder)
    findings = verify_export(records.read_lines(export), advance=advance)
    _require_whole(findings, export)
    with new_stream(folder) as stream:
        links = _links(export, stream.pictures)
        while batch := list(islice(links, _BATCH)):
            stream.insert(batch)
            advance(len(batch))
        if stream.head().position != findings.events:  # a pipe reads only once
            raise Refusal("evidence.export-changed", path=str(export))
        try:
            _replay(Campaign(folder, stream, None), findings.entry)
        except MALFORMED as error:
            raise _faulty(export, findings.entry, Message("evidence.cannot-replay")) from error
    return Campaign.open(folder)


def _require_whole(findings: Findings, export: Path) -> None:
    if findings.secret or findings.withheld:
        raise Refusal("evidence.partial-export", path=str(export))
    # A picture that its campaign had lost already is no reason to lose the rest.
    problems = [one for one in findings.problems if one.cause.code != "picture-lost"]
    if {cause.code for _, cause in problems} - {"picture-missing"} == {"cut-short"}:
        raise Refusal("evidence.truncated-export", path=str(export), count=findings.absent)
    if problems:
        raise _faulty(export, *problems[0])


def _faulty(export: Path, entry: int, cause: Message) -> Refusal:
    return Refusal("evidence.faulty-export", path=str(export), entry=entry, cause=cause)


def _links(export: Path, pictures: Pictures) -> Iterator[tuple[int, str, Link]]:
    """Stores the pictures as it meets them."""
    for line in islice(records.trimmed(records.read_lines(export)), 1, None):
        if line.startswith(OPENING) and (picture := picture_in(line)):
            pictures.put(picture[1])
            continue
        record = records.from_line(line)
        if isinstance(record, records.Unreadable) or not (record.event and record.link):
            raise Refusal("evidence.export-changed", path=str(export))
        yield record.position, record.event["type"], record.link


def _replay(campaign: Campaign, last: int) -> None:
    """Leaves the snapshots that play would have, so that the past is as quick to read."""
    campaign.view()
    for entry in (one for one in range(1, last + 1) if is_snapshot_due(one, last)):
        campaign.keep_snapshots(entry)
