"""journal serve."""

from contextlib import suppress

import click

from journal.cli.base import command
from journal.cli.copies import warn_of_copies
from journal.cli.faults import report_fault
from journal.cli.output import show, show_json
from journal.cli.publish import warn_of_secrets
from journal.cli.settings import Settings
from journal.events import PLAYERS
from journal.messages import say
from journal.web import hosts
from journal.web.app import live_app
from journal.web.server import listen, run


@command("serve", help="site.serve.help")
@click.option("--host", default="127.0.0.1", metavar="H", help="site.serve.host")
@click.option(
    "--port", default=8000, metavar="P", type=click.IntRange(0, 65535), help="site.serve.port"
)
def serve(settings: Settings, host: str, port: int) -> None:
    view, folder = settings.view(PLAYERS), settings.campaign().folder

    def tell_the_gm(fault: Exception) -> None:
        try:
            with settings.campaign().stream.blaming_damage():
                raise fault
        except Exception as cause:
            report_fault(settings, cause)

    with (
        listen(host, port) as listener,
        live_app(folder, view.lang, view.audience.name, host, tell_the_gm) as app,
        suppress(KeyboardInterrupt),
    ):
        warn_of_secrets(view)
        warn_of_copies(settings)
        _announce(settings, host, listener.getsockname()[1])
        run(app, listener)


def _announce(settings: Settings, host: str, port: int) -> None:
    urls = hosts.urls(host, port)
    if settings.json:
        show_json({"host": host, "port": port, "url": urls[0], "urls": urls})
        return
    for url in urls:
        show(say(settings.lang, "site.serve.address", site=url, table=f"{url}table.html"))
    show(say(settings.lang, "site.serve.local" if hosts.is_loopback(host) else "site.serve.open"))
    show(say(settings.lang, "site.serve.stop"))


COMMAND = serve
