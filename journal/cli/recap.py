"""journal recap."""

import sys
from pathlib import Path

import click

from journal.cli.base import command
from journal.cli.output import printable, show, show_json
from journal.cli.settings import Settings
from journal.errors import Refusal
from journal.events import PLAYERS
from journal.evidence.saving import save
from journal.messages import say
from projections.recap import campaign_summary, session_recap
from projections.recap.formats import as_file, render_parts
from projections.recap.model import as_data
from projections.rendering import Format

_BY_SUFFIX: dict[str, Format] = {".html": "html", ".htm": "html", ".discord": "discord"}


@command("recap", help="recap.help")
@click.option("--session", "number", metavar="S", type=int, help="recap.option.session")
@click.option("--all", "whole", is_flag=True, help="recap.option.all")
@click.option("--format", type=click.Choice(("md", "html", "discord")), help="recap.option.format")
@click.option(
    "-o", "--output", metavar="FILE", type=click.Path(path_type=Path), help="recap.option.output"
)
def recap(
    settings: Settings, number: int | None, whole: bool, format: Format | None, output: Path | None
) -> None:
    if whole and number is not None:
        raise Refusal("recap.session-or-all", number=number)
    view = settings.view(PLAYERS)
    output = None if output == Path("-") else output
    format = format or _BY_SUFFIX.get(output.suffix.lower() if output else "", "md")
    story = campaign_summary(view, log=True) if whole else session_recap(view, view.session(number))
    parts = render_parts(view, story, format, settings.campaign().folder)
    text = printable(as_file(parts, view.lang))
    if output:
        save(output, [text.encode()], private=view.audience.is_gm)
    if settings.json:
        rendered = {"format": format, "parts": list(map(printable, parts))}
        show_json(as_data(story) | rendered | {"path": output and str(output)})
    elif output:
        show(say(view.lang, "recap.written", path=str(output)))
    elif sys.stdout.isatty():
        show(text.removesuffix("\n"))
    else:
        # A redirected recap is a file, so it is UTF-8 whatever the console is.
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()


COMMAND = recap
