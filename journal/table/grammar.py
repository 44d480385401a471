"""From a typed line to its verb's decision, short forms included."""

from functools import cache

from journal.errors import Refusal
from journal.language.lexicon import Lexicon
from journal.language.line import Arguments, Token, read_arguments, read_opening, read_prose
from journal.language.phrases import join_phrases
from journal.table import names
from journal.table.scribe import Scribe
from journal.table.state import State
from journal.table.system import RuleSystem, Verb
from journal.table.words import Words
from journal.text import closest


class Grammar:
    """The verbs in force under one rule system."""

    def __init__(self, system: RuleSystem) -> None:
        from journal.table.verbs import core_verbs  # which need this module, for `fix`

        self.verbs = {verb.name: verb for verb in (*core_verbs(system), *system.verbs)}
        self.lexicon = Lexicon({v.name: f"{v.french} {v.short}" for v in self.verbs.values()})
        self._phrases = system.phrases

    def parse(self, state: State, head: Token, rest: str) -> tuple[Verb, Arguments]:
        """An exact verb wins, then an exact name, then an unambiguous prefix of either."""
        verb = self._find(state, head)
        if verb is None:
            arguments = self.read(self.verbs["roll"], rest)
            return self.verbs["roll"], arguments._replace(tokens=[head, *arguments.tokens])
        return verb, self.read(verb, rest)

    def read(self, verb: Verb, rest: str) -> Arguments:
        if verb.prose:
            return read_prose(rest, verb.keys.spellings())
        arguments = read_arguments(rest)
        return arguments._replace(tokens=join_phrases(arguments.tokens, verb.keys, self._phrases))

    def exact(self, head: Token) -> Verb | None:
        name = self.lexicon.exact(head.text) if head.key is None and head.text.isalpha() else None
        return self.verbs[name] if name and not head.quoted else None

    def _find(self, state: State, head: Token) -> Verb | None:
        """None for a name, which starts a roll."""
        word = str(head) if head.key else head.text
        if (verb := self.exact(head)) or state.named(word):
            return verb
        verbs, people = self.lexicon.starting_with(word), names.starting_with(state, word)
        candidates = [*verbs.values(), *(one.name for one in people)]
        if len(candidates) > 1:
            raise Refusal("language.ambiguous", word=word, candidates=candidates[:8])
        if not candidates:
            known = [*self.lexicon.spellings(), *(one.name for one in state.cast())]
            raise Refusal("language.unknown-verb", word=word, suggestions=closest(word, known))
        return self.verbs[next(iter(verbs))] if verbs else None


grammar_of = cache(Grammar)


def run(scribe: Scribe, line: str) -> None:
    """Has the line's verb write its events."""
    opening = read_opening(line)
    verb, arguments = grammar_of(scribe.system).parse(scribe.state, opening.head, opening.rest)
    if opening.secret and not (scribe.replaying and scribe.veil):
        scribe.conceal(names.ids_in(scribe.state, opening.told))
    scribe.overrule = arguments.overrule
    words = Words(scribe, arguments.tokens, arguments.text, verb.keys)
    verb.decide(scribe, words)
    words.finish()
    if words.unread_text:
        scribe.emit("line.remarked", text=words.text)
