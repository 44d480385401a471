"""journal completion."""

import click
from click.shell_completion import get_completion_class

from journal.cli.base import command
from journal.cli.output import show
from journal.cli.settings import Settings


@command("completion", help="cli.completion.help")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(settings: Settings, shell: str) -> None:
    root = click.get_current_context().find_root().command
    script = get_completion_class(shell)
    assert script, shell
    show(script(root, {}, "journal", "_JOURNAL_COMPLETE").source())


COMMAND = completion
