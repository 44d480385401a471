"""journal table."""

import webbrowser
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import Thread

import click

from journal.cli.base import command
from journal.cli.copies import warn_of_copies
from journal.cli.faults import report_fault
from journal.cli.output import show, show_json
from journal.cli.settings import Settings
from journal.errors import Refusal
from journal.messages import say
from journal.web.news import MOST_WAITING
from journal.web.room import Address, Room, origin_of
from journal.web.server import listen, run_table
from journal.web.table_app import table_app


@command("table", help="web.table.help")
@click.option("--lan", is_flag=True, help="web.table.lan")
@click.option("--host", metavar="H", help="site.serve.host")
@click.option(
    "--port", default=8000, metavar="P", type=click.IntRange(0, 65535), help="site.serve.port"
)
@click.option("--url", metavar="U", help="web.table.url")
@click.option("--no-open", "stays_shut", is_flag=True, help="web.table.no-open")
def table(
    settings: Settings, lan: bool, host: str | None, port: int, url: str | None, stays_shut: bool
) -> None:
    public = None if url is None else origin_of(url)
    host = host if host is not None else "0.0.0.0" if lan else "127.0.0.1"
    folder = _campaign_folder(settings)

    with listen(host, port, "table") as listener, suppress(KeyboardInterrupt):
        address = Address(host, listener.getsockname()[1], public)
        with closing(Room(address, Path(), settings.lang, settings.chosen_lang)) as room:
            if folder:
                room.open(folder)
            app, link = table_app(room, partial(report_fault, settings)), room.link()
            warn_of_copies(settings)
            _announce(settings, room, link)
            if not stays_shut:  # a text browser would not return until it is quit
                Thread(target=webbrowser.open, args=[link], daemon=True).start()
            run_table(app, listener, room.lang, MOST_WAITING)


def _campaign_folder(settings: Settings) -> Path | None:
    """None where there is none or several to choose from, unless one was asked for."""
    try:
        return settings.campaign().folder
    except Refusal as refusal:
        if settings.named_folder or refusal.code not in ("no-campaign", "several-campaigns"):
            raise
        return None


def _announce(settings: Settings, room: Room, link: str) -> None:
    address, lang = room.address, room.lang
    if settings.json:
        url = f"{address.public}/" if address.public else address.local
        where = {"host": address.host, "port": address.port, "urls": address.for_phones}
        show_json({"url": url, "gm_url": link, **where})
        return
    show(say(lang, "web.table.console", url=link))
    for url in address.for_phones:
        show(say(lang, "web.table.players", url=url))
    show(say(lang, "web.table.screen", url=f"{[*address.for_phones, address.local][0]}table.html"))
    show(say(lang, "web.table.open" if address.for_phones else "web.table.local"))
    show(say(lang, "site.serve.stop"))


COMMAND = table
