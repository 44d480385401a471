"""effect, power, tox and time."""

import re

from journal.errors import Refusal
from journal.language.lexicon import Lexicon, plain
from journal.language.line import Token, as_word
from journal.rules.mahamoth import effects, sheet
from journal.rules.mahamoth import vocabulary as v
from journal.rules.mahamoth.memory import Note
from journal.rules.mahamoth.rulebook import cite
from journal.table.pools import require_sheet
from journal.table.scribe import Scribe
from journal.table.state import Character
from journal.table.words import Words
from journal.text import fold

SCENE = Lexicon({"scene": ""})
EFFECT_TERMS = SCENE | Lexicon({"end": "fin"})
KEYS = Lexicon(
    {"rounds": "rounds tours", "minutes": "", "hours": "heures"}
    | {"on": "sur", "defense": "defense defence", "actions": ""}
)
METRES_PER_AGILITY = 3
_OWN_EFFECTS = v.GAMBITS | v.FLAWS | v.TOX | Lexicon({"drunk": "ivresse", "forfeit": ""})
_DOSES = Lexicon({"doses": "doses dose"})
_SPAN = re.compile(
    r"\+?(?:(\d{1,5})(?:d|days?|j|jours?))?(?:(\d{1,5})(?:h|hours?|heures?))?"
    r"(?:(\d{1,6})(?:m|mn|min|minutes?)?)?"
)


def effect(scribe: Scribe, words: Words) -> None:
    character = require_sheet(words.character())
    name = _name(words, _OWN_EFFECTS)
    text = words.text
    if name is None:
        name, text = text, ""
    if not name:
        raise Refusal("mahamoth.missing-effect", word=as_word(character.name))
    if not words.take(lambda token: EFFECT_TERMS.exact(str(token)) == "end"):
        effects.begin(scribe, character, name, text=text, **_read_effect(words))
        return
    running = effects.effects_on(scribe.state, character)
    named = [one for one in running if plain(one["name"]) == plain(name)]
    if not named:
        raise Refusal("mahamoth.no-such-effect", name=character.name, what=v.word(name))
    for one in named:
        effects.end(scribe, one)


def _name(words: Words, known: Lexicon) -> str | None:
    token = words.take(
        lambda one: one.key is None and one.text[:1].isalpha() and not EFFECT_TERMS.exact(str(one))
    )
    return (known.exact(token.text) or token.text) if token else None


def _read_effect(words: Words) -> Note:
    hours, minutes = words.number_option("hours", 1, 9999), words.number_option("minutes", 1, 99999)
    span = words.take(_is_span)
    read = {
        "modifier": sum(words.modifiers()),
        "on": words.choice("on", v.TRAITS),
        "defense": words.number_option("defense", -99, 99),
        "actions": words.number_option("actions", 1, 9),
        "rounds": words.number_option("rounds", 1, 9999),
        "minutes": 60 * (hours or 0) + (minutes or 0) + (_minutes(span.text) if span else 0),
        "until": next(iter(words.terms(SCENE)), None),
    }
    return {key: value for key, value in read.items() if value}


def _is_span(token: Token) -> bool:
    """`2h` is one; a bare `+2` is a modifier here, though `time` takes it for minutes."""
    word = str(token)
    return not word.lstrip("+").isdecimal() and _minutes(word) > 0


def power(scribe: Scribe, words: Words) -> None:
    character = require_sheet(words.character())
    owned = sheet.look_up(character, "powers", [])
    name = _name(words, Lexicon.of(owned))
    if name is None:
        raise Refusal("mahamoth.missing-power", word=as_word(character.name))
    if name not in owned:
        scribe.warn("mahamoth.not-on-sheet", name=character.name, what=name)
    scribe.emit("power.used", who=character.id, power=name, text=words.text)
    if given := _read_effect(words):
        effects.begin(scribe, character, name, **given)


def tox(scribe: Scribe, words: Words) -> None:
    """The initiation is the highest that the character has, unless the line gives a lower one."""
    character = require_sheet(words.character())
    owned, private = sheet.look_up(character, "tox", {}), character.kind == "npc"
    name = _name(words, Lexicon.of(owned) | v.TOX)
    if name is None and len(owned) != 1:
        raise Refusal("mahamoth.missing-tox", word=as_word(character.name))
    name = name or next(iter(owned))
    initiation = words.number(1, 3 if name in v.TOX else 9) or owned.get(name, 1)
    if initiation > owned.get(name, 0):
        values = {"name": character.name, "word": as_word(character.name), "tox": v.word(name)}
        scribe.breach("mahamoth.not-initiated", **values, level=initiation, rule=cite("pseudopods"))
    _take_dose(scribe, character, name)
    shown = None if private else initiation
    scribe.emit("power.used", who=character.id, power=name, initiation=shown, text=words.text)
    granted = _pseudopods(character, initiation) if name in v.TOX else {}
    given = _read_effect(words)
    if {"rounds", "minutes", "until"} & given.keys():
        granted.pop("minutes", None)
    if granted.get("minutes", 1) <= 0:
        scribe.warn("mahamoth.no-duration", name=character.name)
    elif granted or given:
        for earlier in effects.effects_on(scribe.state, character, name=name, level=initiation):
            effects.end(scribe, earlier)
        effects.begin(scribe, character, name, private, level=initiation, **granted | given)


def _pseudopods(character: Character, initiation: int) -> Note:
    """The book gives the third initiation no duration, and nothing to count."""
    vigor, metres = character.score("vigor"), METRES_PER_AGILITY * character.score("agility")
    granted: dict[int, Note] = {
        1: {"metres": max(0, metres), "minutes": vigor},
        2: {"actions": 1, "minutes": 60 * vigor},
    }
    return granted.get(initiation, {})


def _take_dose(scribe: Scribe, character: Character, name: str) -> None:
    """From the counter named after the tox, or else `doses`. With neither, nobody is counting."""
    own = (one for one in character.counters if plain(v.TOX.exact(one) or one) == plain(name))
    counter = next(own, None) or next(filter(_DOSES.exact, character.counters), None)
    if counter is None:
        return
    if character.counters[counter] < 1:
        word, what = as_word(character.name), as_word(counter)
        scribe.breach("mahamoth.no-dose-left", name=character.name, word=word, counter=what)
    scribe.emit(
        "counter.changed", character.sheet_audience, who=character.id, counter=counter, by=-1
    )


def time(scribe: Scribe, words: Words) -> None:
    if not (elapsed := _minutes("".join(map(str, words.tokens)))):
        raise Refusal("mahamoth.bad-time")
    words.tokens.clear()
    scribe.emit("time.passed", minutes=elapsed, text=words.text)


def _minutes(text: str) -> int:
    """0 for what is no span of time."""
    span = _SPAN.fullmatch(fold(text))
    days, hours, minutes = (int(part or 0) for part in span.groups()) if span else (0, 0, 0)
    return (24 * days + hours) * 60 + minutes
