"""place, faction, quest and promise."""

import re

from journal.errors import Refusal
from journal.events.world import (
    FACTION,
    OPEN,
    PLACE,
    PLAIN,
    PROMISE,
    QUEST,
    QUESTS,
    PageClassed,
    PageDescribed,
    PageVisited,
    QuestAdvanced,
    QuestClosed,
    QuestReopened,
)
from journal.language.lexicon import Lexicon
from journal.language.line import Token, as_word, quote
from journal.language.name_words import is_part_of
from journal.messages import Message, say
from journal.table import names
from journal.table.command import Command
from journal.table.grammar.options import Options, Texts
from journal.table.grammar.verb import Verb
from journal.table.grammar.words import Words
from journal.table.scribe import Scribe
from journal.table.state import Page, State
from journal.table.world import editing, lookup
from journal.table.world.knowledge import conceal_if_masked, page_at
from journal.table.world.naming import MEMBERSHIP, meant
from journal.table.world.states import state_key
from journal.text import fold

STATES = Lexicon(
    {
        "done": "finie fini terminee termine reussie reussi accomplie achevee remplie tenue"
        " complete completed finished fulfilled kept",
        "failed": "echouee echoue echec ratee rate rompue fail broken",
        "dropped": "abandonnee abandonne abandon abandoned drop",
        OPEN: "ouverte ouvert rouverte reopened reopen",
    }
)
OPTIONS = Options({"aka": ("dit dite surnom", Texts())}, whole=True) | MEMBERSHIP


def read_page(words: Words) -> Command:
    """Only its whole name writes on a page, or `place Tour : …` would rewrite the Tour du Mage."""
    name, state = _take_name(words), words.state
    page = state.page_named(name.text) or lookup.whole(state, name.text, (words.verb,))
    if page is None and words.verb == PLACE and not (name.quoted or words.text or words.tokens):
        page = _place_called(state, name.text)
    return _about(words, name, page)


def _place_called(state: State, word: str) -> Page | None:
    """A word is enough to go there, unless going would tell players the rest of the name."""
    page = lookup.the_one(word, lookup.with_word(state, word, (PLACE,)))
    if page and page.prepared:
        raise Refusal("world.which-place", name=page.name, word=as_word(page.name), new=quote(word))
    return page


def read_quest(words: Words) -> Command:
    """Words of its name stand for a quest, unless they are quoted and close nothing."""
    ending = _state_word(words)
    words.tokens = [token for token in words.tokens if not any(token is one for one in ending)]
    name, state = _take_name(words, is_closing=bool(ending)), words.state
    page = state.page_named(name.text)
    if (page is None or page.kind not in QUESTS) and (ending or not name.quoted):
        page = _quest_called(state, name.text, words.verb) or page
    if ending and page is None:
        raise lookup.unknown("world.unknown-quest", name.text, lookup.names_of(state, QUESTS))
    words.tokens += ending
    return _about(words, name, page)


def _state_word(words: Words) -> list[Token]:
    """Last, or else first before a quest's name: "Open the gate" is a name."""
    bare = [token for token in words.tokens if token.key is None]
    rest = " ".join(token.text for token in bare[1:])
    places = [*bare[-1:], *(bare[:1] if lookup.with_word(words.state, rest, QUESTS) else ())]
    return [one for one in places if not one.quoted and STATES.exact(one.text)][:1]


def _quest_called(state: State, word: str, kind: str) -> Page | None:
    """An open one comes first, and then one of the verb's own kind."""
    quests = lookup.with_word(state, word, QUESTS)
    quests = [one for one in quests if one.state == OPEN] or quests
    return lookup.the_one(word, [one for one in quests if one.kind == kind] or quests)


def _take_name(words: Words, *, is_closing: bool = False) -> Token:
    """Several words need no quotes, unless they could be a name and something else."""
    bare = [token for token in words.tokens if token.key is None]
    if not bare:
        raise Refusal("world.missing-name", verb=Message(f"world.kind.{words.verb}"))
    name = Token(" ".join(token.text for token in bare), quoted=bare[0].quoted)
    is_known = is_closing or words.state.page_named(name.text)
    is_known = is_known or lookup.whole(words.state, name.text, (words.verb,))
    if bare[1:] and (name.quoted or (not is_known and _runs_on(words, bare, name.text))):
        raise Refusal("world.runs-on", text=name.text, word=quote(name.text))
    words.tokens = [token for token in words.tokens if token.key is not None]
    return name


def _runs_on(words: Words, bare: list[Token], name: str) -> bool:
    """As do "place a bomb", `place Tungour a town` and `quest Mila done yesterday`."""
    state, first = words.state, bare[0].text
    if words.verb in QUESTS and lookup.with_word(state, name, QUESTS):
        return False
    heads = (" ".join(token.text for token in bare[:end]) for end in range(1, len(bare)))
    quests = lookup.with_word(state, first, QUESTS) if words.verb in QUESTS else []
    return (
        (name.islower() and not words.text)
        or any(map(state.page_named, heads))
        or any(words.terms.exact(one.text) or re.match(r"[+-]\d", one.text) for one in bare[1:])
        or any(not fold(quest.name).startswith(fold(first)) for quest in quests)
    )


def _about(words: Words, name: Token, page: Page | None) -> Command:
    if page is None:
        return words.command()._replace(label=name.text)
    return words.command()._replace(pages=(meant(words, name.text, page).id,))


def describe(scribe: Scribe, command: Command) -> None:
    """Creates a place or a faction, or replaces its text. Named alone, a place is visited."""
    if not command.pages:
        _create(scribe, command)
        return
    page = _of_its_kind(scribe, command)
    if command.text:
        scribe.emit(PageDescribed, page=page.id, description=command.text)
    editing.record_options(scribe, command, page)
    if page.kind == PLACE and not (command.text or command.options):
        scribe.emit(PageVisited, page=page.id)
    _require_news(scribe, page)


def pursue(scribe: Scribe, command: Command) -> None:
    """Opens a quest, adds a step to it, or closes it."""
    if not command.pages:
        _create(scribe, command)
        return
    page, reached = _of_its_kind(scribe, command), next(iter(command.terms), None)
    if reached == page.state:
        state = Message(state_key(page.kind, page.state))
        raise Refusal("world.already-so", name=page.name, state=state, word=as_word(page.name))
    if reached == OPEN:
        scribe.emit(QuestReopened, page=page.id, text=command.text)
    elif reached:
        scribe.emit(QuestClosed, page=page.id, state=reached, text=command.text)
    elif command.text:
        scribe.emit(QuestAdvanced, page=page.id, text=command.text)
    editing.record_options(scribe, command, page)
    _require_news(scribe, page)


def _create(scribe: Scribe, command: Command) -> None:
    state = scribe.state
    name = lookup.vet(state, _title(scribe, command))
    alike = [one for one in state.known_pages() if one.kind == command.verb]
    page = editing.create(scribe, name, command.verb, command.text)
    editing.record_options(scribe, command, page)
    for other in [one for one in alike if is_part_of(name, one.name)][:1]:
        words = {"word": as_word(name), "other_word": as_word(other.name)}
        scribe.warn("world.near-name", name=name, other=other.name, **words)


def _title(scribe: Scribe, command: Command) -> str:
    """`promise Orsk : …` is made to Orsk, and must not take his name from him."""
    state, label = scribe.state, command.label
    person = command.verb == PROMISE and (state.named(label) or names.called(state, label))
    if person and not person.hidden:
        return say(scribe.world.language.lang, "world.promise-to", name=label)
    return label


def _of_its_kind(scribe: Scribe, command: Command) -> Page:
    page, kind = page_at(scribe, command.pages[0]), command.verb
    if command.has("aka") or (command.text and kind not in QUESTS):
        conceal_if_masked(scribe, page)
    if page.kind == PLAIN:
        if lookup.owner(scribe.state, page):
            names.vet(scribe.state, page.name)
        scribe.emit(PageClassed, page=page.id, kind=kind)
    elif page.kind != kind and not {page.kind, kind} <= set(QUESTS):
        raise Refusal("world.other-kind", name=page.name, kind=Message(f"world.kind.{page.kind}"))
    return page_at(scribe, page.id)


def _require_news(scribe: Scribe, page: Page) -> None:
    if not scribe.events:
        raise Refusal("world.nothing-new", name=page.name, word=as_word(page.name))


def _verb(name: str, french: str) -> Verb:
    verb = Verb(name, french, "story", describe, read_page, options=OPTIONS, topic="world")
    verb = verb._replace(decide=pursue, read=read_quest, terms=STATES) if name in QUESTS else verb
    return verb._replace(yields=True, takes_any_word=True)


VERBS = (
    _verb(PLACE, "lieu"),
    _verb(FACTION, "faction"),
    _verb(QUEST, "quete"),
    _verb(PROMISE, "promesse"),
)
