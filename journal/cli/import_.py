"""journal import: Foundry logs, Roll20 archives and sheets of rolls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from journal.cli.base import command
from journal.cli.output import show, show_json
from journal.cli.progress import progress
from journal.cli.settings import Settings
from journal.errors import Refusal
from journal.importers import formats
from journal.importers.obsidian.files import is_vault
from journal.importers.recording import Report, record
from journal.importers.records import Options, Remark, Sides, Unread
from journal.importers.sheet.cells import one_die
from journal.importers.sheet.headings import read_map
from journal.messages import Joined, Message, Text, render, say

_LISTED = 20
_LISTED_BY_CAUSE = 8
_FACTS = (
    *("rolls", "faceless", "dropped", "private", "sessions", "completed"),
    *("already_present", "rolls_already_present", "revealed"),
)


@command("import", help="import.help")
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help="import.help.dry-run")
@click.option("--die", metavar="DIE", help="import.help.die")
@click.option("--map", "pairs", multiple=True, metavar="FIELD=HEADING", help="import.help.map")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="import.help.dates")
@click.option("--public", is_flag=True, help="import.help.public")
def import_(
    settings: Settings,
    path: Path,
    dry_run: bool,
    die: str | None,
    pairs: Sequence[str],
    dates: str | None,
    public: bool,
) -> None:
    if is_vault(path):
        from journal.cli.import_vault import import_vault  # YAML and pictures, for a vault alone

        import_vault(settings, path, dry_run)
        return
    campaign, lang = settings.campaign(), settings.lang
    sides = None if die is None else one_die(die)
    if die is not None and sides is None:
        raise Refusal("import.bad-die", value=die)
    options = Options(sides, read_map(pairs), dates == "dmy" if dates else None, public)
    reading = formats.read(path, options)
    with progress(settings, "import.working", len(reading.records)) as advance:
        report = record(campaign, reading, dry_run=dry_run, advance=advance)
    if settings.json:
        show_json(_as_json(report, lang) | {"dry_run": dry_run})
        return
    for line in _summary(report, dry_run):
        show(render(line, lang))
    for warning in report.warnings:
        show(say(lang, "cli.warning", message=warning), error=True)


def _counts(report: Report) -> dict[str, int]:
    rolls = [roll for added in report.added for roll in added.every_roll]
    return {
        "added": len(report.added),
        "already_present": report.already_present,
        "rolls": len(rolls),
        "faceless": sum(not roll.dice for roll in rolls),
        "rolls_already_present": report.rolls_present,
        "rolls_unread": sum(one.rolls for one in report.unread),
        "completed": report.completed,
        "private": sum(added.private for added in report.added),
        # A sheet may say that a die was dropped without saying what it showed.
        "dropped": sum(sum(die.dropped for die in roll.dice) or roll.discarded for roll in rolls),
        "sessions": report.new_sessions,
        "revealed": report.revealed,
    }


def _dice(report: Report) -> dict[str, dict[str, int]]:
    counts, sums = Counter[Sides](), Counter[Sides]()
    for die in (die for added in report.added for roll in added.every_roll for die in roll.dice):
        counts[die.sides] += 1
        sums[die.sides] += die.face
    sizes = sorted(filter(None, counts), key=lambda sides: str(sides).zfill(8))
    return {f"d{sides}": {"count": counts[sides], "sum": sums[sides]} for sides in sizes}


def _as_json(report: Report, lang: str) -> dict[str, object]:
    def listed(remarks: Sequence[Remark | Unread]) -> list[dict[str, str]]:
        return [
            {"place": render(place, lang), "code": reason.code, "reason": reason.say(lang)}
            for place, reason in (one[:2] for one in remarks)
        ]

    return {
        **_counts(report),
        "skipped": listed(report.skipped),
        "unread": listed(report.unread),
        "unused_columns": report.unused,
        "format": report.source,
        "void": report.closing_entry,
        "dice": _dice(report),
        "speakers": report.new_speakers,
        "warnings": [{"code": one.code, "message": one.say(lang)} for one in report.warnings],
    }


def _summary(report: Report, dry_run: bool) -> Iterator[Text]:
    counts = _counts(report)
    source = Message(f"import.source.{report.source}")
    last = report.first_entry + len(report.added) - 1
    verb = "would-add" if dry_run else "added"
    key = verb if report.added else "nothing-new"
    yield Message(f"import.{key}", source=source, count=len(report.added), last=last)
    told = (key for key in _FACTS if counts[key])
    if facts := Joined(Message(f"import.count.{key}", count=counts[key]) for key in told):
        yield facts
    if dice := [f"{size} × {found['count']}" for size, found in _dice(report).items()]:
        yield Message("import.dice", dice=dice)
    if speakers := report.new_speakers:
        yield Message("import.speakers", count=len(speakers), names=_first_few(speakers))
    if unused := report.unused:
        yield Message("import.unused-columns", count=len(unused), headings=_first_few(unused))
    if report.skipped:
        yield Message("import.skipped", count=len(report.skipped))
        yield from _remarks(report.skipped)
    if report.unread:
        yield Message("import.unread", count=counts["rolls_unread"])
        yield from _remarks(report.unread)
    if dry_run:
        yield Message("import.dry-run")
    elif len(speakers) > 1:
        yield Message("import.next")
    if report.closing_entry:
        yield Message("import.take-back", entry=report.closing_entry)


def _first_few(names: list[str]) -> list[str]:
    return names if len(names) <= _LISTED else [*names[:_LISTED], "…"]


def _remarks(remarks: Sequence[Remark | Unread]) -> Iterator[Text]:
    """The first few of each cause, so that a common one hides no other."""
    seen = Counter[str]()
    for remark in remarks:
        seen[remark.reason.code] += 1
        if seen[remark.reason.code] <= _LISTED_BY_CAUSE:
            yield Message("import.skipped-one", place=remark.place, reason=remark.reason)
    if more := sum(max(0, count - _LISTED_BY_CAUSE) for count in seen.values()):
        yield Message("import.skipped-more", count=more)


COMMAND = import_
