"""What a line asks to roll: the pool, the difficulty, and where each comes from."""

import re
from collections.abc import Iterable, Sequence
from typing import cast

from journal.dice import MAX_DICE
from journal.errors import Refusal
from journal.language.lexicon import Lexicon, choose
from journal.language.numbers import integer
from journal.rules.wod import body, sheet, track
from journal.rules.wod.events import Part, PoolRoll, PoolRules
from journal.rules.wod.rulebook import DIFFICULTIES, NAME, VERSION, is_on, setting
from journal.rules.wod.verdict import SIDES
from journal.rules.wod.vocabulary import (
    ATTRIBUTES,
    BLOOD,
    EFFECT,
    OPTIONAL_TRAITS,
    RESERVES,
    TRAITS,
    WILLPOWER,
)
from journal.table import effects
from journal.table.command import Command, Value
from journal.table.grammar.cast import Cast, Speller
from journal.table.grammar.options import Number, Options, Parsed, Text
from journal.table.grammar.words import Takes, Words
from journal.table.pools import require_sheet
from journal.table.scribe import Scribe
from journal.table.state import Character, State

TERMS = (
    TRAITS
    | RESERVES
    | Lexicon({"specialty": "specialite speciality", "power": "pouvoir", "botch": "critique"})
)
_UNHURT = RESERVES | OPTIONAL_TRAITS  # the pools that wounds take nothing from


def faces_in(text: str) -> tuple[int, ...]:
    """`80316` is five dice, and 0 is 10 as on the die. A lone `10` is one die."""
    is_run = re.fullmatch("[0-9]+", text) and text != "10"
    faces = [integer(face) for face in (text if is_run else re.split(r"[,;\s]+", text))]
    for face in faces:
        if not 0 <= face <= SIDES:
            raise Refusal("table.impossible-face", face=face, sides=SIDES, low=1, high=SIDES)
    return tuple(face or SIDES for face in faces)


class _Pool(Text):
    """A number of dice, or the trait that gives it."""

    def read(self, text: str, cast: Cast) -> Value:
        if not text[0].isalpha():
            return integer(text, 1)
        return choose(text, declared_terms(cast.state) | TRAITS | RESERVES)

    def show(self, value: Value, speller: Speller) -> str:
        return speller.word(str(value), TRAITS | RESERVES)


FACES = Parsed(faces_in)
OPTIONS = Options(
    {
        "dice": ("des", FACES),
        "total": ("total successes succes", Number()),
        "pool": ("groupement reserve", _Pool()),
        "diff": ("diff difficulte difficulty", Number(DIFFICULTIES[0], DIFFICULTIES[-1])),
        "bonus": ("", Number(0)),
        "added": ("ajoutes ajout", FACES),
        "auto": ("", Number(0, MAX_DICE)),
        "penalty": ("malus", Number(-10, 10)),
    }
)


def read_pool(words: Words, who: Iterable[Character]) -> Command:
    """The rest of a line that rolls a pool."""
    return words.command(who, Takes.FACES | Takes.MODIFIERS, also=declared_terms(words.state))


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
        self.roller = ""  # for a refusal, since several may roll on one line

    def as_roll(self, state: State) -> PoolRoll:
        """The keys that the roll has before any die is thrown."""
        parts = {"pool": self.pool, "bonus": self.bonus, "auto": self.auto}
        if total(self.pool) + total(self.bonus) > MAX_DICE:
            raise Refusal("table.too-many-dice", limit=MAX_DICE)
        return {
            "judge": NAME,
            "version": VERSION,
            "purpose": self.purpose,
            "pool": total(self.pool),
            "bonus": total(self.bonus),
            "auto": total(self.auto),
            "difficulty": min(max(total(self.difficulty), DIFFICULTIES[0]), DIFFICULTIES[-1]),
            "specialty": "specialty" in self.flags,
            "parts": {
                key: cast("list[Part]", list(map(list, named)))  # as JSON gives them back
                for key, named in (parts | {"difficulty": self.difficulty}).items()
                if named
            },
            "rules": self._rules(state),
        }

    def _rules(self, state: State) -> PoolRules:
        is_action = self.purpose not in ("damage", "soak")
        botches = is_action or is_on(state, "damage_botch")
        return {
            "botch": setting(state, "botch") if botches else None,
            "ones_cancel": is_action or is_on(state, "damage_ones"),
            "added_ones": setting(state, "added_ones"),
            "tens": setting(state, "tens"),
        }


def total(parts: Sequence[Part]) -> int:
    return max(0, sum(value for _, value in parts))


def declared_terms(state: State) -> Lexicon:
    spelt = OPTIONAL_TRAITS.words
    return Lexicon({name: spelt.get(key, "") for name, key in sheet.DECLARED.of(state).items()})


def named_traits(state: State, terms: Sequence[str]) -> list[str]:
    """Their keys on a sheet. A bare `willpower` is a point spent, not a pool."""
    declared, keys = sheet.DECLARED.of(state), []
    for term in terms:
        if term in TRAITS or (term in RESERVES and term != WILLPOWER):
            keys.append(term)
        elif term in declared:
            keys.append(declared[term])
    return keys


def complete(
    scribe: Scribe, command: Command, who: Character | None, plan: Plan, usual: Sequence[str] = ()
) -> Plan:
    """Completes `plan` from the command. `usual` are the traits rolled when the line names none."""
    _complete_pool(scribe, command, who, plan, usual)
    if who:
        plan.roller = who.name
        _add_powers(scribe, command, who, plan)
    plan.pool += [("modifier", value) for value in command.modifiers]
    if difficulty := command.number("diff"):
        plan.difficulty[0] = ("given", difficulty)
    if bonus := command.number("bonus"):
        plan.bonus.append(("bonus", bonus))
    plan.auto += [(WILLPOWER, 1)] * plan.flags.count(WILLPOWER)
    if auto := command.number("auto"):
        plan.auto.append(("auto", auto))
    return plan


def _add_powers(scribe: Scribe, command: Command, who: Character, plan: Plan) -> None:
    """To a pool of traits. A number of dice, like a declared result, is taken as given."""
    traits = [name.split(":", 1)[-1] for name, _ in plan.pool if not name.startswith(f"{EFFECT}:")]
    if plan.is_open or "dice" in traits or plan.purpose == "initiative":
        return
    for name, by in _of_effects(effects.roll_parts(scribe, who, traits)):
        (plan.bonus if by > 0 else plan.pool).append((name, by))
    is_thrown = command.digits or command.has("dice")
    is_declared = not is_thrown and (command.has("total") or "botch" in plan.flags)
    if "strength" in traits and not is_declared:
        plan.auto += body.potence(scribe, who)


def _of_effects(parts: Iterable[Part]) -> list[Part]:
    return [(f"{EFFECT}:{name}", by) for name, by in parts]


def changes(scribe: Scribe, who: Character | None, trait: str) -> list[Part]:
    """What running effects add to a trait."""
    return _of_effects(effects.trait_parts(scribe, who, trait.split(":", 1)[-1])) if who else []


def parts_of(scribe: Scribe, who: Character | None, trait: str) -> list[Part]:
    return [(trait, rating(scribe, who, trait)), *changes(scribe, who, trait)]


def _complete_pool(
    scribe: Scribe, command: Command, who: Character | None, plan: Plan, usual: Sequence[str]
) -> None:
    state, given = scribe.state, command.value("pool")
    named, penalty = named_traits(state, plan.flags), command.number("penalty")
    if given is not None:
        plan.pool, plan.is_open = _given_pool(scribe, who, given), False
    elif named or (who and any(trait in (who.sheet or {}) for trait in usual)):
        plan.pool = [part for trait in named or usual for part in parts_of(scribe, who, trait)]
        plan.is_open = False
        if who and penalty is None and not all(one in _UNHURT for one in named or usual):
            penalty = track.penalty(who)
    if penalty:
        plan.pool.append(("wounds", -abs(penalty)))


def _given_pool(scribe: Scribe, who: Character | None, given: Value) -> list[Part]:
    if isinstance(given, int):
        return [("dice", given)]
    name = str(given)
    trait = name if name in TRAITS or name in RESERVES else sheet.DECLARED.of(scribe.state)[name]
    return parts_of(scribe, who, trait)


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
