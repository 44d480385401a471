"""A line of the table language, given as the command's arguments.

It is read without click, whose import would make each roll noticeably slower. Help, completion and
wrong usage are left to click.
"""

from collections.abc import Sequence
from itertools import chain, takewhile

from journal.campaign import Campaign
from journal.cli.answer import answer, show_answers
from journal.cli.commands import is_command
from journal.cli.faults import DONE
from journal.cli.options import OF_A_VERB, Option, separate
from journal.cli.preparation import shows_what_waits
from journal.cli.settings import Settings
from journal.errors import Refusal
from journal.language.line import Token, from_shell
from journal.questions import as_spoken, command_asked, takes_speech
from journal.rules import SYSTEMS, load_system
from journal.table.grammar.verb import Verb
from journal.table.grammars import grammar_of
from journal.table.secrecy.preparation import PREP
from journal.text import fold

_BY_FLAG = {flag: option for option in OF_A_VERB for flag in option.flags}


def play_words(settings: Settings, words: Sequence[str]) -> int:
    line = _line(words, settings.campaign())
    if shows_what_waits(settings, line):
        return DONE
    try:
        played = settings.play(line)
    except Refusal as refusal:
        if asked := command_asked(refusal):
            return _run(settings, asked)
        is_speech = not opens_a_line(words[0])
        is_near = len(words) > 1 and refusal.cause.values.get("nearest")
        if is_speech and refusal.code == "unknown-verb" and not is_near:
            return _run(settings, words)  # more likely a mistyped command, and answered as one
        raise
    show_answers(settings, [answer(settings, played)])
    return DONE


def _run(settings: Settings, arguments: Sequence[str]) -> int:
    from journal.cli.group import journal, run

    return run(journal, "journal", arguments, settings)


def answer_words(settings: Settings, words: Sequence[str]) -> int:
    """For what `read_plain_line` gives: a line to play, or a command in plain speech."""
    name, *arguments = words
    asked = as_spoken(settings.view(), name, arguments) if is_command(name) else None
    return _run(settings, asked) if asked else play_words(settings, words)


def read_plain_line(arguments: Sequence[str], settings: Settings) -> Sequence[str] | None:
    """The words of what may be a line, if its options are rightly used. They go into `settings`."""
    given, words = separate(arguments, {flag: one.takes_value for flag, one in _BY_FLAG.items()})
    if not words or words[0].startswith("-") or any(word.startswith("--") for word in words):
        return None
    is_spoken_command = takes_speech(words[0], words[1:]) and not any(w[:1] == "-" for w in words)
    if is_command(words[0]) and not is_spoken_command:
        return None
    chosen = [(_BY_FLAG[flag], "".join(value)) for flag, *value in given]
    if not all(_is_well_used(*one) for one in chosen):
        return None
    for option, value in chosen:
        setattr(settings, option.setting, value or True)
    return words


def _is_well_used(option: Option, value: str) -> bool:
    return value in option.choices if option.choices else bool(value) == option.takes_value


def opens_a_line(word: str, campaign: Campaign | None = None) -> bool:
    return fold(word) == "secret" or find_verb(word, campaign) is not None


def find_verb(word: str, campaign: Campaign | None = None) -> Verb | None:
    """In any system. The campaign's comes first, so that its own verbs load no other."""
    systems = chain([campaign.system] if campaign else (), map(load_system, SYSTEMS))
    found = (grammar_of(system).exact(Token(word)) for system in systems)
    return next(filter(None, found), None)


def _line(arguments: Sequence[str], campaign: Campaign) -> str:
    """A note's words are its text: quotes that kept them together in the shell are not."""
    if len(arguments) == 1:
        return arguments[0]  # a whole line, in the shell's quotes
    start = len(list(takewhile(lambda word: fold(word) == "secret" or "=" in word, arguments)))
    verb = find_verb(arguments[start], campaign) if start < len(arguments) else None
    if verb is PREP and (rest := arguments[start + 1 :]):
        return f"{from_shell(arguments[: start + 1])} {_line(rest, campaign)}"
    # What follows `fix` is a line in its turn, whose quotes matter.
    if verb is None or not verb.prose or verb.name == "fix":
        return from_shell(arguments)
    keys = tuple(f"{key}=" for key in verb.keys.spellings())
    options = takewhile(lambda word: fold(word).startswith(keys), arguments[start + 1 :])
    end = start + 1 + len(list(options))
    return " ".join([from_shell(arguments[:end]), *arguments[end:]])
