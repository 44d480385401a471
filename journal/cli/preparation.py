"""`prep` alone, at the prompt or from the shell: it reads, and records nothing."""

from journal.cli.output import show, show_json
from journal.cli.settings import Settings
from journal.language.line import Token
from journal.messages import say
from journal.table.grammars import grammar_of
from journal.table.secrecy.preparation import PREP
from journal.view import entry_json


def shows_what_waits(settings: Settings, line: str) -> bool:
    """False, having shown nothing, for any line that is the table's to decide."""
    campaign, word = settings.campaign(), line.strip()
    if settings.player or grammar_of(campaign.system).exact(Token(word)) is not PREP:
        return False
    view = campaign.view()
    if view.now.named(word):
        return False
    from projections.preparation import show_waiting, waiting

    entries = list(waiting(view))
    if settings.json:
        for entry in entries:
            show_json(entry_json(entry))
    else:
        show("\n".join(show_waiting(view, entries)) or say(view.lang, "reading.nothing-prepared"))
    return True
