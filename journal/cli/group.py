"""The click group, and running any click command to an exit code."""

import os
from collections.abc import Sequence

import click

from journal.cli.base import Translated, common_options
from journal.cli.commands import COMMANDS, load_command
from journal.cli.faults import DONE, WRONG_USAGE, guarded
from journal.cli.output import report
from journal.cli.settings import Settings
from journal.cli.usage import UnknownCommand, as_refusal
from journal.cli.verb import verb_command
from journal.questions import ALIASES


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


def run(command: click.Command, name: str, arguments: Sequence[str], settings: Settings) -> int:
    if "_JOURNAL_COMPLETE" in os.environ:
        command.main(arguments, name, obj=settings)
    return guarded(settings, lambda: _invoke(command, name, arguments, settings))


def _invoke(command: click.Command, name: str, arguments: Sequence[str], settings: Settings) -> int:
    try:
        # Not `main`, which expands wildcards on Windows: a note may hold `?` or `*`.
        with command.make_context(name, list(arguments), obj=settings) as context:
            command.invoke(context)
    except click.UsageError as error:
        settings.look_for_campaign()
        report(settings, as_refusal(error))
        return WRONG_USAGE
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.exceptions.Exit as done:
        return done.exit_code
    except SystemExit as done:
        return int(done.code or 0)
    return DONE
