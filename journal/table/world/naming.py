"""Pages on a line: where a verb takes a page in a character's stead, and `in=` and `out=`."""

from journal import dice
from journal.events.world import FACTION, PLACE, PLAIN
from journal.language.line import Token
from journal.table import names
from journal.table.command import Value
from journal.table.grammar.cast import Cast, Speller
from journal.table.grammar.options import Options, Text, unless_a_number
from journal.table.grammar.words import Words
from journal.table.state import Page
from journal.table.world import lookup

CONTAINERS = (PLACE, FACTION, PLAIN)


def meant(cast: Cast, word: str, page: Page) -> Page:
    """Notes what it gives away that `word` stands for this page."""
    cast.tells_secret |= lookup.is_secret_name(cast.state, word, page)
    return page


def take_page(words: Words) -> Page | None:
    """The next bare word, if it names a page and could hardly be a character."""
    token, state = words.next_bare(), words.state
    if token is None or not state.pages or state.named(token.text):
        return None
    page = state.page_named(token.text)
    if page is None and token.text[:1].isalpha() and not names.could_be(state, token.text):
        page = lookup.find(state, token.text)
    if page:
        words.tokens.remove(token)
    return page and meant(words, token.text, page)


class Container(Text):
    repeats = True

    def read(self, text: str, cast: Cast) -> Value:
        page = lookup.find(cast.state, text, (PLACE, FACTION)) or lookup.find(cast.state, text)
        if page is None or page.kind not in CONTAINERS:
            raise lookup.unknown(
                "world.unknown-place", text, lookup.names_of(cast.state, CONTAINERS)
            )
        return meant(cast, text, page).id

    def show(self, value: Value, speller: Speller) -> str:
        return speller.name(str(value))

    def pages(self, value: Value) -> tuple[str, ...]:
        return (str(value),)


def _names_a_page(token: Token, cast: Cast) -> bool:
    """`in=2` is short for a trait, as it was in format 1."""
    return unless_a_number(token, cast) and not dice.looks_like_notation(token.text)


MEMBERSHIP = Options(
    {"in": ("dans", Container()), "out": ("hors", Container())}, whole=True, claims=_names_a_page
)
