"""Names on a line, both ways: from a word to a character, and from an id to a word."""

from collections.abc import Collection

from journal.errors import Refusal
from journal.language.lexicon import NOTHING, Lexicon
from journal.language.line import as_word
from journal.table import names
from journal.table.state import PARTY, Character, State
from journal.text import fold


class Cast:
    """Looks names up in one speaker's view of the table, so it finds nobody whom they cannot."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.tells_secret = False  # a name was used that only a secret gives its bearer
        self._prefixes: dict[str, Character] = {}  # the words that only began a name

    def resolve(self, word: str, terms: Lexicon = NOTHING) -> Character:
        character = names.resolve(self.state, word, terms)
        self.tells_secret |= names.is_secret_identity(self.state, word, character)
        if not self.state.named(word) and character not in names.with_word(self.state, word):
            self._prefixes[word] = character
        return character

    def refuse_prefixes(self, ids: Collection[str], among: Collection[str] | None = None) -> None:
        """Where a wrong guess would cost too much. `among` narrows it to some folded words."""
        for word, character in self._prefixes.items():
            if character.id in ids and (among is None or fold(word) in among):
                name = as_word(character.name)
                raise Refusal("language.whole-name", word=word, name=name)


class Speller:
    """Writes ids and meanings as words that read back the same."""

    def __init__(self, state: State, lang: str) -> None:
        self.state = state
        self.lang = lang

    def name(self, id: str) -> str:
        if id == PARTY:
            return self.word(PARTY, names.PARTY_WORDS)
        if page := self.state.find_page(id):
            return page.name
        if id not in self.state.characters:
            raise Refusal("table.nobody-then")
        return self.state.characters[id].name

    def names(self, ids: tuple[str, ...]) -> str:
        """For a value such as that of `to=`, where a comma would cut a name in two."""
        return ",".join(self.name(id).partition(",")[0] for id in ids)

    def word(self, meaning: str, lexicon: Lexicon) -> str:
        """In the speaker's language, unless that spelling means something or someone else."""
        if meaning not in lexicon:
            return meaning
        spellings = [lexicon.spell(meaning, self.lang), meaning, *lexicon.words[meaning].split()]
        clear = (one for one in spellings if lexicon.exact(one) == meaning)
        return next((one for one in clear if not self.state.named(one)), meaning)

    def term(self, meaning: str, lexicon: Lexicon) -> str:
        return as_word(self.word(meaning, lexicon))
