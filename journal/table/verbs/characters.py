"""pc, npc, set, rename, merge, retire, return."""

from collections.abc import Mapping
from itertools import count, islice
from typing import Any

from journal.errors import Refusal
from journal.events import GM
from journal.language.lexicon import Lexicon
from journal.language.line import as_word
from journal.table import names
from journal.table.pools import require_sheet
from journal.table.scribe import Scribe
from journal.table.state import Character
from journal.table.system import RuleSystem, Verb
from journal.table.verbs.belongings import holder, read_counters, set_counters
from journal.table.verbs.combat import withdraw
from journal.table.words import Words
from journal.text import fold

MAX_COUNT = 200


def create(scribe: Scribe, words: Words, kind: str) -> None:
    name = _new_name(words)
    how_many = words.number_option("count", 1) if kind == "npc" else None
    if how_many and how_many > MAX_COUNT:
        raise Refusal("table.count-too-large", limit=MAX_COUNT)
    new = Character(f"c{scribe.entry}", name, kind, words.text)
    new = new._replace(counters=read_counters(scribe, words, new))
    values = scribe.system.read_sheet(scribe, words, new)
    family = fold(name) if how_many or fold(name) in scribe.state.families else None
    if family is None or kind == "pc":
        _introduce(scribe, new, values, None)
        return
    values = {**scribe.state.families.get(family, {}), **values}
    free = (f"{name}{rank}" for rank in count(1) if not scribe.state.named(f"{name}{rank}"))
    for index, member in enumerate(list(islice(free, how_many or 1))):
        id = f"{new.id}.{index}" if index else new.id
        _introduce(scribe, new._replace(id=id, name=member), values, family)


def _introduce(
    scribe: Scribe, new: Character, values: Mapping[str, Any], family: str | None
) -> None:
    speaker = scribe.state.named(new.name)
    if speaker and speaker.kind != "speaker":
        speaker = None
    name = names.vet(scribe.state, new.name, speaker.id if speaker else None)
    scribe.emit(
        "character.created", who=new.id, name=name, kind=new.kind, description=new.description
    )
    _write_sheet(scribe, new, values, family=family)
    set_counters(scribe, new, new.counters, "")
    if speaker:
        scribe.emit("character.merged", who=speaker.id, into=new.id, was=speaker.name)


def set_values(scribe: Scribe, words: Words) -> None:
    character = holder(words)
    counters = read_counters(scribe, words, character)
    set_counters(scribe, character, counters, "" if words.tokens else words.text)
    if not words.tokens and not counters:
        if not words.text or character.kind == "party":
            raise Refusal("table.nothing-to-set", word=as_word(character.name or character.id))
        audience = GM if character.alias else None
        scribe.emit("character.described", audience, who=character.id, description=words.text)
    elif words.tokens and character.kind != "party":
        values = scribe.system.read_sheet(scribe, words, require_sheet(character))
        _write_sheet(scribe, character, values, text=words.text)


def _write_sheet(
    scribe: Scribe, character: Character, values: Mapping[str, Any], **keys: str | None
) -> None:
    scribe.emit("sheet.set", character.sheet_audience, who=character.id, values=values, **keys)
    for pool, value in scribe.character(character.id).pools.items():
        if values.get(pool, value) != value:
            what, word = scribe.system.word(pool), as_word(character.name)
            raise Refusal("table.beyond-pool", what=what, limit=value, word=word, key=pool)


def rename(scribe: Scribe, words: Words) -> None:
    character = words.character()
    name = names.vet(scribe.state, _new_name(words), character.id)
    audience = GM if character.id in scribe.state.concealed else None
    scribe.emit("character.renamed", audience, who=character.id, name=name, was=character.name)


def merge(scribe: Scribe, words: Words) -> None:
    gone, kept = words.character(), words.character()
    if gone.id == kept.id:
        raise Refusal("table.same-character", name=kept.name)
    if kept.sheet is None and gone.sheet is not None:
        gone, kept = kept, gone
    if kept.hidden and not gone.hidden:
        raise Refusal("table.merge-into-hidden", name=kept.name, word=as_word(kept.name))
    withdraw(scribe, gone)
    scribe.emit("character.merged", who=gone.id, into=kept.id, was=gone.alias or gone.name)


def retire(scribe: Scribe, words: Words) -> None:
    for character in _several(words):
        if scribe.character(character.id).retired:
            raise Refusal("table.retired", name=character.name, word=as_word(character.name))
        withdraw(scribe, character)
        scribe.emit("character.retired", who=character.id, text=words.text)


def bring_back(scribe: Scribe, words: Words) -> None:
    for character in _several(words):
        if not scribe.character(character.id).retired:
            raise Refusal("table.not-retired", name=character.name)
        scribe.emit("character.returned", who=character.id, text=words.text)


def _several(words: Words) -> list[Character]:
    return [words.character(), *words.characters()]


def _new_name(words: Words) -> str:
    token = words.take(lambda token: token.key is None)
    if token is None:
        raise Refusal("table.missing-name")
    return token.text


def verbs(system: RuleSystem) -> list[Verb]:
    sheet = system.sheet_keys
    crowd = sheet | Lexicon({"count": "nombre"})
    return [
        Verb("pc", "pj", "characters", lambda s, w: create(s, w, "pc"), keys=sheet),
        Verb("npc", "pnj", "characters", lambda s, w: create(s, w, "npc"), keys=crowd),
        Verb("set", "fixe", "characters", set_values, keys=sheet),
        Verb("rename", "renomme", "characters", rename),
        Verb("merge", "fusionne", "characters", merge),
        Verb("retire", "retire", "characters", retire),
        Verb("return", "retour", "characters", bring_back),
    ]
