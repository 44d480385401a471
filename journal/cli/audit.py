"""journal audit, or why."""

from collections.abc import Sequence

import click

from journal.cli.base import command
from journal.cli.ink import Ink
from journal.cli.output import show_json
from journal.cli.settings import Settings
from projections.audit import audit_json
from projections.audit.ledger import Ledger
from projections.terminal.audit import audit_of, show_audit


@command("audit", help="audit.help")
@click.argument("subject", metavar="N|NAME")
@click.argument("stat", nargs=-1, metavar="[STAT]")
def audit(settings: Settings, subject: str, stat: Sequence[str]) -> None:
    view = settings.view()
    found = audit_of(view, subject, stat)
    if settings.json:
        show_json(found.as_json() if isinstance(found, Ledger) else audit_json(found, view.lang))
    else:
        show_audit(Ink(view.lang), view, found)


COMMAND = audit
