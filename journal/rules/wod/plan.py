"""What a line asks to roll: the pool, the difficulty, and where each comes from."""

from collections.abc import Sequence

from journal.dice import MAX_DICE
from journal.errors import Refusal
from journal.events import Roll
from journal.language.lexicon import Lexicon
from journal.rules.wod import health, sheet
from journal.rules.wod.rulebook import DIFFICULTIES, NAME, VERSION, setting
from journal.rules.wod.vocabulary import ATTRIBUTES, BLOOD, RESERVES, TRAITS, WILLPOWER
from journal.table.pools import require_sheet
from journal.table.rolls import ROLL_KEYS
from journal.table.scribe import Scribe
from journal.table.state import Character, State
from journal.table.words import Words, choose, integer

Part = tuple[str, int]

TERMS = (
    TRAITS
    | RESERVES
    | Lexicon({"specialty": "specialite speciality", "power": "pouvoir", "botch": "critique"})
)
KEYS = ROLL_KEYS | Lexicon(
    {
        "total": "total successes succes",
        "pool": "groupement reserve",
        "diff": "diff difficulte difficulty",
        "bonus": "",
        "added": "ajoutes ajout",
        "auto": "",
        "penalty": "malus",
    }
)


class Plan:
    """Each list holds named parts, which add up. While `is_open`, typed faces give the pool."""

    def __init__(self, purpose: str, difficulty: int, flags: Sequence[str] = ()) -> None:
        self.purpose = purpose
        self.flags = flags
        self.pool: list[Part] = []
        self.bonus: list[Part] = []
        self.auto: list[Part] = []
        self.difficulty: list[Part] = [("base", difficulty)]
        self.is_open = True

    def as_roll(self, state: State) -> Roll:
        """The keys that the roll has before any die is thrown."""
        parts = {"pool": self.pool, "bonus": self.bonus, "auto": self.auto}
        if total(self.pool) + total(self.bonus) > MAX_DICE:
            raise Refusal("table.too-many-dice", limit=MAX_DICE)
        return {
            "judge": NAME,
            "version": VERSION,
            "purpose": self.purpose,
            **{key: total(named) for key, named in parts.items()},
            "difficulty": min(max(total(self.difficulty), DIFFICULTIES[0]), DIFFICULTIES[-1]),
            "specialty": "specialty" in self.flags,
            "parts": {
                key: [list(part) for part in named]
                for key, named in (parts | {"difficulty": self.difficulty}).items()
                if named
            },
            "rules": self._rules(state),
        }

    def _rules(self, state: State) -> Roll:
        is_action = self.purpose not in ("damage", "soak")
        botches = is_action or setting(state, "damage_botch") == "yes"
        return {
            "botch": setting(state, "botch") if botches else None,
            "ones_cancel": is_action or setting(state, "damage_ones") == "yes",
            "added_ones": setting(state, "added_ones"),
            "tens": setting(state, "tens"),
        }


def total(parts: Sequence[Part]) -> int:
    return max(0, sum(value for _, value in parts))


def with_declared(state: State, terms: Lexicon) -> Lexicon:
    return Lexicon.of(sheet.declared(state)) | terms


def named_traits(state: State, terms: Sequence[str]) -> list[str]:
    """Their keys on a sheet. A bare `willpower` is a point spent, not a pool."""
    declared, keys = sheet.declared(state), []
    for term in terms:
        if term in TRAITS or (term in RESERVES and term != WILLPOWER):
            keys.append(term)
        elif term in declared:
            keys.append(declared[term])
    return keys


def read_plan(
    scribe: Scribe, words: Words, who: Character | None, plan: Plan, usual: Sequence[str] = ()
) -> Plan:
    """Completes `plan` from the line. `usual` are the traits rolled when the line names none."""
    _read_pool(scribe, words, who, plan, usual)
    plan.pool += [("modifier", value) for value in words.modifiers()]
    if difficulty := words.number_option("diff", DIFFICULTIES[0], DIFFICULTIES[-1]):
        plan.difficulty[0] = ("given", difficulty)
    if bonus := words.number_option("bonus", 0):
        plan.bonus.append(("bonus", bonus))
    plan.auto += [(WILLPOWER, 1)] * plan.flags.count(WILLPOWER)
    if auto := words.number_option("auto", 0, MAX_DICE):
        plan.auto.append(("auto", auto))
    return plan


def _read_pool(
    scribe: Scribe, words: Words, who: Character | None, plan: Plan, usual: Sequence[str]
) -> None:
    state, given = scribe.state, words.option("pool")
    named, penalty = named_traits(state, plan.flags), words.number_option("penalty", -10, 10)
    if given is not None:
        plan.pool, plan.is_open = [_given_pool(scribe, who, given)], False
    elif named or (who and any(trait in (who.sheet or {}) for trait in usual)):
        plan.pool = [(trait, rating(scribe, who, trait)) for trait in named or usual]
        plan.is_open = False
        if who and penalty is None and not all(trait in RESERVES for trait, _ in plan.pool):
            penalty = health.penalty(who)
    if penalty:
        plan.pool.append(("wounds", -abs(penalty)))


def _given_pool(scribe: Scribe, who: Character | None, text: str) -> Part:
    if not text[0].isalpha():
        return ("dice", integer(text, 1))
    name = choose(text, with_declared(scribe.state, TRAITS | RESERVES))
    trait = name if name in TRAITS or name in RESERVES else sheet.declared(scribe.state)[name]
    return (trait, rating(scribe, who, trait))


def rating(scribe: Scribe, who: Character | None, trait: str) -> int:
    what = scribe.system.word(trait)
    if who is None:
        raise Refusal("wod.whose-trait", what=what)
    require_sheet(who)
    if trait in RESERVES:
        if trait not in who.pools:
            return 0
        is_permanent = trait != BLOOD and setting(scribe.state, "willpower_pool") == "permanent"
        return who.score(f"{trait}.max") if is_permanent else who.pools[trait]
    if trait in ATTRIBUTES and trait not in (who.sheet or {}):
        scribe.warn("wod.missing-attribute", name=who.name, what=what)
    return who.score(trait)
