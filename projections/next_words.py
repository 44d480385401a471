"""What may come next on a line, for the shell and the prompt alike."""

import re
from collections.abc import Collection

from journal.errors import Refusal
from journal.events.world import FACTION, OPEN, PLACE, QUESTS
from journal.language.lexicon import NOTHING, Lexicon, plain
from journal.language.line import as_word, read_opening
from journal.language.name_words import is_telling, words_of
from journal.table.grammar.reading import PREP
from journal.table.grammars import grammar_of
from journal.table.names import called
from journal.table.secrecy.permits import gm_only
from journal.table.state import Character, Page, State
from journal.text import fold
from journal.view import View

_OWN_PAGES = {PLACE: (PLACE,), FACTION: (FACTION,), **dict.fromkeys(QUESTS, QUESTS)}
_OF_ANY_PAGE = ("set", "rename", "merge", "reveal", "picture")
_OPEN_LINK = re.compile(r"\[\[([^\[\]|]*)$")
_MOST_PAGES = 50


def complete(view: View, before: str, word: str, commands: Lexicon = NOTHING) -> list[str]:
    """The words that `word` may begin, given the line `before` it. In free text, only a link."""
    state, grammar = view.now, grammar_of(view.system)
    try:
        opening = read_opening(before)
    except Refusal:
        others = [one.name for one in grammar.verbs.values() if view.speaker and one.may is gm_only]
        verbs = _spelled(
            grammar.lexicon.without(others) | commands | Lexicon({"secret": ""}), word, view.lang
        )
        return _names(state, word) + verbs
    if command := commands.exact(opening.head.text):
        return _names(state, word) + (_pages(state, word) if command == "about" else [])
    try:
        verb, arguments = grammar.parse(state, opening.head, opening.rest)
    except Refusal:
        return []
    if verb.name == PREP:
        return complete(view, opening.rest, word)
    if link := _OPEN_LINK.search(before + word):
        return _links(state, link[1], word)
    if verb.prose or arguments.text or opening.rest.rstrip().endswith(":"):
        return []
    key, equals, value = word.rpartition("=")
    if equals and verb.keys.exact(key) in ("in", "out"):
        return [f"{key}={name}" for name in _pages(state, value, (PLACE, FACTION))]
    if equals:
        return [f"{key}={name}" for name in _names(state, value)] if value else []
    named = [one for token in arguments.tokens if (one := called(state, token.text))]
    actors = named or filter(None, [state.find(view.speaker)])
    own = Lexicon.of(term for one in actors for term in view.system.own_words(one))
    keys = [f"{key}=" for key in _spelled(verb.keys, word, view.lang)]
    terms = list(map(as_word, _spelled(own | verb.terms, word, view.lang)))
    if (named or (view.speaker and not word)) and verb.name == "roll":
        return terms + keys
    if verb.name in _OWN_PAGES:
        return terms + keys if arguments.tokens else _pages(state, word, _OWN_PAGES[verb.name])
    pages = _pages(state, word) if word and verb.name in _OF_ANY_PAGE else []
    return _names(state, word) + pages + terms + keys


def _pages(state: State, word: str, kinds: Collection[str] = ()) -> list[str]:
    """The most recent first, and those that wait last."""
    begun = plain(word.lstrip('"'))
    pages = [one for one in state.known_pages() if not kinds or one.kind in kinds][::-1]
    found = [one for one in pages if plain(one.name).startswith(begun)]
    found = found or [one for one in pages if _has_word(one, begun)]
    found.sort(key=lambda one: (one.prepared, one.state not in ("", OPEN)))
    return [as_word(one.name) for one in found if not state.named(one.name)][:_MOST_PAGES]


def _links(state: State, begun: str, word: str) -> list[str]:
    """Only the last word is replaced, though the link may have begun in an earlier one."""
    whole = [one.name for one in state.cast()] + [one.name for one in state.known_pages()]
    found = list(dict.fromkeys(name for name in whole if fold(name).startswith(fold(begun))))
    kept, skipped = word[: max(0, len(word) - len(begun))], max(0, len(begun) - len(word))
    return [f"{kept}{name[skipped:]}]]" for name in found[:_MOST_PAGES]]


def _names(state: State, word: str) -> list[str]:
    """Fighters first, then the party, then the most recently met."""
    begun = plain(word.lstrip('"'))
    found = [one for one in state.cast() if plain(one.name).startswith(begun)]
    found = found or [one for one in state.cast() if _has_word(one, begun)]
    found.reverse()
    found.sort(key=lambda one: (not state.is_fighting(one.id), one.kind != "pc"))
    return [as_word(one.name) for one in found]


def _has_word(bearer: Character | Page, begun: str) -> bool:
    words = (word for name in (bearer.name, *bearer.aka) for word in words_of(name))
    return any(word.startswith(begun) for word in filter(is_telling, words))


def _spelled(lexicon: Lexicon, word: str, lang: str) -> list[str]:
    """In the campaign's language where that fits what was typed, and else as it was begun."""
    matches = lexicon.starting_with(word) if word else dict.fromkeys(lexicon, "")
    preferred = ((lexicon.spell(meaning, lang), begun) for meaning, begun in matches.items())
    return [own if plain(own).startswith(plain(word)) else begun for own, begun in preferred]
