"""The commands that are not verbs. Each is a module, imported only when it is run."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from journal.errors import Refusal
from journal.language.line import clean
from journal.questions import ALIASES, command_asked
from journal.text import fold

if TYPE_CHECKING:
    import click

COMMANDS = {
    "start": ("new", "demo", "table", "discord", "seat", "play", "help", "completion"),
    "read": (
        *("status", "about", "quests", "log", "search", "replay"),
        *("audit", "stats", "odds", "rules"),
    ),
    "share": ("recap", "post", "publish", "serve", "receipt", "verify"),
    "data": ("import", "export", "restore", "backup", "join", "rebuild"),
}
AT_THE_PROMPT = (
    *COMMANDS["read"],
    "help",
    *("recap", "post", "receipt", "verify", "publish", "backup"),
)


def is_command(name: str) -> bool:
    return name in ALIASES or any(name in names for names in COMMANDS.values())


def load_command(name: str) -> click.Command | None:
    if not is_command(name):
        return None
    name = ALIASES.get(name, name)
    module = import_module(f"journal.cli.{'import_' if name == 'import' else name}")
    command: click.Command = module.COMMAND
    return command


def point_to_command(refusal: Refusal, line: str) -> Refusal:
    """The table knows only verbs, so it takes `status` in a script for a typo."""
    if refusal.code != "unknown-verb" and not refusal.cause.key.startswith("speech."):
        return refusal
    first, _, rest = clean(line).partition(" ")
    name = fold(first)
    if not is_command(name) or (command_asked(refusal) and rest):
        return refusal
    values = {"name": name, "command": f"{name} {rest}".strip()}
    if ALIASES.get(name, name) in AT_THE_PROMPT:
        return Refusal("cli.reading-command", **values)
    return Refusal("cli.shell-command", **values)
