"""`prep LINE`: what the GM makes ready apart from the story, and how it enters that story."""

from collections.abc import Iterable

from journal.errors import Refusal
from journal.events import GM, each
from journal.events.characters import CharacterCreated
from journal.events.record import LinePrepared
from journal.events.world import QUESTS, PageCreated
from journal.table.command import Command
from journal.table.grammar.verb import Verb
from journal.table.scribe import Scribe
from journal.table.secrecy.introductions import introduce
from journal.table.state import State

_PLAY = ("combat", "corrections", "secrets")  # groups of verbs that make no sense ahead of time
_OF_A_SESSION = ("session", "phrase", "summary")


def require_preparable(verb: Verb, act: Command) -> None:
    is_play = verb.group in _PLAY or (verb.name in QUESTS and act.terms)
    if is_play or verb.name in _OF_A_SESSION or act.told or act.has("session"):
        raise Refusal("table.not-preparation")


def set_aside(scribe: Scribe, before: State) -> None:
    """Marks a decided line as preparation, which must leave the game under way as it was."""
    after = scribe.state
    heroes = (one for one in before.cast() if one.kind == "pc" and not one.hidden)
    moved = any(after.characters[one.id] != one for one in heroes)
    if moved or (after.combat, after.party) != (before.combat, before.party):
        raise Refusal("table.not-preparation")
    scribe.session = None
    cast = tuple(event["who"] for event in each(CharacterCreated, scribe.events))
    pages = tuple(event["page"] for event in each(PageCreated, scribe.events))
    scribe.emit(LinePrepared, audience=GM, cast=cast + pages)


def waiting_among(scribe: Scribe, verb: Verb, act: Command) -> list[str]:
    """The prepared characters whom an act would bring on. Work on their sheet brings on nobody."""
    named = (id for part in (act, *act.parts) for id in part.who)
    if verb.group in ("characters", "corrections", "secrets"):
        return []
    return [one.id for one in map(scribe.state.find, named) if one and one.prepared]


def bring_on(scribe: Scribe, ids: Iterable[str]) -> None:
    """Under their name alone: the GM has not been shown that anything else would open."""
    for character in map(scribe.character, ids):
        if character.prepared:
            introduce(scribe, character, character.name)


def _lacks_its_line(scribe: Scribe, command: Command) -> None:
    raise Refusal("table.nothing-to-prepare")


# The grammar reads the rest of the line as a line in its turn, if there is any.
PREP = Verb("prep", "prepa", "secrets", _lacks_its_line, prose=True, yields=True)
