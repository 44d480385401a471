"""journal restore."""

from pathlib import Path

import click

from journal.cli.base import command
from journal.cli.output import show, show_json
from journal.cli.progress import progress
from journal.cli.settings import Settings
from journal.evidence.receipt import current_receipt
from journal.evidence.restore import restore
from journal.messages import say


@command("restore", help="evidence.restore.help")
@click.argument("export", type=click.Path(path_type=Path))
@click.argument("directory", metavar="DIR", type=click.Path(path_type=Path))
def restore_export(settings: Settings, export: Path, directory: Path) -> None:
    with (
        progress(settings, "evidence.restore.progress", None) as advance,
        restore(export, directory, advance) as campaign,
    ):
        receipt, lang = current_receipt(campaign), settings.chosen_lang or campaign.lang
    done = {"path": str(directory), "entry": receipt.entry, "receipt": str(receipt)}
    if settings.json:
        show_json(done)
    else:
        show(say(lang, "evidence.restore.done", title=campaign.about.title, **done))


COMMAND = restore_export
