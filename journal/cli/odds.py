"""journal odds."""

from collections.abc import Sequence

import click

from journal.cli.base import Wordy, command
from journal.cli.ink import Ink
from journal.cli.output import show_json
from journal.cli.settings import Settings
from journal.errors import Refusal
from journal.language.line import from_shell
from journal.rules import SYSTEMS
from journal.view import View
from projections.odds import Spread, blank_view, odds
from projections.terminal.odds import show_odds


@command("odds", help="reading.odds.help", cls=Wordy)
@click.option("--system", type=click.Choice(SYSTEMS), help="reading.system")
@click.argument("words", nargs=-1, metavar="[WORDS…]")
def chances(settings: Settings, system: str | None, words: Sequence[str]) -> None:
    view = rules_view(settings, system)
    table = view or blank_view("generic", settings.lang)
    try:
        found = odds(table, from_shell(words))
    except Refusal as refusal:
        if view is None and not refusal.cause.key.startswith("dice."):
            raise Refusal("reading.which-system", choices=list(SYSTEMS)) from refusal
        raise
    if settings.json:
        show_json(found.as_json() if isinstance(found, Spread) else dict(found))
    else:
        show_odds(Ink(settings.lang), table, found)


def rules_view(settings: Settings, system: str | None) -> View | None:
    """The campaign, unless there is none or another system is asked for."""
    campaign = (
        settings.campaign()
        if settings.named_folder and not system
        else settings.look_for_campaign()
    )
    if campaign and system in (None, campaign.about.system):
        return settings.view()
    return blank_view(system, settings.lang) if system else None


COMMAND = chances
