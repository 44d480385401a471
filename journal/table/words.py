"""A line's words, which a verb takes one kind at a time. Any left over is refused."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

from journal import dice
from journal.errors import Refusal
from journal.language.lexicon import NOTHING, Lexicon
from journal.language.line import Token, as_word
from journal.language.phrases import LONGEST_PHRASE
from journal.table import names, turns
from journal.table.scribe import Scribe
from journal.table.state import Character

LARGEST = 999_999_999
_INTEGER = re.compile(r"[+-]?[0-9]+")


def integer(text: str, low: int = -LARGEST, high: int = LARGEST) -> int:
    if not _INTEGER.fullmatch(text):
        raise Refusal("language.not-a-number", text=text)
    if len(text) > 12 or not low <= int(text) <= high:
        raise Refusal("language.out-of-range", text=text[:20], low=low, high=high)
    return int(text)


def choose(text: str, lexicon: Lexicon) -> str:
    if meaning := lexicon.find(text):
        return meaning
    choices = {lexicon.spell(one, lang): None for one in lexicon for lang in ("en", "fr")}
    raise Refusal("language.unknown-choice", text=text, choices=list(choices))


class Words:
    def __init__(
        self, scribe: Scribe, tokens: Iterable[Token], text: str = "", keys: Lexicon = NOTHING
    ) -> None:
        self.tokens = list(tokens)
        self.keys = keys
        self.unread_text = text
        self._text = text
        self._scribe = scribe
        self._offered = NOTHING

    @property
    def text(self) -> str:
        """The free text. If no verb reads it, it is kept as a remark of its own."""
        self.unread_text = ""
        return self._text

    def take_text(self) -> str:
        """The free text, unless an earlier event of the line has it already."""
        return self.text if self.unread_text else ""

    # Names

    def character(self) -> Character:
        token = self.take(lambda token: token.key is None and not _INTEGER.fullmatch(str(token)))
        if token is None:
            raise Refusal("table.missing-name")
        return self.resolve(token.text)

    def maybe_character(self, terms: Lexicon = NOTHING) -> Character | None:
        """The next word as a name, unless it is a number, dice, or one of `terms`."""
        token = next((token for token in self.tokens if token.key is None), None)
        if token is None or not self.is_name(token, terms):
            return None
        self.tokens.remove(token)
        return self.resolve(token.text, terms)

    def characters(self, terms: Lexicon = NOTHING) -> Iterator[Character]:
        """Every name up to the first word that is not one."""
        while character := self.maybe_character(terms):
            yield character

    def actor(self, terms: Lexicon = NOTHING) -> Character:
        """Whoever is named, or else whoever's turn it is."""
        return self.maybe_character(terms) or self.active()

    def actor_and_targets(self, terms: Lexicon = NOTHING) -> tuple[Character, list[Character]]:
        """A lone name is the target, and the actor is whoever's turn it is."""
        named = list(self.characters(terms))
        if len(named) > 1:
            return named[0], named[1:]
        if not named or self._scribe.state.combat is None or self.active().id == named[0].id:
            raise Refusal("table.missing-target")
        return self.active(), named

    def active(self) -> Character:
        character = turns.active(self._scribe.state, self._scribe.system)
        if character is None:
            raise Refusal("table.missing-name")
        return self._involve(character)

    def party(self) -> Character:
        return self._scribe.state.party

    def is_name(self, token: Token, terms: Lexicon = NOTHING) -> bool:
        state, word = self._scribe.state, token.text
        if token.key is not None or state.named(word):
            return token.key is None
        if _INTEGER.fullmatch(word) or dice.looks_like_notation(word) or terms.exact(word):
            return False
        abbreviated = terms.starting_with(word)
        if abbreviated and (people := names.starting_with(state, word)):
            candidates = [*(one.name for one in people), *abbreviated.values()]
            raise Refusal("language.ambiguous", word=word, candidates=candidates)
        return not abbreviated

    def resolve(self, name: str, terms: Lexicon = NOTHING) -> Character:
        """Naming a hidden character, or someone's secret self, makes the whole line secret."""
        character = names.resolve(self._scribe.state, name, terms)
        if self._scribe.veil is None and names.is_secret_identity(self._scribe.state, name):
            self._scribe.conceal()
        return self._involve(character)

    def _involve(self, character: Character) -> Character:
        if character.hidden and self._scribe.veil is None:
            self._scribe.conceal()
        return character

    # Bare words

    def take(self, wanted: Callable[[Token], object]) -> Token | None:
        token = next(filter(wanted, self.tokens), None)
        if token:
            self.tokens.remove(token)
        return token

    def terms(self, lexicon: Lexicon) -> list[str]:
        """Every word that `lexicon` knows. Give it all at once, or a prefix may be misread."""
        self._offered |= lexicon
        found: list[str] = []
        others: list[Token] = []
        while self.tokens:
            meaning, length = self._term(lexicon)
            if meaning:
                found.append(meaning)
            else:
                others.append(self.tokens[0])
            del self.tokens[:length]
        self.tokens = others
        return found

    def _term(self, lexicon: Lexicon) -> tuple[str | None, int]:
        for length in range(min(LONGEST_PHRASE, len(self.tokens)), 0, -1):
            run = self.tokens[:length]
            if all(token.key is None and token.text[:1].isalpha() for token in run):
                look_up = lexicon.find if length == 1 else lexicon.exact
                if meaning := look_up(" ".join(token.text for token in run)):
                    return meaning, length
        return None, 1

    def digits(self) -> str | None:
        token = self.take(lambda token: re.fullmatch("[0-9]+", str(token)))
        return token.text if token else None

    def number(self, low: int = 0, high: int = LARGEST) -> int | None:
        """A number with no sign."""
        digits = self.digits()
        return None if digits is None else integer(digits, low, high)

    def modifiers(self) -> list[int]:
        found = []
        while token := self.take(lambda token: re.fullmatch("[+-][0-9]+", str(token))):
            found.append(integer(token.text))
        return found

    def notation(self) -> dice.Notation | None:
        """`3d6 + 2` is read as `3d6+2`; a signed number on its own stays a modifier."""
        pieces: list[str] = []
        for token in list(self.tokens):
            word = str(token)
            continues = pieces and (pieces[-1][-1] in "+-*×(" or word in tuple("+-*×)"))
            is_dice = token.key is None and dice.looks_like_notation(word)
            if continues or (is_dice and (not pieces or word[0] in "+-")):
                pieces.append(word)
                self.tokens.remove(token)
        return dice.parse("".join(pieces)) if pieces else None

    # key=value

    def options(self, key: str) -> list[str]:
        """Every value given for a key, whether spelled in English or French, or abbreviated."""
        given = [token for token in self.tokens if token.key and self.keys.find(token.key) == key]
        self.tokens = [token for token in self.tokens if token not in given]
        for token in given:
            if not token.text:
                raise Refusal("language.missing-value", key=token.key)
        return [token.text for token in given]

    def option(self, key: str) -> str | None:
        values = self.options(key)
        if len(values) > 1:
            raise Refusal("language.repeated-key", key=key)
        return values[0] if values else None

    def number_option(self, key: str, low: int = -LARGEST, high: int = LARGEST) -> int | None:
        text = self.option(key)
        return None if text is None else integer(text, low, high)

    def choice(self, key: str, lexicon: Lexicon) -> str | None:
        text = self.option(key)
        return None if text is None else choose(text, lexicon)

    def faces(self, key: str = "dice") -> list[int] | None:
        text = self.option(key)
        return None if text is None else [integer(face) for face in re.split(r"[,;\s]+", text)]

    def finish(self) -> None:
        if not self.tokens:
            return
        token = self.tokens[0]
        if token.key is not None:
            suggestions = [f"{key}=" for key in self.keys.near(token.key)]
        else:
            suggestions = list(map(as_word, self._offered.near(token.text)))
        raise Refusal("language.unknown-word", word=str(token), suggestions=suggestions)
