"""journal log."""

from collections.abc import Callable

import click

from journal.cli.base import Function, command
from journal.cli.ink import Ink
from journal.cli.output import show_json
from journal.cli.progress import progress
from journal.cli.settings import Settings
from journal.events import GM
from journal.view import entry_json
from projections.index import Selection, select
from projections.terminal.log import show_entries


def filters(function: Function) -> Function:
    options: list[Callable[[Function], Function]] = [
        click.option("--type", metavar="T", help="reading.log.type"),
        click.option("--who", metavar="NAME", help="reading.log.who"),
        click.option("--session", type=int, metavar="S", help="reading.log.session"),
    ]
    for option in options:
        function = option(function)
    return function


@command("log", help="reading.log.help")
@filters
def log(settings: Settings, session: int | None, who: str | None, type: str | None) -> None:
    show_selection(settings, Selection(session, who, type))


def show_selection(settings: Settings, wanted: Selection) -> None:
    campaign = settings.campaign()
    with progress(settings, "reading.indexing", None) as advance:
        view, entries = select(campaign, settings.audience or GM, wanted, advance)
    if settings.json:
        for entry in entries:
            show_json(entry_json(entry))
    else:
        show_entries(
            Ink(view.lang), view, entries, "no-entries" if wanted == Selection() else "no-match"
        )


COMMAND = log
