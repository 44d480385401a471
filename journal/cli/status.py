"""journal status."""

from collections.abc import Sequence

import click

from journal.cli.base import command
from journal.cli.differences import sheets_that_differ
from journal.cli.ink import Ink
from journal.cli.output import show_json
from journal.cli.settings import Settings
from journal.messages import Message
from journal.table.state import PARTY
from projections.terminal.pen import Span
from projections.terminal.status import character_in, show_status


@command("status", help="cli.status.help")
@click.argument("name", nargs=-1, metavar="[NAME]")
@click.option("--at", type=int, metavar="N", help="cli.status.at")
@click.option("--corrected", is_flag=True, help="cli.status.corrected")
def status(settings: Settings, name: Sequence[str], at: int | None, corrected: bool) -> None:
    view, ink = settings.view(), Ink(settings.lang)
    state = view.state(at, corrected=corrected)
    character = character_in(view, state, " ".join(name), at) if name else None
    warnings = (
        [] if at is not None or not view.audience.is_gm else sheets_that_differ(settings, character)
    )
    if settings.json:
        found = view.status(state)
        if character:
            own = {view.plain_name(character): view.describe(state, character)}
            found["characters"] = {} if character.id == PARTY else own
        show_json(found | {"warnings": warnings} if warnings else found)
        return
    moment = Message(f"reading.{'corrected' if corrected else 'as-played'}", entry=at)
    show_status(ink, view, state, character, None if at is None else moment)
    for warning in warnings:
        ink.line(Span(warning["message"], "notice"))


COMMAND = status
