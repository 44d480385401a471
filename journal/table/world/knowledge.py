"""What players know of a page. Their own fold says so: the GM's state keeps no copy to go stale."""

from collections.abc import Iterable, Iterator

from journal.errors import Refusal
from journal.events import PLAYERS
from journal.events.world import PageRevealed
from journal.table.command import Command
from journal.table.grammar.verb import Verb
from journal.table.scribe import Scribe
from journal.table.secrecy.introductions import known_to_players
from journal.table.state import Page


def page_at(scribe: Scribe, id: str) -> Page:
    """A page as it now is: one read before an `emit` is out of date after it."""
    page = scribe.state.find_page(id)
    if page is None:
        raise Refusal("world.no-page-then")
    return page


def as_known(scribe: Scribe, page: Page) -> Page | None:
    """As players know it before this entry, if they do."""
    return known_to_players(scribe).find_page(page.id)


def conceal_if_masked(scribe: Scribe, page: Page) -> None:
    """Where players know it by another name, the GM's words may well give the true one away."""
    if scribe.veil is None and (known := as_known(scribe, page)) and known.name != page.name:
        scribe.conceal()


def involve_pages(scribe: Scribe, acts: Iterable[tuple[Verb, Command]]) -> list[str]:
    """A secret page makes the line secret. Gives the prepared ones that it would bring on."""
    waiting = []
    for id, is_acted_on in (one for verb, act in acts for one in _named(verb, act)):
        page = page_at(scribe, id)
        if scribe.veil is None and as_known(scribe, page) is None:
            if page.prepared and is_acted_on:
                waiting.append(page.id)
            else:
                scribe.conceal()
    return list(dict.fromkeys(waiting))


def _named(verb: Verb, act: Command) -> Iterator[tuple[str, bool]]:
    """Work on a page's names brings on nothing, and `reveal` names it to end the secret."""
    if verb.group != "secrets":
        yield from ((id, verb.group != "characters") for id in act.pages)
        for key, value in act.options:
            yield from ((id, key != "out") for id in verb.options.kinds[key].pages(value))


def bring_on(scribe: Scribe, ids: Iterable[str]) -> None:
    """Under their name alone: the GM has not been shown that anything else would open."""
    for page in (page_at(scribe, id) for id in ids):
        scribe.emit(PageRevealed, audience=PLAYERS, page=page.id, name=page.name, kind=page.kind)
