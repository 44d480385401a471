"""A progress bar for long work. It shows on a terminal only, and only once the work is slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from journal.cli.settings import Settings
from journal.messages import say
from journal.progress import Advance, unwatched

PATIENCE = 0.5  # seconds


@contextmanager
def progress(settings: Settings, key: str, total: int | None) -> Iterator[Advance]:
    if not sys.stderr.isatty():
        yield unwatched
        return
    due, done = time.monotonic() + PATIENCE, 0
    move: Callable[[int], None] | None = None

    def advance(amount: int) -> None:
        nonlocal done, move
        done += amount
        if move is None and time.monotonic() >= due:
            move = stack.enter_context(_bar(say(settings.lang, key), total))
        if move:
            move(done)

    with ExitStack() as stack:
        yield advance


@contextmanager
def _bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
