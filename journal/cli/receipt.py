"""journal receipt."""

import sys

from journal.cli.base import command
from journal.cli.output import show, show_json
from journal.cli.settings import Settings
from journal.evidence.receipt import current_receipt
from journal.messages import say


@command("receipt", help="evidence.receipt.help")
def receipt(settings: Settings) -> None:
    current = current_receipt(settings.campaign())
    if settings.json:
        show_json({"receipt": str(current), **current._asdict()})
        return
    show(str(current))
    if sys.stdout.isatty():
        show(say(settings.lang, "evidence.receipt.advice", entry=current.entry), error=True)


COMMAND = receipt
