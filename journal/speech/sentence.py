"""A line as a row of units: each a word, or a set phrase, with every role that it may have."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from journal.language.line import as_word
from journal.speech.cast import Cast, as_names
from journal.speech.vocabulary import Roles, Vocabulary
from journal.speech.words import Word, cut, unquoted
from journal.table.state import Character
from journal.text import closest

MOST_WORDS = 60  # any that follow can only be free text
LONGEST_PHRASE = 6
SHORTEST_PREFIX = 3
PEOPLE = ("name", "family", "everyone", "party")
_OF_THE_RULES = ("term", "trait", "pool", "sheetkey", "life")
_SHORTENED = (*_OF_THE_RULES, "session", "skill", "money")  # the roles that a prefix may have
_MISTYPED = (*_OF_THE_RULES, "money", "damage", "xp", "secret", "key")
_STEM = 5  # letters that `pilotage` must share with the career `pilote`
_TYPO = 0.8


class Unit(NamedTuple):
    folded: str
    start: int
    end: int
    roles: Roles
    is_guessed: bool = False  # its roles are those of a word that it may be the start of

    def has(self, *roles: str) -> bool:
        return not self.is_guessed and any(role in self.roles for role in roles)

    @property
    def is_unknown(self) -> bool:
        return (self.is_guessed or not self.roles) and self.folded[0].isalpha()


class Sentence:
    def __init__(self, line: str, words: Vocabulary, cast: Cast) -> None:
        self.line, self.words, self.cast = line, words, cast
        found = cut(line)
        self.units = list(
            self._units([one for word in found[:MOST_WORDS] for one in self._split(word)])
        )
        if rest := found[MOST_WORDS:]:
            self.units.append(Unit("…", rest[0].start, len(line), {}))
        colons = (index for index, unit in enumerate(self.units) if unit.has("colon"))
        self.colon = next(colons, len(self.units))
        self.head = self.units[: self.colon]
        label = [unit for unit in self.units[self.colon + 1 :] if not unit.has("filler", "link")]
        self._hide_rolls()
        self.is_secret = any(unit.has("secret") for unit in self.head) or (
            bool(label) and all(unit.has("secret") for unit in label)
        )
        self.named = self._named(self.units)
        for unit in self.units:
            self._find_purse(unit)

    def typed(self, first: int, last: int) -> str:
        return self.line[self.units[first].start : self.units[last].end]

    def is_silent(self, index: int) -> bool:
        """A link, such as `to`, says nothing before a noun; before a name or a number it does."""
        unit = self.units[index]
        if unit.has("filler") or (unit.has("secret") and self.is_secret):
            return not unit.has("name")
        following = (
            one for one in self.units[index + 1 :] if one.has("link") or not one.has("filler")
        )
        noun = next(following, None)
        is_needed = noun is None or any(role in noun.roles for role in (*PEOPLE, "number"))
        return unit.has("link") and not is_needed

    def is_mistyped(self, unit: Unit) -> bool:
        """Whether an unknown word is too like a word of the rules to pass for free text."""
        return unit.is_unknown and len(unit.folded) > 3 and _is_near(self.words, unit.folded)

    def _hide_rolls(self) -> None:
        """`caché` is a secret only beside a roll: a key may be hidden, and Kor may hide."""
        if any(unit.has("roll") for unit in self.head):
            for before, unit in zip([None, *self.head], self.head, strict=False):
                if unit.has("hidden") and not (before and before.folded == "se"):
                    unit.roles["secret"] = [""]

    def _named(self, units: Sequence[Unit]) -> list[Character]:
        names = dict.fromkeys(name for unit in units for name in unit.roles.get("name", ()))
        return [one for name in names if (one := self.cast.state.named(unquoted(name)))]

    def _split(self, word: Word) -> list[Word]:
        """`diff7` and `x3` are two words each, unless someone is called so."""
        glued = re.fullmatch(r"([a-z]+)(\d+)", word.folded) if word.shape == "word" else None
        if not glued or glued[1] not in self.words.roles or self.cast.roles(word.folded, True):
            return [word]
        middle = word.end - len(glued[2])
        return [
            Word("word", glued[1], word.start, middle),
            Word("number", glued[2], middle, word.end),
        ]

    def _units(self, words: Sequence[Word]) -> Iterator[Unit]:
        start = 0
        while start < len(words):
            for end in range(min(start + LONGEST_PHRASE, len(words)), start, -1):
                key = " ".join(word.folded for word in words[start:end])
                if roles := self._known(key):
                    break
            # A lone accent folds to nothing, and must stay a sign like any other.
            unit = Unit(key.strip() or "\ufffd", words[start].start, words[end - 1].end, roles)
            yield unit if roles else self._by_shape(words[start], unit)
            start = end

    def _known(self, key: str) -> Roles:
        common = self.words.roles.get(key, {})
        roles = common | self.cast.roles(key, bool(common))
        if key in self.cast.names:
            roles.pop("never", None)
            roles.pop("secret", None)
        if "myself" in roles:  # the GM is nobody at the table
            roles |= as_names([self.cast.speaker]) if self.cast.speaker else {"filler": [""]}
        first, _, noun = key.partition(" ")
        if noun and "every" in self.words.roles.get(first, {}):
            family = self.cast.roles(f"{noun}s", True).get("family")
            roles |= {"family": family} if family else {}
        for rank in self.words.roles.get(first, {}).get("ordinal", ()) if noun else ():
            roles |= self.cast.roles(f"{noun} {rank}", True)
        return roles

    def _by_shape(self, word: Word, unit: Unit) -> Unit:
        typed = self.line[word.start : word.end]
        if word.shape == "word":
            return unit._replace(roles=self._shortened(word.folded), is_guessed=True)
        shaped = {
            "quoted": self._quoted,
            "option": self._option,
            "signed": self._signed,
            "number": self._number,
        }
        plain = {word.shape: [typed]} if word.shape in ("dice", "date") else {}
        return unit._replace(
            roles=shaped[word.shape](word, typed) if word.shape in shaped else plain
        )

    def _quoted(self, word: Word, typed: str) -> Roles:
        named = self.cast.state.named(unquoted(typed))
        return as_names([named]) if named else {"quoted": [as_word(unquoted(typed))]}

    def _option(self, word: Word, typed: str) -> Roles:
        key, _, value = typed.partition("=")
        folded = word.folded.partition("=")[0]
        known = self.words.roles.get(folded, {})
        roles = {"option": [f"{name}={value}" for name in known.get("key", [key])]}
        stats = known.get("sheetkey") or self.cast.roles(folded, True).get("counter")
        if stats:
            return roles | {"setting": [f"{one}={value}" for one in stats]}
        return roles | {"other-setting": [f"{key}={value}"]}

    def _signed(self, word: Word, typed: str) -> Roles:
        digits, is_more = typed[1:].strip(), typed[0] == "+"
        roles = {
            "signed": [f"{'+' if is_more else '-'}{digits}"],
            "more" if is_more else "less": [digits],
        }
        is_glued = self.line[: word.start][-1:].isdigit()
        return roles | ({"glued": [digits]} if is_glued else {})

    def _number(self, word: Word, typed: str) -> Roles:
        return {"number": [typed]} if typed.isascii() and len(typed) < 13 else {}

    def _shortened(self, prefix: str) -> Roles:
        if len(prefix) < SHORTEST_PREFIX:
            return {}
        roles = as_names(self.cast.starting_with(prefix))
        for spelling, known in self.words.roles.items():
            if spelling.startswith(prefix) and " " not in spelling:
                for role in known.keys() & _SHORTENED:
                    roles[role] = list(dict.fromkeys([*roles.get(role, ()), *known[role]]))
        for key, word in self.cast.own_words.items():
            if key.startswith(prefix[:_STEM]):
                roles["term"] = roles["own"] = [*roles.get("term", ()), as_word(word)]
        return roles

    def _find_purse(self, unit: Unit) -> None:
        """`po` is the counter that this table calls `gold`; `coins` is whichever it has."""
        if "money" not in unit.roles:
            return
        (currency, *_), purses = unit.roles["money"], self.purses()
        same = [name for name, own in purses.items() if own == currency]
        found = unit.roles.get("counter") or same[:1] or (list(purses) if currency == "any" else [])
        unit.roles["money"] = found or [as_word(self.line[unit.start : unit.end])]
        unit.roles.pop("counter", None)

    def purses(self) -> dict[str, str]:
        """Each counter that is money, with its currency: those of the people named, if any has."""
        cast = self.cast
        money = {
            name: currencies[0]
            for key, name in cast.counters.items()
            if (currencies := self.words.roles.get(key, {}).get("money"))
        }
        own = [name for one in self.named for name in one.counters if name in money]
        return {as_word(name): money[name] for name in own or money}


@lru_cache(maxsize=1024)
def _is_near(words: Vocabulary, folded: str) -> bool:
    return bool(closest(folded, words.with_role(*_MISTYPED), _TYPO))
