"""Any other game: dice notation, hit points and free counters. It judges nothing."""

from collections.abc import Mapping
from typing import Any

from journal import dice
from journal.errors import Refusal
from journal.language.lexicon import Lexicon
from journal.language.line import Token
from journal.rules.generic import blows
from journal.table import pools, turns
from journal.table.rolls import ROLL_KEYS, roll_notation, value_of
from journal.table.scribe import Scribe
from journal.table.state import FIT, Character
from journal.table.system import Pool, RuleSystem, Verb
from journal.table.words import Words

HP = "hp"
_HP_WORDS = "pv vitalite vitality"


def roll(scribe: Scribe, words: Words) -> None:
    who = words.maybe_character()
    _add_counters(words, who)
    roll_notation(scribe, words, who, words.notation())


def attack(scribe: Scribe, words: Words) -> None:
    attacker, targets = words.actor_and_targets(_counters_of(scribe))
    _add_counters(words, attacker)
    turns.take_action(scribe, attacker)
    roll_notation(scribe, words, attacker, words.notation(), "attack", targets)


def change_hit_points(scribe: Scribe, words: Words, reason: str) -> None:
    character = pools.require_sheet(words.actor())
    if reason == "damage":
        blows.follow_secret_attack(scribe, character)
    if notation := words.notation():
        rolled = roll_notation(scribe, words, None, notation, reason, [character])
        amount, text = max(0, value_of(rolled)), ""
    elif (typed := words.number()) is not None:
        amount, text = typed, words.text
    else:
        words.finish()
        raise Refusal("table.missing-amount")
    if reason == "heal":
        pools.gain(scribe, character, HP, amount, reason, text)
    else:
        loss = {"pool": HP, "by": -amount, "harm": amount}
        scribe.emit("pool.changed", None, who=character.id, **loss, reason=reason, text=text)


def _counters_of(scribe: Scribe) -> Lexicon:
    return Lexicon.of(name for one in scribe.state.cast() for name in one.counters)


def _add_counters(words: Words, character: Character | None) -> None:
    """`roll Bob 1d20 force` adds Bob's counter of that name."""
    counters = character.counters if character else {}
    for name in words.terms(Lexicon.of(counters)):
        words.tokens.append(Token(f"{counters[name]:+}"))


def _hit_point_verb(name: str, french: str, short: str = "") -> Verb:
    def decide(scribe: Scribe, words: Words) -> None:
        change_hit_points(scribe, words, name)

    return Verb(name, french, "pools", decide, keys=ROLL_KEYS, topic="generic", short=short)


class Generic(RuleSystem):
    name = "generic"
    verbs = (
        Verb("roll", "jet", "dice", roll, keys=ROLL_KEYS, topic="generic", short="r j"),
        Verb("attack", "attaque", "combat", attack, keys=ROLL_KEYS, topic="generic", short="a"),
        _hit_point_verb("damage", "degats", "d"),
        _hit_point_verb("wound", "blessure"),
        _hit_point_verb("heal", "soin"),
    )
    pool_words = Lexicon({HP: _HP_WORDS})
    sheet_keys = Lexicon({HP: _HP_WORDS, "hp.max": "pv.max vitalite.max vitality.max"})
    free_counters = True
    evolvers = blows.EVOLVERS

    def read_sheet(self, scribe: Scribe, words: Words, character: Character) -> dict[str, Any]:
        current, maximum = words.number_option(HP), words.number_option("hp.max", 1)
        if maximum is None and "hp.max" not in (character.sheet or {}) and (current or 0) > 0:
            maximum = current
        given = {HP: current, "hp.max": maximum}
        return {key: value for key, value in given.items() if value is not None}

    def pools(self, character: Character) -> Mapping[str, Pool]:
        """With no maximum, hit points count the damage taken, down from 0."""
        return {HP: Pool(None, character.score("hp.max"))}

    def condition(self, character: Character) -> str:
        return "out" if character.score("hp.max") and character.pools[HP] <= 0 else FIT

    def roll_initiative(self, scribe: Scribe, words: Words, character: Character) -> int:
        notation = words.notation() or dice.parse("1d20")
        return value_of(roll_notation(scribe, words, character, notation, "initiative"))


SYSTEM = Generic()
