"""journal publish."""

from pathlib import Path
from typing import NamedTuple

import click

from journal.cli.base import command
from journal.cli.differences import sheets_that_differ
from journal.cli.output import show, show_json
from journal.cli.progress import progress
from journal.cli.settings import Settings
from journal.events import PLAYERS
from journal.messages import say
from journal.view import View
from projections.site import Site, write_site


class Published(NamedTuple):
    home: str
    files: list[str]
    removed: list[str]


@command("publish", help="site.publish.help")
@click.argument("directory", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--format", type=click.Choice(("html", "markdown", "md")), help="vault.publish.format"
)
def publish(settings: Settings, directory: Path, format: str | None) -> None:
    view = settings.view(PLAYERS)
    write = _write_site if format in (None, "html") else _write_vault
    home, files, removed = write(settings, view, directory)
    address = (directory / home).resolve().as_uri()
    warnings = [] if view.audience.is_gm else sheets_that_differ(settings)
    if settings.json:
        show_json(
            {"path": str(directory), "site": address, "files": files, "removed": removed}
            | {"warnings": warnings}
        )
    else:
        show(say(view.lang, "site.publish.done", count=len(files), address=address))
        if removed:
            show(say(view.lang, "site.publish.removed", count=len(removed)))
        for warning in warnings:
            show(say(view.lang, "cli.warning", **warning), error=True, colour="yellow")
    warn_of_secrets(view)


def _write_site(settings: Settings, view: View, directory: Path) -> Published:
    site = Site(settings.campaign(), view)
    with progress(settings, "site.publish.progress", len(site.files)) as advance:
        return Published("index.html", [*site.files], write_site(site, directory, advance))


def _write_vault(settings: Settings, view: View, directory: Path) -> Published:
    from projections.vault import Vault, write_vault  # so that a site does not wait for YAML

    vault = Vault(settings.campaign(), view)
    with progress(settings, "site.publish.progress", len(vault.files)) as advance:
        return Published(vault.home, [*vault.files], write_vault(vault.files, directory, advance))


def warn_of_secrets(view: View) -> None:
    reader = view.audience
    if reader.name != PLAYERS:
        key = "site.warning.gm" if reader.is_gm else "site.warning.character"
        show(say(view.lang, key, name=view.name(reader.name)), error=True, colour="yellow")


COMMAND = publish
