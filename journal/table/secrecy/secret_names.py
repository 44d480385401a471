"""Warning the GM when words that players can read hold a name that they do not know."""

import re
from collections.abc import Iterable, Iterator

from journal.events import PLAYERS, Event, each, keys_of, who_of
from journal.events.characters import CharacterRevealed
from journal.events.record import EntryRevealed
from journal.events.world import FACTION, PLACE
from journal.language.name_words import is_part_of
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.introductions import known_to_players
from journal.table.secrecy.veils import is_public
from journal.table.world.spotting import Spotter
from journal.text import fold

_FREE_TEXT = ("text", "title", "name", "was", "description", "item", "counter", "effect", "label")
_NAMINGS = ("character.created", "character.renamed", "character.nicknamed", "character.revealed")
_PAGE_NAMINGS = ("page.created", "page.renamed", "page.nicknamed", "page.revealed")
_SHORTEST = 3  # letters in a word that could give a name away
_LITTLE_WORDS = frozenset(
    (
        *("the", "and", "for", "from", "with", "who", "von", "van", "der", "del"),
        *("les", "des", "une", "aux", "qui", "que", "sur", "sous", "sans", "dans", "avec", "pour"),
    )
)


def secret_names_in(events: Iterable[Event], scribe: Scribe) -> list[str]:
    prose = _prose_of(events)
    found = [*_of_characters(fold(prose), scribe), *_of_pages(prose, scribe)] if prose else []
    return list(dict.fromkeys(found))


def _of_pages(prose: str, scribe: Scribe) -> Iterator[str]:
    """By the name as a mention would find it: a vault holds too many for every word to count."""
    state, text, spotter = scribe.state, fold(prose), Spotter()
    spelt = {}
    for folded in (name for name in state.page_names if name.rpartition(" ")[2] in text):
        page = state.pages[state.page_names[folded]]
        spelt[folded] = next((n for n in (page.name, *page.aka) if fold(n) == folded), folded)
        spotter.learn(spelt[folded], folded, by_last=page.kind in (PLACE, FACTION))
    if not (suspects := spotter.spot(prose)):
        return
    known, players = known_to_players(scribe), Audience(PLAYERS, state)
    told = (str(keys_of(one).get("name", "")) for one in scribe.events if players.sees(one))
    shown = (name for name, id in known.page_names.items() if known.bearer(id))
    familiar = [*known.names, *shown, *told, *_names_opened(scribe)]
    for folded in sorted(suspects):
        if not any(is_part_of(folded, name) for name in familiar) and (
            _holds(text, [folded]) or not any(is_part_of(folded.split()[-1], n) for n in familiar)
        ):
            yield spelt[folded]


def _names_opened(scribe: Scribe) -> Iterator[str]:
    """By a `reveal` in this very entry."""
    for opening in each(EntryRevealed, scribe.events):
        events = scribe.world.past.events(opening["target"])
        yield from (str(keys_of(one)["name"]) for one in events if one["type"] in _PAGE_NAMINGS)


def _of_characters(text: str, scribe: Scribe) -> Iterator[str]:
    """`Dame Séverine` is found by either word, unless players know it from another name."""
    state = scribe.state
    if not (state.concealed or state.hidden):
        return
    withdrawn = _hidden_namings(scribe)
    masked = {*state.concealed, *map(who_of, withdrawn)}
    suspects = {
        name: state.characters[id]
        for name, id in state.names.items()
        if id in masked and _holds(text, [name, *_words(name)])
    }
    if not suspects:
        return
    met = (
        one for one in each(CharacterRevealed, scribe.events) if one["who"] not in state.concealed
    )
    known = {*known_to_players(scribe).names, *(fold(one["name"]) for one in met)}
    familiar = {word for name in known for word in _words(name)}
    known.update(map(_name_in, filter(is_public, scribe.events)))
    # To give a name in public is to mean it, but in a fix it may only have pointed at someone.
    fixed = (event for event in scribe.events if "place" in event)
    if given_again := set(map(_name_in, fixed)) & set(map(_name_in, withdrawn)):
        known -= given_again - known_to_players(scribe, corrected=False).names.keys()
    known.difference_update(fold(state.characters[id].name) for id in state.concealed)
    # A template's name is no secret once its numbered copies bear it in public.
    known |= {name.rstrip("0123456789") for name in known} & state.families.keys()
    for name, character in suspects.items():
        if name not in known and _holds(text, [name, *(_words(name) - familiar)]):
            yield character.name if fold(character.name) == name else name.title()


def entries_still_naming(scribe: Scribe, withheld: list[Event]) -> dict[str, list[int]]:
    """The public entries whose prose holds a name that a `hide` has just taken back."""
    namings = (one for one in withheld if one["type"] in (*_NAMINGS, *_PAGE_NAMINGS))
    given = {str(keys_of(one)["name"]) for one in namings}
    known = known_to_players(scribe) if given else scribe.state
    secret = sorted(name for name in given if not (known.named(name) or known.page_named(name)))
    if not secret:
        return {}
    theirs = scribe.world.past.seen_by(Audience(PLAYERS, scribe.state))
    found: dict[str, list[int]] = {}
    for events in theirs.recorded(withheld[0]["entry"], scribe.entry - 1):
        text = fold(_prose_of(events))
        for name in (name for name in secret if _holds(text, [fold(name)])):
            found.setdefault(name, []).append(events[0]["entry"])
    return found


def _prose_of(events: Iterable[Event]) -> str:
    said = (keys_of(event).get(key) for event in events for key in _FREE_TEXT)
    return "\n".join(str(words) for words in said if words)


def _name_in(event: Event) -> str:
    return fold(str(keys_of(event).get("name")))


def _hidden_namings(scribe: Scribe) -> list[Event]:
    hidden = scribe.state.hidden
    namings = scribe.world.past.events_of(_NAMINGS, min(hidden), max(hidden)) if hidden else ()
    return [event for event in namings if event["entry"] in hidden]


def _words(name: str) -> set[str]:
    words = set(re.findall(r"[^\W\d_]+", name))
    return {word for word in words if len(word) >= _SHORTEST or len(words) == 1} - _LITTLE_WORDS


def _holds(text: str, words: Iterable[str]) -> bool:
    """`assassin` is in "the assassins", but not in "an assassination"."""
    found = (word for word in words if word in text)
    return any(re.search(rf"(?<![^\W_]){re.escape(word)}s?(?![^\W\d_])", text) for word in found)
