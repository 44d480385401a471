"""Checking a campaign, or an export with no campaign at hand. A fault is reported, never raised."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path

from journal.alongside import alongside
from journal.campaign import Campaign
from journal.errors import Refusal
from journal.evidence import records
from journal.evidence.findings import Findings
from journal.evidence.inspection import Inspection
from journal.evidence.receipt import Receipt
from journal.evidence.snapshot_check import SnapshotCheck, replay_alone
from journal.progress import Advance, unwatched
from journal.store.files import open_stream
from journal.store.stream import Stream


def verify_export(
    lines: Iterable[bytes], receipts: Sequence[Receipt] = (), advance: Advance = unwatched
) -> Findings:
    rest = records.trimmed(lines)
    header = next(rest, b"")
    announced = records.read_header(header)
    inspection = Inspection(receipts, announced)
    read = map(records.from_line, inspection.pictures.sift(rest))
    opening = []
    if announced is None:
        inspection.findings.add(0, "evidence.not-an-export")
        # The header may be all that is wrong; if no event follows it, this is some other file.
        first_two = (records.from_line(header), *islice(read, 1))
        opening = [record for record in first_two if isinstance(record, records.Record)]
        if not opening:
            return inspection.findings
    inspection.read(chain(opening, read), advance)
    return inspection.finish()


def verify_campaign(
    folder: Path, receipts: Sequence[Receipt] = (), advance: Advance = unwatched
) -> Findings:
    """Takes a folder, since a campaign that needs checking may not open."""
    inspection = Inspection(receipts)
    try:
        stream = open_stream(folder)
        with closing(stream.database):
            stream.database.all("BEGIN")  # one moment of it, whoever writes meanwhile
            if findings := _all_clear(folder, stream, receipts, advance):
                return findings
            _inspect(folder, stream, inspection, advance)
    except Refusal as refusal:
        if refusal.code != "damaged":
            raise
        detail = refusal.cause.values["detail"]
        inspection.findings.add(0, "evidence.file-damaged", detail=detail)
        return inspection.findings
    return inspection.finish()


def _all_clear(
    folder: Path, stream: Stream, receipts: Sequence[Receipt], advance: Advance
) -> Findings | None:
    """The snapshots are replayed alongside. Any fault is left to one pass, which places it."""
    with suppress(Refusal), alongside(replay_alone, folder, stream.head().position) as replayed:
        if replayed:
            inspection = Inspection(receipts)
            inspection.read(records.from_rows(stream.raw_rows()), advance)
            inspection.pictures.compare(stream.pictures)
            stream.check_file()
            findings = inspection.finish()
            match findings.ok and replayed():
                case [findings.events, snapshots]:
                    findings.snapshots = snapshots
                    return findings
    return None


def _inspect(folder: Path, stream: Stream, inspection: Inspection, advance: Advance) -> None:
    rows = records.from_rows(stream.raw_rows())
    try:
        snapshots = SnapshotCheck(Campaign(folder, stream, None), inspection.findings)
    except Refusal:
        inspection.read(rows, advance)
        if inspection.findings.ok and inspection.findings.campaign:
            inspection.findings.add(0, "evidence.cannot-replay")
    else:
        inspection.read(rows, advance, snapshots.follow)
        snapshots.finish()
    inspection.pictures.compare(stream.pictures)
    stream.check_file()
