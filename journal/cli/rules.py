"""journal rules."""

import click

from journal.cli.base import command
from journal.cli.ink import Ink
from journal.cli.odds import rules_view
from journal.cli.output import show_json
from journal.cli.settings import Settings
from journal.rules import SYSTEMS
from projections.rulebook import rulebook
from projections.terminal.rules import show_rules


@command("rules", help="reading.rules.help")
@click.option("--system", type=click.Choice(SYSTEMS), help="reading.system")
def rules(settings: Settings, system: str | None) -> None:
    view = rules_view(settings, system) or settings.view()
    if settings.json:
        show_json(rulebook(view))
    else:
        show_rules(Ink(view.lang), view)


COMMAND = rules
