"""pc, npc and set."""

from collections.abc import Mapping
from functools import partial
from itertools import count, islice

from journal import dice
from journal.errors import Refusal
from journal.events import GM
from journal.events.characters import (
    CharacterCreated,
    CharacterDescribed,
    CharacterMerged,
    CounterSet,
    Sheet,
    SheetSet,
)
from journal.language.lexicon import Lexicon
from journal.language.line import Token, as_word
from journal.language.numbers import INTEGER
from journal.table import names
from journal.table.command import Command
from journal.table.grammar.options import Number, Options
from journal.table.grammar.verb import Verb
from journal.table.grammar.words import Words
from journal.table.pools import require_sheet
from journal.table.scribe import Scribe
from journal.table.state import PARTY, Character
from journal.table.system import RuleSystem
from journal.table.verbs import copies, particulars, shifts
from journal.table.verbs.belongings import COUNTERS, take_party, warn_of_twin
from journal.table.world.editing import set_page, warn_of_note
from journal.table.world.naming import take_page
from journal.text import fold

MAX_COUNT = 200
_COUNT = Options({"count": ("nombre", Number(1))})
_OF_A_PAGE = {"aka", "in", "out"}
_NEWCOMER = Character("", "", "")


def take_new_name(words: Words) -> str:
    token = words.take(lambda token: token.key is None)
    if token is None:
        raise Refusal("table.missing-name")
    return token.text


def read_new(system: RuleSystem, words: Words) -> Command:
    name = take_new_name(words)
    return _read_values(system, words, _NEWCOMER)._replace(label=name)


def read_set(system: RuleSystem, words: Words) -> Command:
    party = take_party(words)
    keys = {words.options.keys.exact(token.key) for token in words.tokens if token.key}
    if not party and keys <= _OF_A_PAGE and (page := take_page(words)):
        return words.command()._replace(pages=(page.id,))
    holder = party or words.actor()
    shifted = words.take_shifts(partial(_is_rating, system, words, holder))
    typed = [token for token in words.tokens if token.key and INTEGER.fullmatch(token.text)]
    command = _read_values(system, words, holder)._replace(who=(holder.id,), shifts=shifted)
    for token in typed:
        is_own, key = _is_rating(system, words, holder, token), token.key or ""
        key = key if is_own else words.options.keys.find(key) or key
        if key in dict(shifted):
            raise Refusal("language.repeated-key", key=key)
        counter = is_own and _counter_named(system, holder, key)
        was = (
            holder.counters.get(counter) if counter else shifts.number_on_sheet(system, holder, key)
        )
        words.doubts += shifts.doubt_sign(token, holder, was)
    return command


def _is_rating(system: RuleSystem, words: Words, holder: Character, token: Token) -> bool:
    """With a number, `player=2` or `like=3` is a counter or a trait like any other."""
    key, of_sheet = token.key or "", words.share(())
    own = system.sheet_options.on_line([token], words)
    of_sheet.options = own | _COUNT if words.verb == "npc" else own
    is_option = words.options.keys.exact(key) and not INTEGER.fullmatch(token.text)
    if is_option or of_sheet.options.keys.exact(key):
        return False
    return bool(_counter_named(system, holder, key)) or system.is_own_trait(of_sheet, token)


def _read_values(system: RuleSystem, words: Words, holder: Character) -> Command:
    words.tokens = list(map(particulars.as_gender, words.tokens))
    for token in words.tokens:
        is_dice = system.free_counters and token.key and dice.looks_like_notation(token.text)
        if is_dice and holder.id != PARTY and _is_rating(system, words, holder, token):
            raise Refusal("weapons.not-a-number", key=token.key, text=token.text)
    ratings = words.take_ratings(partial(_is_rating, system, words, holder))
    return words.command(keys=() if holder.id == PARTY else None)._replace(ratings=ratings)


def _counter_named(system: RuleSystem, holder: Character, key: str) -> str | None:
    known = (Lexicon.of(holder.counters) | COUNTERS).exact(key)
    return known or (key if system.free_counters or holder.id == PARTY else None)


def _counters_apart(
    system: RuleSystem, command: Command, holder: Character
) -> tuple[dict[str, int], Command]:
    named = [(_counter_named(system, holder, key), key, value) for key, value in command.ratings]
    traits = tuple((key, value) for counter, key, value in named if not counter)
    counters = {counter: value for counter, _, value in named if counter}
    return counters, command._replace(ratings=traits)


def create(system: RuleSystem, scribe: Scribe, command: Command) -> None:
    name, kind, how_many = command.label, command.verb, command.number("count")
    if how_many and how_many > MAX_COUNT:
        raise Refusal("table.count-too-large", limit=MAX_COUNT)
    counters, command = _counters_apart(system, command, _NEWCOMER)
    new = Character("", name, kind, command.text, counters=counters, edition=system.edition)
    values = system.sheet_values(scribe, command, new)
    family = fold(name) if how_many or fold(name) in scribe.state.families else None
    if template := copies.template_of(scribe, command):
        values = copies.copied(template, values)
        new = new._replace(counters={**template.counters, **counters}, edition=template.edition)
    if family is None or kind == "pc":
        particulars.record(scribe, command, _introduce(scribe, new, values, None))
        return
    values = values if template else {**scribe.state.families.get(family, {}), **values}
    free = (f"{name}{rank}" for rank in count(1) if not scribe.state.named(f"{name}{rank}"))
    for member in list(islice(free, how_many or 1)):
        id = _introduce(scribe, new._replace(name=member), values, family)
        particulars.record(scribe, command, id)


def _introduce(scribe: Scribe, new: Character, values: Sheet, family: str | None) -> str:
    speaker = scribe.state.named(new.name)
    if speaker and speaker.kind != "speaker":
        speaker = None
    name = names.vet(scribe.state, new.name, speaker.id if speaker else None)
    ids = (f"c{scribe.entry}.{rank}" if rank else f"c{scribe.entry}" for rank in count())
    new = new._replace(id=next(id for id in ids if id not in scribe.state.characters))
    scribe.emit(CharacterCreated, who=new.id, name=name, kind=new.kind, description=new.description)
    warn_of_note(scribe, name)
    _write_sheet(scribe, new, values, family=family)
    _set_counters(scribe, new, new.counters, "")
    if speaker:
        scribe.emit(CharacterMerged, who=speaker.id, into=new.id, was=speaker.name)
    return new.id


def set_values(system: RuleSystem, scribe: Scribe, command: Command) -> None:
    if command.pages:
        set_page(scribe, command)
        return
    character, text = scribe.actor(command), command.text
    counters, command = _counters_apart(system, command, character)
    particulars.record(scribe, command, character.id)
    has_particulars = any(map(command.has, particulars.KEYS))
    command = command.without(*particulars.KEYS)
    if not (counters or command.options or command.ratings or command.shifts):
        if text or not has_particulars:
            _describe(scribe, character, text)
        return
    _set_counters(scribe, character, counters, "" if command.options or command.ratings else text)
    command = _shift_counters(system, scribe, command, character)
    if command.options or command.ratings or command.shifts:
        _change_sheet(system, scribe, command, require_sheet(character))


def _describe(scribe: Scribe, character: Character, text: str) -> None:
    if not text or character.id == PARTY:
        raise Refusal("table.nothing-to-set", word=as_word(character.name or character.id))
    audience = GM if character.alias else ""
    scribe.emit(CharacterDescribed, audience=audience, who=character.id, description=text)


def _shift_counters(
    system: RuleSystem, scribe: Scribe, command: Command, character: Character
) -> Command:
    """Gives the command with the shifts that are left."""
    others = []
    for key, by in command.shifts:
        if not system.sheet_options.owns(key) and (
            counter := _counter_named(system, character, key)
        ):
            shifts.shift_counter(scribe, character, counter, by, command.text)
        elif character.id == PARTY:
            raise Refusal("table.party-has-no-sheet")
        else:
            others.append((key, by))
    return command._replace(shifts=tuple(others))


def _change_sheet(
    system: RuleSystem, scribe: Scribe, command: Command, character: Character
) -> None:
    """Losses come before a new maximum and gains after it, so that it clips neither."""
    typed, text = command, command.text
    command = shifts.with_traits_shifted(system, scribe, command, character)
    for pool, by in command.shifts:
        if by < 0:
            shifts.shift_pool(scribe, character, pool, by, text)
    if command.options or command.ratings:
        values = system.sheet_values(scribe, command, character)
        moved = shifts.nominal(system, typed, values)
        _write_sheet(scribe, character, values, text=scribe.unsaid(text), moved=moved)
    for pool, by in command.shifts:
        if by >= 0:
            shifts.shift_pool(scribe, character, pool, by, text)


def _write_sheet(
    scribe: Scribe,
    character: Character,
    values: Sheet,
    family: str | None = None,
    text: str = "",
    moved: Mapping[str, int] | None = None,
) -> None:
    scribe.emit(
        SheetSet,
        audience=character.sheet_audience,
        who=character.id,
        values={key: value for key, value in values.items() if key not in (moved or ())},
        shifts=moved or None,
        edition=character.edition if character.sheet is None else None,
        family=family,
        text=text,
    )
    for pool, value in scribe.character(character.id).pools.items():
        if values.get(pool, value) != value:
            what, word = scribe.system.word(pool), as_word(character.name)
            raise Refusal("table.beyond-pool", what=what, limit=value, word=word, key=pool)


def _set_counters(
    scribe: Scribe, character: Character, counters: Mapping[str, int], text: str
) -> None:
    """An NPC's are the GM's, like the rest of the sheet."""
    audience, who = character.sheet_audience, character.id
    for name, value in counters.items():
        warn_of_twin(scribe, character.counters, name)
        scribe.emit(CounterSet, audience=audience, who=who, counter=name, value=value, text=text)


def verbs(system: RuleSystem) -> list[Verb]:
    sheet = system.sheet_options | particulars.options(system)
    crowd = sheet | _COUNT | copies.OPTIONS
    new = partial(create, system), partial(read_new, system)
    change = partial(set_values, system), partial(read_set, system)
    return [
        Verb("pc", "pj", "characters", *new, options=sheet),
        Verb("npc", "pnj", "characters", *new, options=crowd),
        Verb("set", "fixe", "characters", *change, options=sheet, may=particulars.may_set),
    ]
