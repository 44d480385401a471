"""Finding a page by name, among those that one audience knows."""

from collections.abc import Collection

from journal.errors import Refusal
from journal.events.world import FACTION, PLACE, PLAIN
from journal.language.line import as_word
from journal.language.name_words import (
    is_part_of,
    is_telling,
    spelling_of,
    without_article,
    words_of,
)
from journal.table import names
from journal.table.state import Character, Page, State
from journal.text import closest, fold

ANY_KIND: Collection[str] = ()
_LIKENESS = 0.7


def with_word(state: State, word: str, kinds: Collection[str] = ANY_KIND) -> list[Page]:
    start = "".join(words_of(word)[:1])
    likely = (name for name in state.page_names if start in name and is_part_of(word, name))
    return _bearers(state, list(likely), kinds)


def whole(state: State, name: str, kinds: Collection[str]) -> Page | None:
    """By its whole name, give or take an article."""
    words, spelt = words_of(name), spelling_of(name)
    likely = (one for one in state.page_names if words and words[-1] in one)
    found = _bearers(state, [one for one in likely if spelling_of(one) == spelt], kinds)
    page = state.page_named(name) or (found[0] if len(found) == 1 else None)
    return page if page and page.kind in kinds else None


def starting_with(state: State, prefix: str, kinds: Collection[str] = ANY_KIND) -> list[Page]:
    folded = fold(prefix)
    begun = [name for name in state.page_names if folded and name.startswith(folded)]
    return _bearers(state, begun, kinds)


def _bearers(state: State, folded: list[str], kinds: Collection[str]) -> list[Page]:
    found = (state.find_page(state.page_names[name]) for name in folded)
    return list({one.id: one for one in found if one and (not kinds or one.kind in kinds)}.values())


def the_one(word: str, matches: list[Page]) -> Page | None:
    if len(matches) > 1:
        raise Refusal("language.ambiguous", word=word, candidates=[one.name for one in matches[:8]])
    return next(iter(matches), None)


def find(state: State, word: str, kinds: Collection[str] = ANY_KIND) -> Page | None:
    """By its whole name, else by whole words of it, or else by a prefix."""
    return state.page_named(word) or the_one(
        word, with_word(state, word, kinds) or starting_with(state, word, kinds)
    )


def names_of(state: State, kinds: Collection[str]) -> list[str]:
    return [one.name for one in state.known_pages() if one.kind in kinds]


def unknown(key: str, word: str, known: list[str]) -> Refusal:
    """Suggests the names that `word` may be a typo of, or a typo of one word of."""
    bearers = {part: name for name in known for part in (*filter(is_telling, words_of(name)), name)}
    suggestions = list(dict.fromkeys(bearers[part] for part in closest(word, bearers, _LIKENESS)))
    return Refusal(key, name=word, word=as_word(word), suggestions=suggestions)


def named(state: State, name: str) -> Character | Page | None:
    """A character comes before a plain page that shares their name."""
    return state.named(name) or state.bearer(state.page_names.get(fold(name)))


def anything(state: State, word: str) -> Character | Page | None:
    """A whole name, else words of one, or else a prefix. At each step a character comes first."""
    if found := named(state, word) or names.called(state, word):
        return found
    if not names.with_word(state, word):
        pages = with_word(state, word)
        if page := the_one(word, [one for one in pages if one.kind != PLAIN] or pages):
            return page
    return names.resolve(state, word) if names.could_be(state, word) else find(state, word)


def linked(state: State, name: str) -> Character | Page | None:
    """What `[[name]]` leads to. A mere word leads to no plain page: a vault has too many."""
    if found := named(state, name) or names.called(state, name):
        return found
    pages = [] if names.with_word(state, name) else with_word(state, name, (PLACE, FACTION))
    return pages[0] if len(pages) == 1 else None


def owner(state: State, page: Page) -> Character | None:
    """The character whom a plain page is about, since it bears their name."""
    return state.named(page.name) if page.kind == PLAIN else None


def is_secret_name(state: State, word: str, page: Page) -> bool:
    """Whether `word` leads to the page only by a `merge` or an `aka=` that players know not."""
    folded, bare = fold(word), " ".join(without_article(word))
    meant = (name for name in state.page_names if name.startswith(folded) or is_part_of(bare, name))
    own = [name for name in meant if state.find_page(state.page_names[name]) == page]
    own = [folded] if folded in own else own
    return bool(own) and all(_is_secret(state, name) for name in own)


def _is_secret(state: State, folded: str) -> bool:
    page = state.pages[state.page_names[folded]]
    akas = (entry for name, entry in page.aka.items() if fold(name) == folded != fold(page.name))
    steps = [(page, entry) for entry in akas]
    while page.merged_into in state.pages:
        steps.append((page, page.merge))
        page = state.pages[page.merged_into]
    return any(
        entry in state.hidden or (entry in one.secrets and not state.is_revealed_to_all(entry))
        for one, entry in steps
    )


def vet(state: State, name: str, owner: str | None = None) -> str:
    """`name`, tidied, if no character and no other page answers to it."""
    name = names.vet(state, name, owner)
    other = state.bearer(state.page_names.get(fold(name)))
    if other and other.id != owner:
        raise Refusal("world.name-taken", name=name, word=as_word(name))
    return name
