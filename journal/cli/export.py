"""journal export."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from journal.cli.base import command
from journal.cli.output import show, show_json
from journal.cli.settings import Settings
from journal.events import PLAYERS
from journal.evidence.export import export_lines
from journal.evidence.saving import save
from journal.messages import say
from projections.spreadsheet import rolls_csv


@command("export", help="evidence.export.help")
@click.option("--format", type=click.Choice(("jsonl", "csv")), help="evidence.export.format")
@click.option(
    "-o", "--output", metavar="FILE", type=click.Path(path_type=Path), help="evidence.export.output"
)
def export(settings: Settings, format: str | None, output: Path | None) -> None:
    view, lang = settings.view(PLAYERS), settings.lang
    format = format or ("csv" if output and output.suffix.lower() == ".csv" else "jsonl")
    chunks: Iterable[bytes]
    if format == "csv":
        chunks = [rolls_csv(view)]
    else:
        chunks = export_lines(settings.campaign(), settings.audience or PLAYERS)
    if output is None or output == Path("-"):
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    else:
        save(output, chunks, private=view.audience.is_gm)
        if settings.json:
            show_json({"path": str(output), "format": format, "secrets": view.audience.is_gm})
        else:
            full = view.audience.is_gm or format == "csv"
            key = "evidence.export.done" if full else "evidence.export.done-partial"
            show(say(lang, key, path=str(output)))
    if view.audience.is_gm:
        show(say(lang, f"evidence.export.secrets-{format}"), error=True, colour="yellow")


COMMAND = export
