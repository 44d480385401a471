"""The `journal` command. Each subcommand is a module, imported only when it is run."""

import gc
import os
import sys
from collections.abc import Sequence

import click

from journal.cli.base import Settings, Translated, common_options
from journal.cli.commands import ALIASES, COMMANDS, load_command, run
from journal.cli.output import prepare_streams
from journal.cli.verb import verb_command


class Journal(Translated, click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load_command(cmd_name) or verb_command(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        from journal.cli.help import verbs_in_play

        verbs = verbs_in_play(ctx.ensure_object(Settings))
        names = [name for group in COMMANDS.values() for name in group]
        spellings = [word for verb in verbs for word in (verb.name, verb.french)]
        return sorted({*names, *ALIASES, *spellings, "secret"})

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = self.get_command(ctx, args[0])
        if command is None and not ctx.resilient_parsing:
            from journal.cli.usage import UnknownCommand

            raise UnknownCommand(args[0], self.list_commands(ctx))
        return args[0], command, args[1:]

    def more_help(self, settings: Settings, formatter: click.HelpFormatter) -> None:
        from journal.cli.help import list_everything

        list_everything(settings, formatter)


@click.group(cls=Journal, help="cli.help", invoke_without_command=True, subcommand_metavar="…")
@click.version_option(package_name="campaign-journal", message="%(version)s", help="cli.version")
@common_options
@click.pass_context
def journal(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def main(arguments: Sequence[str] | None = None) -> None:
    # Events are many, small and hold no cycles: the default would look them over too often.
    gc.set_threshold(50_000)
    prepare_streams()
    settings = Settings()
    try:
        code = run(journal, "journal", arguments, settings)
    except BrokenPipeError:
        # `journal log | head` is no failure, and Python must not flush into the closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    finally:
        settings.close()
    sys.exit(code)
