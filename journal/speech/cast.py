"""The words that only this table gives a meaning: its names, purses, items and careers."""

import re
from collections import defaultdict
from collections.abc import Iterable

from journal.language.line import as_word
from journal.speech.vocabulary import Roles, Vocabulary
from journal.speech.words import phrase, singular
from journal.table.names import is_secret_identity
from journal.table.state import Character, State
from journal.table.system import RuleSystem
from journal.text import closest

_NUMBERED = re.compile(r"(.*\D) ?(\d+)")
_SAME_NOUN = 0.9  # `gobelin` is `Goblin`, but `grade` is not `Garde`


class Cast:
    """`state` is as the speaker knows it, so that no other name can be found or offered."""

    def __init__(
        self, state: State, system: RuleSystem, words: Vocabulary, speaker: Character | None
    ) -> None:
        self.state, self.system, self.speaker = state, system, speaker
        self.words = words
        self.everyone = list(state.cast())
        self.names = {phrase(name): one for name in state.names if (one := _as_called(state, name))}
        self.parts: dict[str, list[Character]] = defaultdict(list)
        self.families: dict[str, dict[str, Character]] = defaultdict(dict)
        for name, one in self.names.items():
            if one.retired:
                continue
            if numbered := _NUMBERED.fullmatch(name):
                self.families[numbered[1].strip()][numbered[2]] = one
            for part in name.split():
                if len(part) > 2 and not {"filler", "link"} & words.roles.get(part, {}).keys():
                    self.parts[part].append(one)
        holders = [*self.everyone, state.party]
        self.counters = {phrase(name): name for one in holders for name in one.counters}
        sheets = (one for one in self.everyone if one.sheet is not None)
        own = {phrase(word): word for one in sheets for word in system.own_words(one)}
        self.own_words = {key: word for key, word in own.items() if key not in self.counters}

    def roles(self, key: str, is_common: bool) -> Roles:
        """Of a whole word or phrase. A common word is never taken for the start of a name."""
        roles = as_names(self._named(key, is_common))
        if not roles and key != singular(key) and (family := self._family(singular(key), False)):
            roles["family"] = [" ".join(as_word(one.name) for one in family.values())]
        counters = (name for own, name in self.counters.items() if singular(own) == singular(key))
        if counter := self.counters.get(key) or next(counters, None):
            roles["counter"] = [as_word(counter)]
        is_weapon = {"gun", "blade", "gear"} & self.words.roles.get(key, {}).keys()
        if key in self.own_words and (is_weapon or not is_common):
            roles["term"] = roles["own"] = [as_word(self.own_words[key])]
        return roles

    def starting_with(self, prefix: str) -> list[Character]:
        return [one for part, many in self.parts.items() if part.startswith(prefix) for one in many]

    def _named(self, key: str, is_common: bool) -> list[Character]:
        if key in self.names:
            return [self.names[key]]
        if key in self.parts:
            return self.parts[key]
        if numbered := _NUMBERED.fullmatch(key):
            stem = numbered[1].strip()
            is_other = stem in self.words.roles and stem not in self.families and " " in key
            member = None if is_other else self._family(stem, " " not in key).get(numbered[2])
            return [member] if member else []
        return [] if is_common else list(self.families.get(key, {}).values())

    def _family(self, stem: str, may_be_cut: bool) -> dict[str, Character]:
        """`g1` is Garde1 where no other numbered name starts so."""
        if stem in self.families or not stem.isalpha():
            return self.families.get(stem, {})
        is_enough = may_be_cut or len(stem) > 2
        found = [name for name in self.families if is_enough and name.startswith(stem)]
        found = found or closest(stem, self.families, _SAME_NOUN)
        return self.families[found[0]] if len(found) == 1 else {}


def _as_called(state: State, name: str) -> Character | None:
    """A secret self keeps its own name, since that is what makes its lines secret."""
    one = state.named(name)
    return one._replace(name=name) if one and is_secret_identity(state, name, one) else one


def as_names(people: Iterable[Character]) -> Roles:
    roles: Roles = defaultdict(list)
    for one in {one.name: one for one in people}.values():
        roles["name"].append(as_word(one.name))
        roles["player" if one.kind == "pc" else "extra"].append(as_word(one.name))
        if one.kind != "pc" and not (one.counters or one.items):
            roles["untracked"].append(as_word(one.name))
    return dict(roles)
