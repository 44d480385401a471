"""journal replay."""

import sys

import click

from journal.cli.base import command
from journal.cli.ink import Ink
from journal.cli.output import show_json
from journal.cli.settings import Settings
from journal.messages import Message, render
from journal.table.history import Entry
from journal.view import View, entry_json
from projections.changes import changes
from projections.terminal.listing import step
from projections.terminal.pen import Span
from projections.timeline import as_played

_STOP_KEYS = ("q", "Q", "\x1b")


@command("replay", help="reading.replay.help")
@click.option("--session", type=int, metavar="S", help="reading.log.session")
@click.option("--step", "stepping", is_flag=True, help="reading.replay.step")
def replay(settings: Settings, session: int | None, stepping: bool) -> None:
    view, ink = settings.view(), Ink(settings.lang)
    entries = as_played(view, None if session is None else view.session(session))
    if settings.json:
        for entry in entries:
            show_json(_step_json(view, entry))
        return
    waits = stepping and sys.stdin.isatty() and sys.stdout.isatty()
    if waits:
        ink.line(Span(Message("reading.replay.keys"), "faint"))
    shown = 0
    for shown, entry in enumerate(entries, 1):
        if waits and shown > 1 and not _goes_on():
            return
        _show_step(ink, view, entry, is_first=shown == 1)
    if not shown:
        ink.line(Message("reading.no-entries"))


def _show_step(ink: Ink, view: View, entry: Entry, is_first: bool) -> None:
    heading, opens, told, changed = step(view, entry)
    margin = " " * len(f"#{view.now.entry}")
    if (opens or heading) and not is_first:
        ink.line()
    if heading:
        ink.line(margin, Span(heading, "bold"))
    number = Span(f"#{entry.number}".rjust(len(margin)), "faint")
    ink.line(number, Span(told, "bold" if opens else "plain"), indent=len(margin) + 3)
    for change in changed:
        ink.line(margin, "  →", Span(change, "notice"))


def _goes_on() -> bool:
    try:
        return click.getchar() not in _STOP_KEYS
    except (KeyboardInterrupt, EOFError):
        return False


def _step_json(view: View, entry: Entry) -> dict[str, object]:
    moved = [
        {"name": render(view.name(who), view.lang), "stat": key, "before": before, "after": after}
        for who, key, before, after in changes(view, entry.before, entry.after, entry.events)
    ]
    return entry_json(entry) | {"changes": moved}


COMMAND = replay
