"""The commands that are not verbs. Each is a module, imported only when it is run."""

from __future__ import annotations

import re
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from journal.errors import Refusal
from journal.language.line import as_word, clean
from journal.table.world import lookup
from journal.text import fold

if TYPE_CHECKING:
    import click

    from journal.view import View

COMMANDS = {
    "start": ("new", "demo", "table", "seat", "play", "help", "completion"),
    "read": (
        *("status", "about", "quests", "log", "search", "replay"),
        *("audit", "stats", "odds", "rules"),
    ),
    "share": ("recap", "publish", "serve", "receipt", "verify"),
    "data": ("import", "export", "restore", "backup", "join", "rebuild"),
}
AT_THE_PROMPT = (*COMMANDS["read"], "help", "recap", "receipt", "verify", "publish", "backup")
ALIASES = {
    "why": "audit",
    "pourquoi": "audit",
    "aide": "help",
    "etat": "status",
    "fiche": "about",
    "qui": "about",
    "quetes": "quests",
    "historique": "log",
    "cherche": "search",
    "rejoue": "replay",
    "chances": "odds",
    "regles": "rules",
    "recu": "receipt",
    "rejoins": "join",
}
_SPOKEN = {"log": "history", "recap": "recap", "about": "about"}  # as a question opens


def is_command(name: str) -> bool:
    return name in ALIASES or any(name in names for names in COMMANDS.values())


def load_command(name: str) -> click.Command | None:
    if not is_command(name):
        return None
    name = ALIASES.get(name, name)
    module = import_module(f"journal.cli.{'import_' if name == 'import' else name}")
    command: click.Command = module.COMMAND
    return command


def words_of(line: str) -> list[str]:
    """A command and its arguments, as typed at the prompt."""
    return [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', line)]


def command_asked(refusal: Refusal) -> list[str] | None:
    """The reading command that answers a question, such as `fiche Kor`."""
    is_question = refusal.cause.key == "speech.reading-command"
    return words_of(str(refusal.cause.values["command"])) if is_question else None


def as_spoken(view: View, name: str, arguments: Sequence[str]) -> list[str] | None:
    """A command and its arguments; for `recap 1` or `qui est Orsk`, those that they mean.

    None for `fiche Kor +10 po`, which asks nothing and is a line to play.
    """
    is_about = ALIASES.get(name, name) == "about"
    is_exact = is_about and (
        any(word.startswith("--") for word in arguments)
        or lookup.named(view.now, " ".join(arguments))
    )
    if is_exact or not takes_speech(name, arguments):
        return [name, *arguments]
    from journal.speech import question_in

    opening = name if is_about else _SPOKEN[ALIASES.get(name, name)]
    words = arguments if is_about else map(as_word, arguments)
    if asked := question_in(view.system, view.now, " ".join([opening, *words])):
        return words_of(asked)
    return None if name == "fiche" else [name, *arguments]


def takes_speech(name: str, arguments: Sequence[str]) -> bool:
    is_spoken = bool(arguments) and not arguments[0].startswith("-")
    return is_spoken and ALIASES.get(name, name) in _SPOKEN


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
