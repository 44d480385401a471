"""Joining two copies of a campaign that were both written to. docs/safekeeping.md has the rules."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.events import GM, PLAYERS, each
from journal.events.pictures import PictureAdded
from journal.evidence.backup import backup
from journal.evidence.export import export_lines
from journal.evidence.verify import verify_export
from journal.joining.carrier import Carrier
from journal.joining.report import Report
from journal.messages import Message
from journal.progress import Advance, unwatched
from journal.store.copies import Fork, open_copy
from journal.store.files import JOURNAL
from journal.store.stream import Stream

_BATCH = 2000


class _Trial(Exception):
    """Takes a dry run's entries back."""


def join(
    campaign: Campaign, path: Path, *, dry_run: bool = False, advance: Advance = unwatched
) -> Report:
    """Stores all that can be carried, or nothing. `path` is the other's file or folder."""
    with _opened(campaign, path) as other:
        is_behind = any(one.here is None for one in Fork(campaign.stream, other.stream).theirs())
        saved = backup(campaign) if is_behind and not dry_run else None
        with suppress(_Trial), campaign.transaction():
            fork = Fork(campaign.stream, other.stream)
            report = Report(fork.shared, backup=saved)
            if fork.their_last > fork.shared:
                _take(campaign, other, fork, report, advance)
            if report.carried:
                _copy_pictures(campaign.stream, other.stream, fork.our_last + 1)
                _require_sound(campaign)
            if dry_run:
                raise _Trial
    return report


@contextmanager
def _opened(campaign: Campaign, path: Path) -> Iterator[Campaign]:
    file = path / JOURNAL if path.is_dir() else path
    if not file.is_file():
        raise Refusal("join.no-copy", path=str(path))
    if file.samefile(campaign.stream.database.path):
        raise Refusal("join.itself", path=str(path))
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(open_copy(file, campaign.stream))
            stream.database.all("BEGIN")  # one moment of it, should it be in use
            stream.require_intact()
            other = Campaign(file.parent, stream, campaign.lang)
        except Refusal as refusal:
            # Its own hint would speak of replacing journal.db, which is sound.
            raise Refusal("join.bad-copy", why=refusal.cause) from refusal
        yield other


def _take(
    campaign: Campaign, other: Campaign, fork: Fork, report: Report, advance: Advance
) -> None:
    if fork.our_last == fork.shared:
        _extend(campaign.stream, other.stream)
        report.unchanged = True
        report.carried = {entry: entry for entry in range(fork.shared + 1, fork.their_last + 1)}
        return
    Carrier(campaign, other, fork, report).carry_all(advance)
    report.warnings += [
        Message("join.same-dice", here=here, there=there)
        for here, there in fork.same_dice()
        if there in report.carried
    ]


def _extend(ours: Stream, theirs: Stream) -> None:
    links = theirs.links(theirs.head().position, ours.head().position + 1)
    while batch := list(islice(links, _BATCH)):
        ours.insert((position, event["type"], link) for position, link, event in batch)


def _copy_pictures(ours: Stream, theirs: Stream, first: int) -> None:
    added = ours.events_of(["picture.added"], first, ours.head().entry)
    for event in list(each(PictureAdded, added)):
        ours.pictures.put(theirs.picture(event["picture"]))


def _require_sound(campaign: Campaign) -> None:
    """No entry can be taken out again, so nothing is stored that players could not verify."""
    for audience in (GM, PLAYERS):
        for entry, cause in verify_export(export_lines(campaign, audience)).problems:
            if cause.code != "picture-lost":  # which no join causes
                raise Refusal("join.unsound", entry=entry, cause=cause)
