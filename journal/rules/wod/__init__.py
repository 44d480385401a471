"""Le Monde des Ténèbres: La Lune Rousse's house rules for the classic World of Darkness."""

from collections.abc import Iterable, Mapping
from typing import Any

from journal.events import Roll
from journal.messages import Text
from journal.rules.wod import (
    actions,
    explanation,
    health,
    initiative,
    manoeuvres,
    narration,
    reserves,
    rounds,
    rulebook,
    sheet,
    verdict,
    wording,
)
from journal.rules.wod.events import EVENTS, EVOLVERS
from journal.rules.wod.odds import chances
from journal.rules.wod.verbs import VERBS
from journal.rules.wod.vocabulary import ABILITIES, ATTRIBUTES, KINDS, RESERVES, TRAITS, WOUNDS
from journal.table.scribe import Scribe
from journal.table.state import Character, State
from journal.table.system import Gauge, Pool, RuleSystem
from journal.table.words import Words

_REACTIONS = {"initiative.set": initiative.after_initiative}


class WorldOfDarkness(RuleSystem):
    name = rulebook.NAME
    verbs = VERBS
    rules = rulebook.RULES
    settings = rulebook.SETTINGS
    pool_words = RESERVES
    sheet_keys = sheet.KEYS
    phrases = TRAITS | KINDS
    term_families = (ATTRIBUTES, ABILITIES, WOUNDS, manoeuvres.WORDS)
    initiative_terms = initiative.TERMS
    initiative_keys = initiative.KEYS
    rolls_initiative_each_round = True
    events = EVENTS
    evolvers = EVOLVERS
    reactions = _REACTIONS
    narrators = narration.NARRATORS

    check_spend = staticmethod(reserves.check_spend)

    def word(self, key: str) -> Text:
        return wording.word(key)

    def read_sheet(self, scribe: Scribe, words: Words, character: Character) -> dict[str, Any]:
        return sheet.read_sheet(scribe, words, character)

    def pools(self, character: Character) -> Mapping[str, Pool]:
        return sheet.pools(character)

    def condition(self, character: Character) -> str:
        return health.condition(character)

    def describe(self, state: State, character: Character) -> dict[str, Any]:
        points = {name: value for name, value in character.pools.items() if name in RESERVES}
        return points | {"wounds": health.wounds(character), "penalty": health.penalty(character)}

    def gauges(self, character: Character) -> list[Gauge]:
        left = health.LEVELS - health.levels_lost(character)
        points = [gauge for gauge in super().gauges(character) if gauge.key in RESERVES]
        return [Gauge("health", left, health.LEVELS), *points]

    def remarks(self, state: State, character: Character) -> list[Text]:
        return narration.remarks(state, character)

    def show_sheet(self, character: Character) -> list[Text]:
        return narration.show_sheet(character)

    def own_words(self, character: Character) -> Iterable[str]:
        declared = (key.partition(":")[2] for key in character.sheet or {} if ":" in key)
        return [*character.counters, *declared]

    def roll_initiative(self, scribe: Scribe, words: Words, character: Character) -> int:
        return initiative.roll_initiative(scribe, words, character)

    def rank(self, state: State, character: Character, initiative: int) -> tuple[int, ...]:
        return (not rounds.stance(state, character.id).get("botched"), initiative)

    def round_went_unseen(self, state: State) -> bool:
        return rounds.is_hidden_surprise(state)

    def takes_turn(self, state: State, character: Character) -> bool:
        own = rounds.stance(state, character.id)
        is_surprised = rounds.is_surprise(state) and not own.get("surprising")
        only_survives = own.get("botched") and own.get("engaged")
        return super().takes_turn(state, character) and not (is_surprised or only_survives)

    def judge(self, roll: Roll) -> Roll:
        return verdict.judge(roll)

    def show_roll(self, roll: Roll) -> Text:
        return wording.show_roll(roll)

    def explain(self, roll: Roll) -> list[Text]:
        return explanation.explain(roll)

    def chance(self, roll: Roll) -> Mapping[str, float] | None:
        return chances(roll) if roll["pool"] or roll["bonus"] else None

    def odds(self, scribe: Scribe, words: Words) -> Mapping[str, float]:
        return chances(actions.foresee(scribe, words))


SYSTEM = WorldOfDarkness()
