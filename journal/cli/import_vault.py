"""journal import, for an Obsidian vault."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from journal.cli.output import show, show_json
from journal.cli.progress import progress
from journal.cli.settings import Settings
from journal.events.world import PLAIN
from journal.importers.obsidian.recording import Import, Outcome, Report
from journal.importers.records import Remark
from journal.language.line import as_word
from journal.messages import Joined, Message, Text, render, say

_NAMES, _LINES = 4, 12  # how many are listed: `--json` has them all


def import_vault(settings: Settings, folder: Path, dry_run: bool) -> None:
    job, lang = Import(settings.campaign(), folder), settings.lang
    with progress(settings, "import.working", len(job.pictures_due) + len(job.vault.pages)) as step:
        job.prepare_pictures(step)
        report = job.rehearse() if dry_run else job.record(step)
    if settings.json:
        show_json(_as_json(report, lang) | {"dry_run": dry_run})
        return
    for line in _summary(report, dry_run):
        show(render(line, lang))
    for line in _grouped(report.vault.warnings):
        show(say(lang, "cli.warning", message=line), error=True)


def _counts(report: Report) -> dict[str, int]:
    statuses = Counter(outcome.status for outcome in report.outcomes)
    return {
        "added": statuses["added"],
        "changed": statuses["changed"],
        "already_present": statuses["unchanged"],
        "pictures": sum(outcome.pictures for outcome in report.outcomes),
    }


def _as_json(report: Report, lang: str) -> dict[str, object]:
    def listed(remarks: Sequence[Remark], key: str) -> list[dict[str, str]]:
        return [{"place": str(at), "code": why.code, key: why.say(lang)} for at, why in remarks]

    skipped = report.vault.files.skipped
    refused = {str(one.place) for one in skipped}
    return {
        "format": "obsidian",
        **_counts(report),
        "pages": [_page_as_json(outcome, refused) for outcome in report.outcomes],
        "skipped": listed(skipped, "reason"),
        "warnings": listed(report.vault.warnings, "message"),
        "void": report.closing,
    }


def _page_as_json(outcome: Outcome, refused: set[str]) -> dict[str, object]:
    draft, paths, pictures = outcome.page.draft, outcome.page.paths, outcome.page.pictures
    return {
        "name": draft.name,
        "kind": draft.kind,
        "status": outcome.status,
        "entry": outcome.entry,
        "private": outcome.page.is_private,
        "known": outcome.is_known,
        "files": [*paths, *(path for path in pictures if path not in refused)],
    }


def _summary(report: Report, dry_run: bool) -> Iterator[Text]:
    counts, skipped = _counts(report), report.vault.files.skipped
    due = [outcome for outcome in report.outcomes if outcome.status != "unchanged"]
    key = "nothing-new" if not due else "would-prepare" if dry_run else "prepared"
    yield Message(f"vault.{key}", count=len(due))
    kinds = Counter(outcome.page.draft.kind for outcome in due if outcome.status == "added")
    del counts["added"]
    facts = [*sorted(kinds.items()), *counts.items()]
    yield Joined(Message(f"vault.count.{key}", count=count) for key, count in facts if count)
    if skipped:
        yield Message("import.skipped", count=len(skipped))
    yield from (Joined(["  ", line], "") for line in _grouped(skipped))
    if dry_run:
        yield Message("import.dry-run")
    elif report.closing:
        yield from _next_steps(due)
        yield Message("import.take-back", entry=report.closing)


def _next_steps(due: Sequence[Outcome]) -> Iterator[Text]:
    if closed := [one.page.draft.name for one in due if one.page.is_private]:
        yield Message("vault.private", names=_some(closed))
    if known := [one.page.draft.name for one in due if one.is_known]:
        yield Message("vault.known", count=len(known), names=_some(known))
    told = [one.page.draft for one in due if one.page.draft.text and not one.is_known]
    if example := min(told, key=lambda draft: draft.kind == PLAIN, default=None):
        yield Message("vault.next", word=as_word(example.name))


def _grouped(remarks: Sequence[Remark]) -> Iterator[Text]:
    """One line for each reason, since a vault may hold hundreds of files that share one."""
    groups: dict[str, list[Remark]] = {}
    for remark in remarks:
        groups.setdefault(remark.reason.say("en"), []).append(remark)
    lines = [
        Message(
            "vault.remark", places=_some([str(one.place) for one in some]), reason=some[0].reason
        )
        for some in groups.values()
    ]
    yield from lines[:_LINES]
    if rest := sum(map(len, list(groups.values())[_LINES:])):
        yield Message("import.skipped-more", count=rest)


def _some(names: Sequence[str]) -> Sequence[str]:
    return names if len(names) <= _NAMES else [*names[:_NAMES], f"… ({len(names)})"]
