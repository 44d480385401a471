"""The chances of a roll that is only being thought of. Nothing is rolled, and nothing written."""

import os
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from journal import dice
from journal.errors import Refusal
from journal.events import GM, Event
from journal.language.lexicon import Lexicon
from journal.language.line import Token, clean
from journal.rules import load_system
from journal.table.grammar.options import Number, Options
from journal.table.grammar.words import Takes, Words
from journal.table.grammars import grammar_of
from journal.table.history import History, Stamp
from journal.table.interpreter import interpreter_of
from journal.table.scribe import Scribe, World
from journal.table.secrecy.audience import Audience
from journal.table.state import State
from journal.view import About, View

_TARGET = Options({"target": ("seuil cible", Number())})


class Spread(NamedTuple):
    """The odds of plain notation, which has results rather than outcomes."""

    formula: str
    chances: Mapping[int, Fraction]
    exact: bool
    target: int | None
    repeats: int = 1  # the chances are those of each one

    @property
    def mean(self) -> float:
        return float(sum(value * chance for value, chance in self.chances.items()))

    @property
    def success(self) -> float | None:
        if self.target is None:
            return None
        return float(sum(one for value, one in self.chances.items() if value >= self.target))

    def as_json(self) -> dict[str, object]:
        failure = None if self.success is None else 1 - self.success
        return {
            "success": self.success,
            "failure": failure,
            "target": self.target,
            "formula": self.formula,
            **({"repeats": self.repeats} if self.repeats > 1 else {}),
            "mean": self.mean,
            "exact": self.exact,
            "distribution": {str(value): float(one) for value, one in self.chances.items()},
        }


def odds(view: View, line: str) -> Mapping[str, float] | Spread:
    """`line` holds the words of a `roll`, read against what this audience knows."""
    grammar = grammar_of(view.system)
    arguments = grammar.cut(grammar.verbs["roll"], clean(line))
    if spread := _plain(view, arguments.tokens):
        return spread
    words = grammar.words(view.now, grammar.verbs["roll"], arguments.tokens, view.speaker)
    command = view.system.read_odds(words)
    world = World(interpreter_of(view.system, view.lang), view.history, "", os.urandom, _no_file)
    scribe = Scribe(view.now, world, view.head + 1)
    scribe.overrule = arguments.overrule
    found = view.system.odds(scribe, command)
    return _spread(found, None) if isinstance(found, dice.Notation) else found


def blank_view(system: str, lang: str) -> View:
    """A table with nobody at it, for questions about the rules alone."""
    rules = load_system(system)
    history = History(_Nothing(), _Nothing(), rules, Audience(GM, State()))
    return View(About("", "", system, lang), rules, history, 0, State())


def _plain(view: View, tokens: Sequence[Token]) -> Spread | None:
    """None unless there is notation, with no word that only the rule system knows."""
    words, is_free = Words(view.now, view.system, view.speaker), view.system.free_counters
    words.tokens, words.options = list(tokens), _TARGET
    if not words.has_notation() or any(
        one.key and not _TARGET.keys.find(one.key) for one in tokens
    ):
        return None
    if is_free and not words.has_key("target"):
        return None  # the table's game may judge these very dice
    character = words.maybe_character() if is_free or view.now.named(tokens[0].text) else None
    character = character or next(iter(words.own()), None)
    counters = character.counters if character and is_free else {}
    try:
        command = words.command(takes=Takes.NOTATION | Takes.MODIFIERS, also=Lexicon.of(counters))
    except Refusal as refusal:
        if is_free or refusal.code != "unknown-word":
            raise
        return None
    bonus, target = (
        sum([*map(counters.__getitem__, command.terms), *command.modifiers]),
        command.number("target"),
    )
    notation = dice.parse(f"{command.notation}{bonus:+}" if bonus else command.notation)
    return _spread(notation, target)


def _spread(notation: dice.Notation, target: int | None) -> Spread:
    from journal.dice.odds import distribution, is_exact

    target = 1 if target is None and notation.counts_successes else target
    single = notation.single
    return Spread(single.text, distribution(single), is_exact(single), target, notation.repeats)


def _no_file(name: str) -> str:
    raise Refusal("table.no-files")


class _Nothing:
    """The records and the snapshots of no campaign."""

    def entries(self, first: int, last: int) -> Iterator[list[Event]]:
        return iter(())

    def events_of(self, types: Sequence[str], first: int, last: int) -> Iterator[Event]:
        return iter(())

    def corrections(self, first: int, last: int, reach: int) -> list[Event]:
        return []

    def events_following(self, first: int, last: int) -> list[Event]:
        return []

    def picture(self, hash: str) -> None:
        return None

    def latest(self, audience: str, last: int, stamp: Stamp) -> None:
        return None

    def save(self, audience: str, entry: int, stamp: Stamp, state: State) -> None:
        """There is nowhere to keep it."""
