"""The terminal's pen. Off a terminal, only the striking still shows."""

import os
import sys

import click

from journal.cli.output import printable, show
from projections.terminal.pen import Pen, Style

_STYLES: dict[Style, str] = {
    "bold": click.style("", bold=True, reset=False),
    "faint": click.style("", dim=True, reset=False),
    "struck": click.style("", dim=True, strikethrough=True, reset=False),
    "notice": click.style("", fg="yellow", reset=False),
    "alarm": click.style("", fg="red", bold=True, reset=False),
}
_RESET = click.style("")


class Ink(Pen):
    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._has_styles = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

    def _styled(self, text: str, style: Style) -> str:
        text = printable(text)
        if self._has_styles and style != "plain":
            return f"{_STYLES[style]}{text}{_RESET}"
        return f"~~{text}~~" if style == "struck" else text  # as a chat would strike it

    def _write(self, line: str) -> None:
        if self._has_styles:
            click.echo(line)
        else:
            show(line)
