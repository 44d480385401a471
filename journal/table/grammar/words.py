"""A line's words on their way to a `Command`: the names first, then the rest by kind."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from enum import Flag, auto

from journal import dice
from journal.errors import Refusal
from journal.language.lexicon import NOTHING, Lexicon
from journal.language.line import Token, as_word
from journal.language.name_words import PARTICLES
from journal.language.numbers import DECIMAL, INTEGER, integer
from journal.language.phrases import LONGEST_PHRASE
from journal.messages import Message
from journal.table import names, turns
from journal.table.command import Command, Value
from journal.table.grammar.cast import Cast
from journal.table.grammar.options import FACES, NO_OPTIONS
from journal.table.rulebook import Rulebook
from journal.table.state import Character, State

EVERYONE = Lexicon({"all": "tous toutes"}, whole=True)

# `-1 dé` counts dice: it abbreviates neither Dextérité nor désavantage.
_COUNT_OF_DICE = re.compile("[+-][0-9]+ (?:d[eé]|dés|die)", re.IGNORECASE)


class Takes(Flag):
    """What a verb takes beside its terms and options."""

    NOTHING = 0
    NUMBER = auto()
    FACES = auto()  # a bare number, unless an option gives the dice already
    MODIFIERS = auto()
    NOTATION = auto()
    DICE = FACES | MODIFIERS | NOTATION


class Words(Cast):
    """A verb's reader takes the names, and `command` the rest. Any word left over is refused."""

    def __init__(
        self, state: State, system: Rulebook, speaker: str | None = None, verb: str = ""
    ) -> None:
        super().__init__(state)
        self.system = system
        self.speaker = speaker  # the character whose player types, and may leave their name out
        self.verb = verb
        self.tokens: list[Token] = []
        self.text = ""
        self.terms = NOTHING
        self.options = NO_OPTIONS
        self.is_sequel = False  # an earlier act of the line has yet to change the table
        self.has_plain_dice = False  # whose faces are typed the same way in every system
        self.doubts: list[Message] = []

    def share(self, tokens: Iterable[Token]) -> Words:
        """For some of the line's words, which make a command of their own."""
        part = Words(self.state, self.system, self.speaker, self.verb)
        part.tokens, part.terms, part.options = list(tokens), self.terms, self.options
        part.doubts = self.doubts
        return part

    # Names. `also` holds the words, beyond the verb's terms, that must not pass for one.

    def character(self) -> Character:
        """The first word, whatever else it might be, unless a player has left their name out."""
        bare = (one for one in self.tokens if one.key is None and not INTEGER.fullmatch(str(one)))
        token = next(bare, None)
        if token is None or (self.speaker and not names.could_be(self.state, token.text)):
            return self._own() or self._nobody()
        self.tokens.remove(token)
        return self.resolve(token.text)

    def maybe_character(self, also: Lexicon = NOTHING) -> Character | None:
        terms = self._with(also)
        token = self.next_bare()
        if token is None or not self.is_name(token, terms):
            return None
        self.tokens.remove(token)
        return self.resolve(token.text, terms)

    def characters(self, also: Lexicon = NOTHING) -> list[Character]:
        """Every name up to the first word that is not one."""
        return list(iter(lambda: self.maybe_character(also), None))

    def maybe_actor(self, also: Lexicon = NOTHING) -> Character | None:
        return self.maybe_character(also) or self._own()

    def actor(self, also: Lexicon = NOTHING) -> Character:
        """Whoever is named, or else the player who types, or else whoever's turn it is."""
        return self.maybe_actor(also) or self.active() or self._nobody()

    def actor_and_targets(self, also: Lexicon = NOTHING) -> list[Character]:
        """A lone name is the target."""
        named = self.characters(also)
        if len(named) > 1:
            return named
        if not named or not (self.speaker or self.state.combat):
            raise Refusal("table.missing-target")
        actor = self.active() or self._nobody()
        if actor.id == named[0].id:
            raise Refusal("table.missing-target")
        return [actor, *named]

    def each(self, also: Lexicon = NOTHING) -> list[Character]:
        """Those who do the same in turn: `all`, or the names given. Maybe nobody."""
        if self.take_everyone():
            return self.state.present_pcs() or [self._nobody()]
        first = self.maybe_character(also)
        found = {first.id: first} if first else {}
        while first and (other := self._another(self._with(also), found.values())):
            found[other.id] = other
        if len(found) > 1:
            self.refuse_prefixes(found, among=PARTICLES)  # in `le garde`, `le` is not Léa
        return list(found.values())

    def own(self) -> list[Character]:
        """The character of the player who types. Nobody, for the GM."""
        return [own] if (own := self._own()) else []

    def actors(self, also: Lexicon = NOTHING) -> list[Character]:
        return self.each(also) or [self.actor(also)]

    def or_active(self, named: list[Character]) -> list[Character]:
        """For a roll, which is the GM's if it names nobody and it is nobody's turn."""
        return [active] if not named and (active := self.active()) else named

    def active(self) -> Character | None:
        """Whom a line that names nobody is about. For a player it is never someone else."""
        return self._own() or turns.active(self.state, self.system)

    def is_name(self, token: Token, terms: Lexicon) -> bool:
        word = token.text
        if token.key is not None or self.state.named(word):
            return token.key is None
        is_number = INTEGER.fullmatch(word) or DECIMAL.fullmatch(word)
        if is_number or dice.looks_like_notation(word) or terms.exact(word):
            return False
        abbreviated = terms.starting_with(word)
        if abbreviated and (people := names.starting_with(self.state, word)):
            candidates = [*(one.name for one in people), *abbreviated.values()]
            raise Refusal("language.ambiguous", word=word, candidates=candidates)
        return not abbreviated

    def next_bare(self) -> Token | None:
        """The first word left that has no key."""
        return next((token for token in self.tokens if token.key is None), None)

    def take_everyone(self) -> bool:
        token = self.next_bare()
        if token and EVERYONE.exact(token.text) and not names.starting_with(self.state, token.text):
            self.tokens.remove(token)
            return True
        return False

    def _another(self, terms: Lexicon, named: Iterable[Character]) -> Character | None:
        """After a first name, a word that the verb or a sheet knows is never a second."""
        token = self.next_bare()
        if token is None or not names.could_be(self.state, token.text):
            return None
        own = Lexicon.of(word for one in named for word in self.system.own_words(one))
        if (own | terms).starting_with(token.text) or dice.looks_like_notation(token.text):
            return None
        self.tokens.remove(token)
        return self.resolve(token.text)

    def _with(self, also: Lexicon) -> Lexicon:
        return also | self.terms if also.words else self.terms

    def _own(self) -> Character | None:
        return self.state.find(self.speaker)

    def _nobody(self) -> Character:
        raise Refusal("table.missing-name")

    # The rest

    def take(self, wanted: Callable[[Token], object]) -> Token | None:
        token = next(filter(wanted, self.tokens), None)
        if token:
            self.tokens.remove(token)
        return token

    def take_entry(self) -> int | None:
        token = self.take(lambda token: str(token).removeprefix("#").isdecimal())
        return integer(token.text.removeprefix("#")) if token else None

    def take_ratings(self, is_rating: Callable[[Token], object]) -> tuple[tuple[str, int], ...]:
        """The `key=number` whose keys are the table's own, and not the verb's."""
        own = [token for token in self.tokens if token.key and not token.sign and is_rating(token)]
        self.tokens = [token for token in self.tokens if token not in own]
        return tuple((token.key or "", integer(token.text)) for token in own)

    def take_shifts(self, is_rating: Callable[[Token], object]) -> tuple[tuple[str, int], ...]:
        """The `key+=number` and `key-=number`, whether the keys are the table's or the verb's."""
        shifts: dict[str, int] = {}
        for token in [token for token in self.tokens if token.sign]:
            key = token.key if is_rating(token) else self.options.keys.find(token.key or "")
            if key in shifts:
                raise Refusal("language.repeated-key", key=key)
            if key:
                self.tokens.remove(token)
                shifts[key] = integer(token.text, 0) * (-1 if token.sign == "-" else 1)
        return tuple(shifts.items())

    def has_notation(self) -> bool:
        return any(one.key is None and dice.looks_like_notation(one.text) for one in self.tokens)

    def has_term(self, meaning: str) -> bool:
        bare = (one.text for one in self.tokens if one.key is None and one.text[:1].isalpha())
        return any(self.terms.find(word) == meaning for word in bare)

    def has_key(self, key: str) -> bool:
        return any(one.key and self.options.keys.find(one.key) == key for one in self.tokens)

    def command(
        self,
        who: Iterable[Character | None] = (),
        takes: Takes = Takes.NOTHING,
        *,
        also: Lexicon = NOTHING,
        terms: Lexicon | None = None,
        keys: Collection[str] | None = None,
    ) -> Command:
        """Reads all that is left. `terms` and `keys` narrow the verb's, and `also` adds terms."""
        known = self._with(also) if terms is None else terms
        command = self.as_far_as_known(takes, known, keys)
        self._refuse_leftovers(known)
        return command._replace(who=tuple(one.id for one in who if one))

    def as_far_as_known(
        self, takes: Takes, terms: Lexicon, keys: Collection[str] | None = None
    ) -> Command:
        notation, sign = self._notation() if Takes.NOTATION in takes else (None, "")
        self.has_plain_dice |= bool(notation)
        found, options = self._terms(terms), self._options(keys)
        has_dice = any(key == "dice" or (notation and key == "total") for key, _ in options)
        has_digits = Takes.NUMBER in takes or (Takes.FACES in takes and not has_dice)
        digits = has_digits and self.take(self._is_bare_number)
        modifiers = self._modifiers() if Takes.MODIFIERS in takes else ()
        self.doubts += notation.plus(sum(modifiers)).doubts if notation else ()
        return Command(
            self.verb,
            terms=found,
            notation=sign + notation.text if notation else "",
            modifiers=modifiers,
            digits=digits.text if digits else "",
            options=options,
            text=self.text,
        )

    def _is_bare_number(self, token: Token) -> bool:
        """Only an initiative may have decimals."""
        is_decimal = self.verb == "initiative" and DECIMAL.fullmatch(str(token))
        return bool(is_decimal or re.fullmatch("[0-9]+", str(token)))

    def _terms(self, lexicon: Lexicon) -> tuple[str, ...]:
        found: list[str] = []
        others: list[Token] = []
        last = ""
        while self.tokens and lexicon.words:
            is_unit = _COUNT_OF_DICE.fullmatch(f"{last} {self.tokens[0]}")
            meaning, length = (None, 1) if is_unit else self._term(lexicon)
            last = str(self.tokens[length - 1])
            if meaning:
                found.append(meaning)
            else:
                others.append(self.tokens[0])
            del self.tokens[:length]
        self.tokens += others
        return tuple(found)

    def _term(self, lexicon: Lexicon) -> tuple[str | None, int]:
        for length in range(min(LONGEST_PHRASE, len(self.tokens)), 0, -1):
            run = self.tokens[:length]
            if all(token.key is None and token.text[:1].isalpha() for token in run):
                look_up = lexicon.find if length == 1 else lexicon.exact
                if meaning := look_up(" ".join(token.text for token in run)):
                    return meaning, length
        return None, 1

    def _modifiers(self) -> tuple[int, ...]:
        signed = iter(lambda: self.take(lambda token: re.fullmatch("[+-][0-9]+", str(token))), None)
        return tuple(integer(token.text) for token in signed)

    def _notation(self) -> tuple[dice.Notation | None, str]:
        """With its leading `+`, where that adds it to other dice."""
        bare = [token for token in self.tokens if token.key is None]
        notation, used = dice.take_notation([str(token) for token in bare])
        for index in used:
            self.tokens.remove(bare[index])
        is_signed = notation and bare[min(used)].text[:1] == "+" and notation.text[0] != "-"
        return notation, "+" if is_signed and self.system.adds_dice(self.state, self.verb) else ""

    def _options(self, keys: Collection[str] | None) -> tuple[tuple[str, Value], ...]:
        found: list[tuple[str, Value]] = []
        for token in [token for token in self.tokens if token.key and not token.sign]:
            key = self.options.keys.find(token.key or "")
            if key is None or (keys is not None and key not in keys):
                continue
            if key in dict(found) and not self.options.kinds[key].repeats:
                raise Refusal("language.repeated-key", key=key)
            self.tokens.remove(token)
            if not token.text:
                raise Refusal("language.missing-value", key=token.key)
            kind = FACES if key == "dice" and self.has_plain_dice else self.options.kinds[key]
            found.append((key, kind.read(token.text, self)))
        return tuple(found)

    def _refuse_leftovers(self, terms: Lexicon) -> None:
        for token in self.tokens:
            if token.key is not None:
                suggestions = [f"{key}=" for key in self.options.keys.near(token.key)]
            else:
                suggestions = list(map(as_word, terms.near(token.text)))
            raise Refusal("language.unknown-word", word=str(token), suggestions=suggestions)
