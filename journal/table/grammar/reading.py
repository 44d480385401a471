"""From an exact line to its `Command`, short forms included."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from journal.errors import Refusal
from journal.language.lexicon import Lexicon
from journal.language.line import (
    Arguments,
    Opening,
    Token,
    read_arguments,
    read_opening,
    read_prose,
)
from journal.language.phrases import join_phrases
from journal.messages import Message
from journal.table import names
from journal.table.command import Command
from journal.table.grammar.verb import Verb
from journal.table.grammar.words import Words
from journal.table.rulebook import Rulebook
from journal.table.state import State
from journal.text import closest

THEN = Token(";")  # between two acts of one entry
PREP = "prep"  # the verb that takes a whole line


class Reading(NamedTuple):
    command: Command
    doubts: Sequence[Message] = ()  # other readings that the speaker may have meant
    was_speech: bool = False


class Grammar:
    """The verbs in force under one rule system."""

    def __init__(
        self, own: Iterable[Verb], shared: Callable[[], list[Verb]], system: Rulebook
    ) -> None:
        """`shared` is loaded only when needed, which lets a roll from the shell start sooner."""
        self.system = system
        self._own = {verb.name: verb for verb in own}
        self._own_lexicon = _spellings(self._own.values())
        self._shared = shared

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        """A system's verb replaces a shared one of the same name."""
        return {verb.name: verb for verb in self._shared()} | self._own

    @cached_property
    def lexicon(self) -> Lexicon:
        return _spellings(self.verbs.values())

    def verb(self, name: str) -> Verb:
        return self._own.get(name) or self.verbs[name]

    def read(
        self, state: State, line: str, speaker: str | None = None, *, stored: bool = False
    ) -> Reading:
        """`state` is the speaker's view. `stored` is for a line of format 1, kept as typed."""
        opening = read_opening(line)
        verb, arguments = self.parse(state, opening.head, opening.rest, stored=stored)
        if verb.takes_any_word and (roll := self._by_prefix(state, opening, speaker, stored)):
            return roll
        try:
            return self._read(state, opening, verb, arguments, speaker, stored)
        except Refusal:
            if verb.yields and (roll := self._by_prefix(state, opening, speaker, stored)):
                return roll
            raise

    def _by_prefix(
        self, state: State, opening: Opening, speaker: str | None, stored: bool
    ) -> Reading | None:
        """`whisper 1d6` is a roll of the Whisperer's, since format 1 had no such verb."""
        if len(names.starting_with(state, opening.head.text)) == 1:
            with suppress(Refusal):
                roll = self._as_roll(opening.head, opening.rest)
                return self._read(state, opening, *roll, speaker, stored)
        return None

    def _read(
        self,
        state: State,
        opening: Opening,
        verb: Verb,
        arguments: Arguments,
        speaker: str | None,
        stored: bool,
    ) -> Reading:
        if verb.name == PREP and arguments.text:
            prepared = f"note {opening.rest}" if opening.rest.lstrip()[0] == ":" else arguments.text
            command, doubts, _ = self.read(state, prepared, speaker)
            told = names.ids_in(state, opening.told) or command.told
            return Reading(command._replace(secret=True, prep=True, told=told), doubts)
        first, *others = self._acts(state, verb, arguments.tokens)
        words = self.words(state, *first, speaker)
        words.text = arguments.text
        command, then = verb.read(words) if stored else _read_warily(verb, words), []
        for later_verb, tokens in others:
            later = self.words(state, later_verb, tokens, speaker)
            later.is_sequel, later.doubts = True, words.doubts
            then.append(_read_warily(later_verb, later))
            words.tells_secret |= later.tells_secret
        command = command._replace(
            overrule=arguments.overrule,
            secret=opening.secret or words.tells_secret or command.secret,
            told=tuple(dict.fromkeys(names.ids_in(state, opening.told) + command.told)),
            then=tuple(then),
        )
        return Reading(command, [*words.doubts, *self._acts_in_text(verb, arguments.text)])

    def parse(
        self, state: State, head: Token, rest: str, *, stored: bool = False
    ) -> tuple[Verb, Arguments]:
        """An exact verb wins, then an exact name, then an unambiguous prefix of either."""
        verb = self._find(state, head, stored)
        return (verb, self.cut(verb, rest)) if verb else self._as_roll(head, rest)

    def _as_roll(self, name: Token, rest: str) -> tuple[Verb, Arguments]:
        arguments = self.cut(self.verb("roll"), rest)
        return self.verb("roll"), arguments._replace(tokens=[name, *arguments.tokens])

    def cut(self, verb: Verb, rest: str) -> Arguments:
        if verb.prose:
            return read_prose(rest, verb.keys.spellings())
        arguments = read_arguments(verb.tidy(rest))
        tokens = join_phrases(arguments.tokens, verb.keys, self.system.phrases)
        return arguments._replace(tokens=tokens)

    def words(
        self, state: State, verb: Verb, tokens: Iterable[Token], speaker: str | None = None
    ) -> Words:
        words = Words(state, self.system, speaker, verb.name)
        words.tokens, words.terms = self.system.respell(list(tokens)), verb.terms
        words.options = verb.options.on_line(words.tokens, words)
        return words

    def exact(self, head: Token) -> Verb | None:
        if head.key is not None or head.quoted or not head.text.isalpha():
            return None
        name = self._own_lexicon.exact(head.text) or self.lexicon.exact(head.text)
        return self.verb(name) if name else None

    def _acts_in_text(self, verb: Verb, text: str) -> list[Message]:
        """In `wound Kor 1 : a fall ; heal Ysa 1`, the free text runs to the end of the line."""
        later = () if verb.prose or verb.name == "quote" else re.findall(r" ; (\w{3,}) ", text)
        acts = (word for word in later if self.lexicon.exact(word))
        return [Message("language.act-in-text", word=word) for word in acts][:1]

    def is_verb(self, state: State, head: Token) -> bool:
        """For the first word of a line that reads: False if it is a name."""
        return self._find(state, head, stored=False) is not None

    def _acts(
        self, state: State, verb: Verb, tokens: list[Token]
    ) -> list[tuple[Verb, list[Token]]]:
        if THEN not in tokens:
            return [(verb, tokens)]
        cut = tokens.index(THEN)
        acts = [(verb, tokens[:cut])]
        for is_separator, (head, *rest) in groupby(tokens[cut:], THEN.__eq__):
            if not is_separator:
                later, arguments = self.parse(state, head, " ".join(map(str, rest)))
                acts.append((later, arguments.tokens))
        for one, _ in acts:
            if one.prose or one.alone or one.group in ("corrections", "secrets"):
                raise Refusal("language.stands-alone", word=one.name)
        return acts

    def _find(self, state: State, head: Token, stored: bool) -> Verb | None:
        """None for a name, which starts a roll."""
        word = str(head) if head.key else head.text
        verb = self.exact(head)
        if verb and not (verb.yields and (stored or state.named(word))):
            return verb
        if state.named(word):
            return None
        verbs, people = self.lexicon.starting_with(word), names.starting_with(state, word)
        verbs = {name: spelling for name, spelling in verbs.items() if not self.verbs[name].yields}
        candidates = [*verbs.values(), *(one.name for one in people)]
        if len(candidates) > 1:
            raise Refusal("language.ambiguous", word=word, candidates=candidates[:8])
        if not candidates and not names.could_be(state, word):
            known = [*self.lexicon.spellings(), *(one.name for one in state.cast())]
            raise Refusal("language.unknown-verb", word=word, suggestions=closest(word, known))
        verb = self.verbs[next(iter(verbs))] if verbs else None
        if verb and verb.whole and not stored:
            raise Refusal("language.whole-verb", word=word, verb=verbs[verb.name])
        return verb


def _read_warily(verb: Verb, words: Words) -> Command:
    """A prefix never reveals anyone, nor adds a second name to those that a verb removes."""
    command = verb.read(words)
    if verb.whole and (verb.group == "secrets" or len(command.who) > 1):
        words.refuse_prefixes(command.who)
    return command


def _spellings(verbs: Iterable[Verb]) -> Lexicon:
    return Lexicon({verb.name: f"{verb.french} {verb.short}" for verb in verbs})
