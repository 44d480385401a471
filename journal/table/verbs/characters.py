"""rename, merge, retire, return."""

from journal.errors import Refusal
from journal.events import GM
from journal.events.characters import (
    CharacterMerged,
    CharacterRenamed,
    CharacterRetired,
    CharacterReturned,
)
from journal.language.line import as_word
from journal.table import names
from journal.table.command import Command
from journal.table.grammar.verb import Verb
from journal.table.grammar.words import Words
from journal.table.scribe import Scribe
from journal.table.secrecy.introductions import public_name
from journal.table.state import Page
from journal.table.verbs.combat import withdraw
from journal.table.verbs.sheets import take_new_name
from journal.table.world.editing import merge_page, rename_page
from journal.table.world.naming import take_page


def read_rename(words: Words) -> Command:
    if page := take_page(words):
        name = take_new_name(words)
        return words.command()._replace(pages=(page.id,), label=name)
    character, name = words.character(), take_new_name(words)
    return words.command([character])._replace(label=name)


def rename(scribe: Scribe, command: Command) -> None:
    if command.pages:
        rename_page(scribe, command)
        return
    character = scribe.actor(command)
    name = names.vet(scribe.state, command.label, character.id)
    was = None if character.id in scribe.state.concealed else public_name(scribe, character)
    audience = "" if was else GM
    scribe.emit(
        CharacterRenamed, audience=audience, who=character.id, name=name, was=was or character.name
    )


def merge(scribe: Scribe, command: Command) -> None:
    if command.pages:
        merge_page(scribe, command)
        return
    gone, kept = scribe.cast(command)
    if gone.id == kept.id:
        raise Refusal("table.same-character", name=kept.name)
    if kept.sheet is None and gone.sheet is not None:
        gone, kept = kept, gone
    if kept.hidden and not gone.hidden:
        raise Refusal("table.merge-into-hidden", name=kept.name, word=as_word(kept.name))
    was = public_name(scribe, gone)
    if was is None and scribe.veil is None:
        scribe.conceal()
    withdraw(scribe, gone)
    scribe.emit(CharacterMerged, who=gone.id, into=kept.id, was=was or gone.name)


def retire(scribe: Scribe, command: Command) -> None:
    character = scribe.actor(command)
    if character.retired:
        raise Refusal("table.retired", name=character.name, word=as_word(character.name))
    withdraw(scribe, character)
    scribe.emit(CharacterRetired, who=character.id, text=command.text)


def bring_back(scribe: Scribe, command: Command) -> None:
    character = scribe.actor(command)
    if not character.retired:
        raise Refusal("table.not-retired", name=character.name)
    scribe.emit(CharacterReturned, who=character.id, text=command.text)


def _two(words: Words) -> Command:
    """A page goes into a character, whichever is named first."""
    both = [take_page(words) or words.character() for _ in range(2)]
    command = words.command(one for one in both if not isinstance(one, Page))
    return command._replace(pages=tuple(one.id for one in both if isinstance(one, Page)))


def _several(words: Words) -> Command:
    return words.command([words.character(), *words.characters()])


VERBS = (
    Verb("rename", "renomme", "characters", rename, read_rename),
    Verb("merge", "fusionne", "characters", merge, _two, whole=True),
    Verb("retire", "retire", "characters", retire, _several, in_turn=True, whole=True),
    Verb("return", "retour", "characters", bring_back, _several, in_turn=True),
)
