"""From a `Command` to the one exact line that reads back as it."""

import re
from collections.abc import Iterator

from journal.events.world import PLACE, QUESTS
from journal.language.line import as_word, quote
from journal.table.command import Command
from journal.table.grammar.cast import Speller
from journal.table.grammar.reading import PREP, THEN, Grammar
from journal.table.grammar.verb import Verb
from journal.table.state import State
from journal.table.world import lookup


def exact_line(grammar: Grammar, command: Command, state: State, lang: str) -> str:
    """With whole names and words, as `state` knows them."""
    speller = Speller(state, lang)
    words = [speller.word(PREP, grammar.lexicon)] if command.prep else [*_secrecy(command, speller)]
    for index, act in enumerate(command.acts()):
        words += [THEN.text] * bool(index)
        words += [_verb(grammar, act, speller), *_arguments(grammar, act, speller)]
    if command.overrule:
        words.append("outre" if lang == "fr" else "overrule")
    return " ".join([*words, *([":", command.text] if command.text else ())])


def read_back(grammar: Grammar, command: Command, state: State) -> Command:
    """Refuses a command that no line could give at this table, such as one on a lost career."""
    return grammar.read(state, exact_line(grammar, command, state, "en")).command


def _secrecy(command: Command, speller: Speller) -> Iterator[str]:
    if command.secret:
        yield "secret"
    if command.told:
        yield f"{'pour' if speller.lang == 'fr' else 'to'}={as_word(speller.names(command.told))}"


def _verb(grammar: Grammar, command: Command, speller: Speller) -> str:
    verb = grammar.verb(command.verb)
    if verb.yields:
        return speller.word(verb.name, grammar.lexicon)
    return verb.french if speller.lang == "fr" else verb.name


def _arguments(grammar: Grammar, command: Command, speller: Speller) -> Iterator[str]:
    verb = grammar.verb(command.verb)
    yield from (as_word(speller.name(id)) for id in (*command.pages, *command.who))
    if command.label:
        is_term = verb.terms.exact(command.label) or not re.match(
            r"[^\W\d_]|\+\d+[a-z]", command.label
        )
        # Unquoted, these would stand for an earlier page.
        is_a_visit = verb.name == PLACE and not (command.text or command.options)
        is_part = is_a_visit and lookup.with_word(speller.state, command.label, (PLACE,))
        yield (
            quote(command.label)
            if is_term or is_part or verb.name in QUESTS
            else as_word(command.label)
        )
    if command.entry is not None:
        yield str(command.entry)
    for part in command.parts:
        if part.verb == command.verb:
            yield from _arguments(grammar, part, speller)
        else:
            yield exact_line(grammar, part, speller.state, speller.lang)
    yield from (speller.term(term, verb.terms) for term in command.terms)
    yield from filter(None, [command.notation, *(f"{one:+}" for one in command.modifiers)])
    yield from filter(None, [command.digits])
    for key, value in command.options:
        shown = as_word(verb.options.kinds[key].show(value, speller))
        yield f"{_key(verb, key, speller.lang)}={shown}"
    yield from (f"{key}={value}" for key, value in command.ratings)
    for key, by in command.shifts:
        yield f"{_key(verb, key, speller.lang)}{'-' if by < 0 else '+'}={abs(by)}"


def _key(verb: Verb, key: str, lang: str) -> str:
    spelling = verb.keys.spell(key, lang) if key in verb.keys else key
    return spelling if verb.keys.exact(spelling) == key else key
