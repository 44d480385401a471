"""journal play: a script, or lines from a pipe."""

import sys
from pathlib import Path

import click

from journal.cli.base import Settings, command
from journal.cli.output import report, show
from journal.cli.verb import answer
from journal.errors import Refusal
from journal.script import FaultyScript, numbered, play_script
from journal.textfile import read_text


@command("play", help="cli.play.help")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--again", is_flag=True, help="cli.play.again")
def play(settings: Settings, file: Path | None, again: bool) -> None:
    if file is None:
        _play_pipe(settings)
    else:
        _play_file(settings, file, again)


def _play_file(settings: Settings, file: Path, again: bool) -> None:
    held: list[tuple[str, bool]] = []  # an entry is shown only once it is stored
    try:
        play_script(
            settings.campaign(),
            read_text(file),
            files=file.parent,
            again=again,
            on_played=lambda _, played: held.extend(answer(settings, played)),
        )
    except FaultyScript as script:
        for number, refusal in script.faults:
            report(settings, refusal, number)
        if not settings.json:
            report(settings, script)
        sys.exit(1)
    for text, is_warning in held:
        show(text, error=is_warning)


def _play_pipe(settings: Settings) -> None:
    campaign, refused = settings.campaign(), False
    for number, line in numbered(sys.stdin):
        try:
            for text, is_warning in answer(settings, campaign.play(line, files=Path())):
                show(text, error=is_warning)
        except Refusal as refusal:
            report(settings, refusal, number)
            refused = True
    sys.exit(int(refused))


COMMAND = play
