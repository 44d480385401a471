"""A verb's declaration, and the readers that most verbs share."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from journal.language.lexicon import NOTHING, Lexicon
from journal.messages import say
from journal.table.command import Command
from journal.table.grammar.options import NO_OPTIONS, Options
from journal.table.grammar.words import Takes, Words
from journal.table.scribe import Scribe
from journal.table.secrecy.permits import Permit, gm_only

Group = Literal["characters", "story", "dice", "pools", "combat", "corrections", "secrets"]
Reader = Callable[[Words], Command]


def nobody(words: Words) -> Command:
    return words.command()


def an_actor(words: Words) -> Command:
    return words.command([words.actor()])


def maybe_an_actor(words: Words) -> Command:
    return words.command([words.maybe_actor()])


def a_character(words: Words) -> Command:
    return words.command([words.character()])


def any_characters(words: Words) -> Command:
    return words.command(words.characters())


def an_entry(words: Words) -> Command:
    entry = words.take_entry()
    return words.command()._replace(entry=entry)


def actors_and_amount(words: Words) -> Command:
    """A number, or the dice that give it."""
    who = words.actors()
    if words.has_notation():
        return words.command(who, Takes.DICE)
    return words.command(who, Takes.NUMBER, keys=())


class Verb(NamedTuple):
    """Declared once: the prompt, scripts, subcommands, completion and reference follow from it.

    The catalogues hold `TOPIC.NAME.help` and `TOPIC.NAME.examples`, one example a line.
    """

    name: str
    french: str
    group: Group
    decide: Callable[[Scribe, Command], None]
    read: Reader = nobody
    terms: Lexicon = NOTHING
    options: Options = NO_OPTIONS
    may: Permit = gm_only  # whether a player may use it
    topic: str = "verbs"
    short: str = ""  # other spellings, such as `n` for next
    prose: bool = False  # the rest of the line is free text, with or without a colon
    in_turn: bool = False  # with several names, each does it in turn
    at_once: bool = False  # yet `decide` takes them all together, so that one roll serves
    excuses: tuple[str, ...] = ()  # refusals, raised before any event, that let the others go on
    alone: bool = False  # it shares its line with no other act
    whole: bool = False  # no prefix stands for it, since it removes, strikes or reveals
    yields: bool = False  # a character of that name wins: format 1 had no such verb
    takes_any_word: bool = False  # so a roll by one whose name it begins is tried first
    tidy: Callable[[str], str] = str  # rewrites what follows it, before that is cut into words

    @property
    def keys(self) -> Lexicon:
        return self.options.keys

    def help(self, lang: str) -> str:
        return say(lang, f"{self.topic}.{self.name}.help")

    def examples(self, lang: str) -> list[str]:
        return say(lang, f"{self.topic}.{self.name}.examples").split("\n")

    def words(self, lang: str) -> list[str]:
        terms = [self.terms.spell(term, lang) for term in self.terms]
        return terms + [f"{self.keys.spell(key, lang)}=" for key in self.keys]
