"""journal status."""

import click

from journal.cli.base import Settings, command
from journal.cli.output import show_json


@command("status", help="cli.status.help")
@click.option("--at", type=int, metavar="N", help="cli.status.at")
@click.option("--corrected", is_flag=True, help="cli.status.corrected")
def status(settings: Settings, at: int | None, corrected: bool) -> None:
    view = settings.view()
    show_json(view.status(view.state(at, corrected=corrected)))


COMMAND = status
