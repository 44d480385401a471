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
from journal.view import View
from projections.bookmarks import bookmarked
from projections.recap import campaign_summary, in_date_order, ranges, session_recap
from projections.recap.formats import as_file, render_parts
from projections.recap.model import Story, as_data
from projections.rendering import Format

_BY_SUFFIX: dict[str, Format] = {".html": "html", ".htm": "html", ".discord": "discord"}


@command("recap", help="recap.help")
@click.option("--session", "number", metavar="S", type=int, help="recap.option.session")
@click.option("--all", "whole", is_flag=True, help="recap.option.all")
@click.option("--sessions", "spans", metavar="S-S", help="recap.option.sessions")
@click.option("--since", metavar="NAME", help="recap.option.since")
@click.option("--previously", "aloud", is_flag=True, help="recap.option.previously")
@click.option("--format", type=click.Choice(("md", "html", "discord")), help="recap.option.format")
@click.option(
    "-o", "--output", metavar="FILE", type=click.Path(path_type=Path), help="recap.option.output"
)
def recap(
    settings: Settings,
    number: int | None,
    whole: bool,
    spans: str | None,
    since: str | None,
    aloud: bool,
    format: Format | None,
    output: Path | None,
) -> None:
    if whole and number is not None:
        raise Refusal("recap.session-or-all", number=number)
    asked = {"--session": number, "--all": whole or None, "--sessions": spans, "--since": since}
    if len(given := [flag for flag, value in asked.items() if value is not None]) > 1:
        raise Refusal("recap.one-choice", flags=given)
    view = settings.view(PLAYERS)
    output = None if output == Path("-") else output
    format = format or _BY_SUFFIX.get(output.suffix.lower() if output else "", "md")
    story = _story(view, number, spans, since, whole=whole, aloud=aloud)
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


def _story(
    view: View,
    number: int | None,
    spans: str | None,
    since: str | None,
    *,
    whole: bool,
    aloud: bool,
) -> Story:
    absentee = ""
    view = view if spans is None and since is None and not whole else bookmarked(view)
    if since is not None:
        absentee, recaps = ranges.missed_by(view, since)
    elif spans is not None or (whole and aloud):
        sessions = in_date_order(view) if spans is None else ranges.sessions_in(view, spans)
        recaps = [session_recap(view, session) for session in sessions]
    elif whole:
        return campaign_summary(view, log=True)
    elif not aloud:
        return session_recap(view, view.session(number))
    else:
        chosen = None if number is None else view.session(number)
        recaps = [session_recap(view, chosen) if chosen else ranges.last_played(view)]
    return ranges.previously(view, recaps) if aloud else ranges.book(view, recaps, absentee)


COMMAND = recap
