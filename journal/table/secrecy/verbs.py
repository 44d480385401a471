"""reveal and hide."""

from journal.errors import Refusal
from journal.events import GM, PLAYERS, Event, each, is_a
from journal.events.characters import (
    CharacterConcealed,
    CharacterCreated,
    CharacterRenamed,
    CharacterRevealed,
)
from journal.events.record import EntryRevealed, LineRemarked
from journal.events.world import PageCreated
from journal.language.line import as_word
from journal.table import names
from journal.table.command import Command
from journal.table.corrections.story import own_events
from journal.table.corrections.targets import require_standing, target_entry
from journal.table.grammar.options import TEXT, Names, Options
from journal.table.grammar.verb import Verb, an_entry
from journal.table.grammar.words import Words
from journal.table.history import Entry
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.hiding import withhold
from journal.table.secrecy.introductions import (
    introduce,
    is_description_kept_back,
    known_to_players,
    public_name,
)
from journal.table.secrecy.labels import without_secret_targets
from journal.table.secrecy.pictures import (
    bring_out_pictures,
    require_known_subject,
    withhold_pictures_of_the_unknown,
)
from journal.table.secrecy.preparation import PREP
from journal.table.secrecy.secret_names import secret_names_in
from journal.table.secrecy.veils import cannot_be_hidden, is_for_gm_alone, is_public, is_veiled
from journal.table.state import Character, State
from journal.table.world.revealing import (
    refuse_secret_targets,
    refuse_true_name,
    reveal_note_on,
    reveal_page,
    take_page_to_reveal,
)


def read_reveal(words: Words) -> Command:
    if (entry := words.take_entry()) is not None:
        command = words.command(keys=["to"])._replace(entry=entry)
    elif page := take_page_to_reveal(words):
        command = words.command(keys=["as"])._replace(pages=(page.id,))
    elif token := words.take(lambda token: token.key is None):
        command = words.command([words.resolve(token.text)], keys=["as"])
    else:
        raise Refusal("table.missing-entry")
    words.tells_secret = False  # here, a secret name is given in order to end the secret
    return command


def reveal(scribe: Scribe, command: Command) -> None:
    if scribe.veil:
        raise Refusal("table.secret-reveal")
    if command.pages:
        reveal_page(scribe, command)
    elif command.who:
        _reveal_character(scribe, command, scribe.actor(command))
    else:
        _reveal_entry(scribe, command, target_entry(scribe.world.past, scribe.state, command.entry))


def _reveal_entry(scribe: Scribe, command: Command, entry: Entry) -> None:
    players = Audience(PLAYERS, scribe.state)
    shown = [event for event in entry.events if is_public(event) or is_veiled(event)]
    told = command.words("to")
    for event in shown:
        _refuse_introduction(scribe.state, event, is_for_all=not told)
    require_known_subject(scribe, entry.standing, told or [PLAYERS])
    if entry.taken_back:
        require_standing(entry)
    for created in () if told else each(PageCreated, shown):
        refuse_true_name(scribe, created)
    if not told:
        refuse_secret_targets(scribe, entry.standing)
    if not shown:
        raise Refusal("table.never-revealed", entry=entry.number)
    if all(map(players.sees, shown)):
        raise Refusal("table.not-secret", entry=entry.number)
    if told and entry.number in scribe.state.hidden:
        raise Refusal("table.hidden-from-all", entry=entry.number)
    if told:
        scribe.conceal(told)
    scribe.emit(EntryRevealed, target=entry.number, told=told or (), text=command.text)
    if not told:
        for created in each(PageCreated, shown):
            bring_out_pictures(scribe, created["page"])
        for name in secret_names_in(shown, scribe):
            scribe.warn("table.secret-name", name=name, entry=entry.number)


def _refuse_introduction(state: State, event: Event, *, is_for_all: bool) -> None:
    """A character or a true name comes out by `reveal NAME`, which says under what name."""
    if not (
        is_a(event, CharacterCreated)
        or is_a(event, CharacterRenamed)
        or is_a(event, CharacterRevealed)
    ):
        return
    is_secret = is_veiled(event)
    is_creation = is_secret and event["type"] == "character.created"
    is_withheld = (is_secret and is_for_all) or event["entry"] in state.hidden
    if is_creation or (is_withheld and event["who"] in state.concealed):
        character = state.find(event["who"])
        word = as_word(character.name if character else event["name"])
        raise Refusal("table.reveal-by-name", entry=event["entry"], word=word)


def _reveal_character(scribe: Scribe, command: Command, character: Character) -> None:
    state, was = scribe.state, public_name(scribe, character)
    if character.id not in state.concealed and was == character.name:
        _reveal_what_waited(scribe, command, character)
        return
    alias, description = command.word("as"), command.text
    if alias and character.id not in state.concealed:  # only a `hide` kept the name from players
        scribe.emit(CharacterConcealed, audience=GM, who=character.id, alias=was)
    # Under an alias, the GM's own description may well give the true name away.
    if not (alias or description):
        description = _waiting_description(scribe, character)
    name = names.vet(state, alias, character.id) if alias else character.name
    introduce(scribe, character, name, description, was)
    if not alias:
        bring_out_pictures(scribe, character.id)
    if not (alias or command.text):
        reveal_note_on(scribe, character)


def _waiting_description(scribe: Scribe, character: Character) -> str:
    past, last = scribe.world.past, scribe.entry - 1
    if not character.description or is_description_kept_back(past, scribe.state, character, last):
        return ""
    return without_secret_targets(character.description, scribe)


def _reveal_what_waited(scribe: Scribe, command: Command, character: Character) -> None:
    """A prepared character comes on under their name alone."""
    known = known_to_players(scribe).characters[character.id]
    if not command.has("as"):
        if unread := not known.description and _waiting_description(scribe, character):
            introduce(scribe, character, character.name, command.text or unread)
        bring_out_pictures(scribe, character.id)
        if not (unread and command.text):  # words of the GM's stand in for all that waited
            reveal_note_on(scribe, character, command.text)
    if not scribe.events:
        raise Refusal("table.not-hidden", name=character.name)


def hide(scribe: Scribe, command: Command) -> None:
    entry = target_entry(scribe.world.past, scribe.state, command.entry)
    own = own_events(entry.events)
    if cannot_be_hidden(entry.events):
        raise Refusal("table.always-public")
    is_import = any(event["type"] == "import.finished" for event in own)
    if entry.number in scribe.state.hidden or (all(map(is_for_gm_alone, own)) and not is_import):
        raise Refusal("table.already-hidden", entry=entry.number)
    withhold(scribe, entry)
    withhold_pictures_of_the_unknown(scribe)
    for event in each(EntryRevealed, own):
        if event["target"] in scribe.state.revealed:
            scribe.warn("table.still-revealed", entry=event["target"])
    if command.text:
        scribe.emit(LineRemarked, audience=GM, text=command.text)


_OPTIONS = Options({"as": ("comme", TEXT), "to": ("pour", Names())})
VERBS = (
    Verb("reveal", "revele", "secrets", reveal, read_reveal, options=_OPTIONS, whole=True),
    Verb("hide", "cache", "secrets", hide, an_entry, whole=True),
    PREP,
)
