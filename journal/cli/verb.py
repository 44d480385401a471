"""The verbs of the table language, as subcommands."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

import click

from journal.cli.answer import answer, show_answers
from journal.cli.base import Settings, Wordy, common_options, section
from journal.language.line import Token, from_shell
from journal.messages import say
from journal.rules import SYSTEMS, load_system
from journal.table.grammar import grammar_of
from journal.table.system import Verb
from journal.text import fold


class VerbCommand(Wordy):
    def describe(self, settings: Settings) -> str:
        verb = self._verb(settings)
        return verb.help(settings.lang) if verb else say(settings.lang, "verbs.secret.help")

    def more_help(self, settings: Settings, formatter: click.HelpFormatter) -> None:
        verb, lang = self._verb(settings), settings.lang
        examples = verb.examples(lang) if verb else say(lang, "verbs.secret.examples").split("\n")
        with section(formatter, lang, "cli.examples"):
            formatter.write("".join(f"  {example}\n" for example in examples))
        if verb and (words := verb.words(lang)):
            with section(formatter, lang, "cli.words"):
                formatter.write_text(" ".join(words))

    def _verb(self, settings: Settings) -> Verb | None:
        campaign, word = settings.look_for_campaign(), self.name or ""
        return (campaign and grammar_of(campaign.system).exact(Token(word))) or find_verb(word)


def find_verb(word: str) -> Verb | None:
    """In any system, since the campaign is not known yet."""
    found = (grammar_of(load_system(name)).exact(Token(word)) for name in SYSTEMS)
    return next(filter(None, found), None)


def verb_command(word: str) -> click.Command | None:
    if fold(word) != "secret" and find_verb(word) is None:
        return None

    @click.command(word, cls=VerbCommand)
    @click.option("--key", metavar="K", help="cli.key")
    @click.argument("words", nargs=-1, metavar="…", shell_complete=_complete)
    @common_options
    @click.pass_obj
    def play_line(settings: Settings, key: str | None, words: Sequence[str]) -> None:
        played = settings.campaign().play(_line([word, *words]), key=key, files=Path())
        show_answers(settings, [answer(settings, played)])

    return play_line


def _line(arguments: Sequence[str]) -> str:
    """A note's words are its text: quotes that kept them together in the shell are not."""
    start = len(list(takewhile(lambda word: fold(word) == "secret" or "=" in word, arguments)))
    verb = find_verb(arguments[start]) if start < len(arguments) else None
    if verb is None or not verb.prose or verb.name == "fix":
        return from_shell(arguments)
    keys = tuple(f"{key}=" for key in verb.keys.spellings())
    options = takewhile(lambda word: fold(word).startswith(keys), arguments[start + 1 :])
    end = start + 1 + len(list(options))
    return " ".join([from_shell(arguments[:end]), *arguments[end:]])


def _complete(ctx: click.Context, parameter: click.Parameter, word: str) -> list[str]:
    from journal.cli.completion import complete

    campaign = ctx.ensure_object(Settings).look_for_campaign()
    before = from_shell([ctx.info_name or "", *(ctx.params.get("words") or ())])
    return complete(campaign.view(), before, word) if campaign else []
