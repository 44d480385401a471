"""How a command is named, or asked for in plain speech, at any door."""

import re
from collections.abc import Iterable, Sequence

from journal.errors import Refusal
from journal.language.lexicon import Lexicon
from journal.language.line import as_word
from journal.table.world import lookup
from journal.view import View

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


def lexicon_of(names: Iterable[str]) -> Lexicon:
    """Those commands, under all their names."""
    others = {name: [one for one in reversed(ALIASES) if ALIASES[one] == name] for name in names}
    return Lexicon({name: " ".join(aliases) for name, aliases in others.items()})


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
