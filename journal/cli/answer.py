"""What is printed once a line is stored, wherever it was typed."""

from collections.abc import Iterable
from typing import NamedTuple

from journal.cli.copies import warn_of_copies
from journal.cli.output import as_json, show
from journal.cli.settings import Settings
from journal.errors import Refusal
from journal.language.line import as_word
from journal.messages import say
from journal.played import Played
from projections.echo import echo, echo_as_json


class Answer(NamedTuple):
    lines: list[str]
    warnings: list[str]
    ends_session: bool


def answer(settings: Settings, played: Played) -> Answer:
    own = (event for event in played.events if "place" not in event and not played.repeated)
    ends = any(event["type"] == "session.ended" for event in own)
    if settings.json:
        return Answer([as_json(echo_as_json(played))], [], ends)
    warnings = [say(settings.lang, "cli.warning", **warning) for warning in played.warnings]
    return Answer(echo(played), warnings, ends)


def show_answers(settings: Settings, answers: Iterable[Answer]) -> None:
    ended = False
    for lines, warnings, ends_session in answers:
        show("\n".join(lines))
        for warning in warnings:
            show(warning, error=True, colour="yellow")
        ended |= ends_session
    if ended:
        _wrap_up(settings)
    warn_of_copies(settings)


def _wrap_up(settings: Settings) -> None:
    from journal.evidence.backup import backup
    from journal.evidence.receipt import receipt

    campaign, lang = settings.campaign(), settings.lang
    try:
        lines = [say(lang, "cli.backed-up", path=str(backup(campaign)))]
    except Refusal as refusal:
        # The session did end: a failed backup must not read as a refused line.
        lines = []
        show(say(lang, "cli.no-backup", why=refusal.cause), error=True, colour="yellow")
    if not settings.json:
        folder = as_word(str(campaign.folder))
        lines.append(say(lang, "cli.wrap-up", receipt=receipt(campaign), folder=folder))
        show("\n".join(lines))
