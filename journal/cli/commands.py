"""The commands that are not verbs, and running any command to an exit code."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from journal.cli.base import Settings
from journal.cli.output import report
from journal.errors import Refusal

COMMANDS = {
    "start": ("new", "demo", "play", "help", "completion"),
    "read": ("status", "log", "search", "replay", "audit", "stats", "odds", "rules"),
    "share": ("recap", "publish", "serve", "receipt", "verify"),
    "data": ("import", "export", "restore", "backup", "rebuild"),
}
ALIASES = {
    "why": "audit",
    "pourquoi": "audit",
    "aide": "help",
    "etat": "status",
    "historique": "log",
    "cherche": "search",
    "rejoue": "replay",
    "chances": "odds",
    "regles": "rules",
    "recu": "receipt",
}
REFUSED, WRONG_USAGE, INTERRUPTED = 1, 2, 130


def load_command(name: str) -> click.Command | None:
    name = ALIASES.get(name, name)
    if not any(name in names for names in COMMANDS.values()):
        return None
    module = import_module(f"journal.cli.{'import_' if name == 'import' else name}")
    command: click.Command = module.COMMAND
    return command


def run(
    command: click.Command, name: str, arguments: Sequence[str] | None, settings: Settings
) -> int:
    """Whatever goes wrong is put into words. JOURNAL_DEBUG lets a fault's traceback through."""
    try:
        return _invoke(command, name, arguments, settings)
    except click.UsageError as error:
        from journal.cli.usage import as_refusal

        settings.look_for_campaign()
        report(settings, as_refusal(error))
        return WRONG_USAGE
    except Refusal as refusal:
        report(settings, refusal)
    except (KeyboardInterrupt, click.Abort):
        report(settings, Refusal("cli.interrupted"))
        return INTERRUPTED
    except BrokenPipeError:
        raise
    except Exception as fault:
        report(settings, explain_fault(fault))
    return REFUSED


def explain_fault(fault: Exception) -> Refusal:
    if os.environ.get("JOURNAL_DEBUG"):
        raise fault
    if isinstance(fault, OSError):
        return Refusal("cli.system-error", detail=str(fault))
    return Refusal("cli.unexpected", detail=f"{type(fault).__name__}: {fault}")


def _invoke(
    command: click.Command, name: str, arguments: Sequence[str] | None, settings: Settings
) -> int:
    if "_JOURNAL_COMPLETE" in os.environ:
        command.main(arguments, name, obj=settings)
    given = sys.argv[1:] if arguments is None else arguments
    try:
        # Not `main`, which expands wildcards on Windows: a note may hold `?` or `*`.
        with command.make_context(name, list(given), obj=settings) as context:
            command.invoke(context)
    except click.exceptions.Exit as done:
        return done.exit_code
    except SystemExit as done:
        return int(done.code or 0)
    return 0
