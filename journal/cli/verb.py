"""The verbs of the table language, as subcommands."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import click

from journal.cli.base import Settings, Translated, common_options
from journal.cli.output import as_json, show
from journal.language.line import Token, from_shell
from journal.messages import say
from journal.played import Played
from journal.rules import SYSTEMS, load_system
from journal.table.grammar import grammar_of
from journal.table.system import Verb
from projections.echo import echo

_FLAGS = ("--json", "--help")
_OPTIONS = ("-c", "--campaign", "--lang", "--key", "--as")


class VerbCommand(Translated):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Only our own options are options: `-2` and `-cachée` are words of the line."""
        options: list[str] = []
        words: list[str] = []
        remaining = iter(args)
        for argument in remaining:
            if argument == "--":
                words += remaining
            elif argument in _OPTIONS:
                options += [argument, *islice(remaining, 1)]
            elif argument in _FLAGS or argument.partition("=")[0] in _OPTIONS[1:]:
                options.append(argument)
            else:
                words.append(argument)
        return super().parse_args(ctx, [*options, "--", *words])


def find_verb(word: str) -> Verb | None:
    """In any system, since the campaign is not known yet."""
    found = (grammar_of(load_system(name)).exact(Token(word)) for name in SYSTEMS)
    return next(filter(None, found), None)


def verb_command(word: str) -> click.Command | None:
    verb = find_verb(word)
    if verb is None and word.lower() != "secret":
        return None

    @click.command(
        word,
        cls=VerbCommand,
        help=f"{verb.topic}.{verb.name}.help" if verb else "verbs.secret.help",
    )
    @click.option("--key", help="cli.key")
    @click.argument("words", nargs=-1)
    @common_options
    @click.pass_obj
    def play_line(settings: Settings, key: str | None, words: Sequence[str]) -> None:
        played = settings.campaign().play(_line([word, *words]), key=key, files=Path())
        for text, is_warning in answer(settings, played):
            show(text, error=is_warning)

    return play_line


def _line(arguments: Sequence[str]) -> str:
    """A note's words are its text: quotes that kept them together in the shell are not."""
    start = next((i for i, word in enumerate(arguments) if word.lower() != "secret"), 0)
    start += "=" in arguments[start]
    verb = find_verb(arguments[start]) if start < len(arguments) else None
    if verb is None or not verb.prose or verb.name == "fix":
        return from_shell(arguments)
    end = start + 1
    while end < len(arguments) and verb.keys.exact(arguments[end].partition("=")[0] or " "):
        if "=" not in arguments[end]:
            break
        end += 1
    return " ".join([from_shell(arguments[:end]), *arguments[end:]])


def answer(settings: Settings, played: Played) -> list[tuple[str, bool]]:
    """The lines to print for a stored entry, each with whether it is a warning."""
    if settings.json:
        return [(as_json(played.as_json()), False)]
    warnings = [say(settings.lang, "cli.warning", **warning) for warning in played.warnings]
    lines = echo(settings.campaign().view(), played)
    return [(line, False) for line in lines] + [(line, True) for line in warnings]
