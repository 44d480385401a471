"""journal backup."""

from journal.cli.base import command
from journal.cli.output import show, show_json
from journal.cli.settings import Settings
from journal.evidence.backup import LATEST_KEPT, backup
from journal.messages import say


@command("backup", help="evidence.backup.help")
def back_up(settings: Settings) -> None:
    path = str(backup(settings.campaign()))
    if settings.json:
        show_json({"path": path})
    else:
        show(say(settings.lang, "evidence.backup.done", path=path, count=LATEST_KEPT))


COMMAND = back_up
