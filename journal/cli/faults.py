"""Whatever goes wrong is put into words. JOURNAL_DEBUG lets a fault's traceback through."""

import os
from collections.abc import Callable

from journal.cli.copies import warn_of_copies
from journal.cli.output import is_closed_pipe, report
from journal.cli.settings import Settings
from journal.errors import Refusal

DONE, REFUSED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130


def guarded(settings: Settings, work: Callable[[], int]) -> int:
    """Gives the exit code."""
    try:
        code = _blaming_damage(settings, work)
        warn_of_copies(settings)
        return code
    except Refusal as refusal:
        report(settings, refusal)
    except KeyboardInterrupt:
        report(settings, Refusal("cli.interrupted"))
        return INTERRUPTED
    except Exception as fault:
        if is_closed_pipe(fault):
            raise
        report_fault(settings, fault)
    return REFUSED


def _blaming_damage(settings: Settings, work: Callable[[], int]) -> int:
    try:
        return work()
    except Exception as fault:
        if settings.opened is None:
            raise
        stream = settings.opened.stream
        if isinstance(fault, Refusal) and not fault.is_of_the_store:
            stream.require_latest_intact()
        with stream.blaming_damage():
            raise


def report_fault(settings: Settings, fault: Exception) -> None:
    report(settings, fault if isinstance(fault, Refusal) else _explained(fault))


def _explained(fault: Exception) -> Refusal:
    if os.environ.get("JOURNAL_DEBUG"):
        raise fault
    if isinstance(fault, OSError):
        return Refusal("cli.system-error", detail=str(fault))
    return Refusal("cli.unexpected", detail=f"{type(fault).__name__}: {fault}")
