"""A line of the table language, given as the command's arguments.

It is read without click, whose import would make each roll noticeably slower. Help, completion and
wrong usage are left to click, which declares the same options.
"""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from journal.cli.answer import answer, show_answers
from journal.cli.commands import is_command
from journal.cli.faults import DONE
from journal.cli.settings import Settings
from journal.language.line import Token, from_shell
from journal.messages import LANGUAGES
from journal.rules import SYSTEMS, load_system
from journal.table.grammar import grammar_of
from journal.table.system import Verb
from journal.text import fold


class ShellLine(NamedTuple):
    words: Sequence[str]
    options: Mapping[str, str]

    def play(self, settings: Settings) -> int:
        folder = self.options.get("-c")
        settings.folder = Path(folder) if folder else settings.folder
        settings.chosen_lang = self.options.get("--lang", settings.chosen_lang)
        settings.json |= "--json" in self.options
        line, key = _line(self.words), self.options.get("--key")
        played = settings.campaign_to_play().play(line, key=key, files=Path())
        show_answers(settings, [answer(settings, played)])
        return DONE


def read_plain_line(arguments: Sequence[str]) -> ShellLine | None:
    """None unless it is a verb with its words and the commonest options, rightly used."""
    words: list[str] = []
    options: dict[str, str] = {}
    remaining = iter(arguments)
    for argument in remaining:
        if argument in ("-c", "--lang", "--key"):
            options[argument] = next(remaining, "")
        elif argument == "--json":
            options[argument] = "yes"
        elif argument.startswith("--"):
            return None
        else:
            words.append(argument)
    is_well_used = all(options.values()) and options.get("--lang", "en") in LANGUAGES
    if not words or not is_well_used or is_command(words[0]) or not opens_a_line(words[0]):
        return None
    return ShellLine(words, options)


def opens_a_line(word: str) -> bool:
    return fold(word) == "secret" or find_verb(word) is not None


def find_verb(word: str) -> Verb | None:
    """In any system, since the campaign is not known yet."""
    found = (grammar_of(load_system(name)).exact(Token(word)) for name in SYSTEMS)
    return next(filter(None, found), None)


def _line(arguments: Sequence[str]) -> str:
    """A note's words are its text: quotes that kept them together in the shell are not."""
    start = len(list(takewhile(lambda word: fold(word) == "secret" or "=" in word, arguments)))
    verb = find_verb(arguments[start]) if start < len(arguments) else None
    # What follows `fix` is a line in its turn, whose quotes matter.
    if verb is None or not verb.prose or verb.name == "fix":
        return from_shell(arguments)
    keys = tuple(f"{key}=" for key in verb.keys.spellings())
    options = takewhile(lambda word: fold(word).startswith(keys), arguments[start + 1 :])
    end = start + 1 + len(list(options))
    return " ".join([from_shell(arguments[:end]), *arguments[end:]])
