"""The `journal` command. Each subcommand is a module, imported only when it is run."""

import sys
from collections.abc import Sequence
from importlib import import_module

import click

from journal.cli.base import Settings, Translated, common_options
from journal.cli.output import prepare_streams, report
from journal.cli.verb import verb_command
from journal.errors import Refusal

COMMANDS = {
    "start": ("new", "demo", "play"),
    "read": ("status", "log", "search", "replay", "audit", "stats", "odds", "rules"),
    "share": ("recap", "publish", "serve", "receipt", "verify"),
    "data": ("import", "export", "restore", "backup", "rebuild"),
}
ALIASES = {"why": "audit"}


def load_command(name: str) -> click.Command | None:
    name = ALIASES.get(name, name)
    if not any(name in names for names in COMMANDS.values()):
        return None
    module = import_module(f"journal.cli.{'import_' if name == 'import' else name}")
    command: click.Command = module.COMMAND
    return command


class Journal(Translated, click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load_command(cmd_name) or verb_command(cmd_name)


@click.group(cls=Journal, help="cli.help")
@common_options
def journal() -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> None:
    prepare_streams()
    settings = Settings()
    try:
        journal.main(arguments, "journal", obj=settings)
    except Refusal as refusal:
        report(settings, refusal)
        sys.exit(1)
    finally:
        settings.close()
