"""spend and gain: a pool's points, items and free counters, for a character or the party."""

from collections.abc import Mapping

from journal.errors import Refusal
from journal.language.lexicon import NOTHING, Lexicon
from journal.messages import Message
from journal.table import pools
from journal.table.names import PARTY_WORDS
from journal.table.scribe import Scribe
from journal.table.state import PARTY, Character
from journal.table.system import RuleSystem, Verb
from journal.table.words import Words, integer
from journal.text import fold

COUNTERS = Lexicon({"experience": "experience xp px"})
KEYS = Lexicon({"item": "objet", "counter": "compteur"})


def holder(words: Words, terms: Lexicon = NOTHING) -> Character:
    if words.tokens and PARTY_WORDS.exact(str(words.tokens[0])):
        del words.tokens[0]
        return words.party()
    return words.actor(terms)


def transfer(scribe: Scribe, words: Words, sign: int) -> None:
    pool_words = scribe.system.pool_words
    character = holder(words, pool_words | COUNTERS)
    item, counter = words.option("item"), words.option("counter")
    owned = Lexicon.of(character.counters)
    named = words.terms(owned | COUNTERS | pool_words)
    amount = words.number(1) or 1
    words.finish()
    if len(named) + bool(item) + bool(counter) != 1:
        raise Refusal("table.missing-what", pools=list(pool_words.spellings()) or ["xp"])
    if named and named[0] in pool_words:
        move = pools.gain if sign > 0 else pools.spend
        move(scribe, character, named[0], amount, "gain" if sign > 0 else "spend", words.text)
        return
    kind, held = ("item", character.items) if item else ("counter", character.counters)
    name = _as_known(item or counter or named[0], held)
    if sign < 0 and held.get(name, 0) < amount:
        who = Message("table.word.party") if character.id == PARTY else character.name
        what = name if item else scribe.system.word(name)
        scribe.breach("table.not-enough", name=who, what=what, left=held.get(name, 0))
    scribe.emit(
        f"{kind}.changed", who=character.id, **{kind: name}, by=sign * amount, text=words.text
    )


def set_counters(
    scribe: Scribe, character: Character, counters: Mapping[str, int], text: str
) -> None:
    """An NPC's are the GM's, like the rest of the sheet."""
    audience = character.sheet_audience
    for name, value in counters.items():
        scribe.emit("counter.set", audience, who=character.id, counter=name, value=value, text=text)


def read_counters(scribe: Scribe, words: Words, character: Character) -> dict[str, int]:
    """Takes each `key=number` that names a counter."""
    known = Lexicon.of(character.counters) | COUNTERS
    free = scribe.system.free_counters or character.id == PARTY
    counters = {}
    for token in list(words.tokens):
        if token.key and not words.keys.exact(token.key) and (free or known.exact(token.key)):
            words.tokens.remove(token)
            counters[known.exact(token.key) or token.key] = integer(token.text)
    return counters


def _as_known(name: str, held: Mapping[str, int]) -> str:
    """`Crédits` and `credits` are one counter, spelled as it first was."""
    same = (known for known in held if fold(known) == fold(name))
    return next(same, COUNTERS.exact(name) or name)


def verbs(system: RuleSystem) -> list[Verb]:
    terms = system.pool_words | COUNTERS | PARTY_WORDS
    return [
        Verb("spend", "depense", "pools", lambda s, w: transfer(s, w, -1), terms, KEYS),
        Verb("gain", "gain", "pools", lambda s, w: transfer(s, w, 1), terms, KEYS, short="gagne"),
    ]
