"""damage, wound, heal."""

from collections.abc import Mapping, Sequence
from typing import Any

from journal.errors import Refusal
from journal.events import GM
from journal.language.lexicon import Lexicon
from journal.rules.wod import health, manoeuvres, recent
from journal.rules.wod.attacks import HARMS, follow_blow, last_target, wound_named
from journal.rules.wod.plan import Part, Plan, rating, total
from journal.rules.wod.rulebook import setting
from journal.rules.wod.sheet import kind_of
from journal.rules.wod.throwing import Typed, make_roll, read_faces
from journal.rules.wod.vocabulary import AGGRAVATED, BASHING, BLOOD, GAROU, LETHAL, VAMPIRE, WOUNDS
from journal.table.pools import require_sheet
from journal.table.rolls import ROLL_KEYS
from journal.table.scribe import Scribe
from journal.table.state import Character
from journal.table.words import Words

KEYS = ROLL_KEYS | Lexicon({"pool": "groupement", "soak": "absorption", "soaked": "absorbe"})
HEAL_TERMS = WOUNDS | Lexicon({"free": "gratuit", BLOOD: "sang"})
BLOOD_COST = {BASHING: 1, LETHAL: 1, AGGRAVATED: 5}
_MAX_LEVELS = 99


def damage(scribe: Scribe, words: Words) -> None:
    """A number is the levels before soak. With none, the pending blow's dice are rolled."""
    target = require_sheet(words.maybe_character(HARMS) or last_target(scribe, words))
    flags, levels = words.terms(HARMS), words.number(0, _MAX_LEVELS)
    if levels is None:
        levels = words.number_option("total", 0, _MAX_LEVELS)
    blow = _pending_blow(scribe, target, levels)
    attacker = scribe.state.find(blow["by"]) if blow else None
    weapon = _armed(blow["weapon"], attacker) if blow and attacker else {}
    soak = Typed(read_faces(words, "soak"), None, words.number_option("soaked", 0, _MAX_LEVELS))
    if levels is None:
        plan = _damage_plan(scribe, words, attacker, weapon, blow["successes"] if blow else 1)
        typed = Typed(read_faces(words, "dice"))
        words.finish()
        if plan.is_open and typed.is_silent:
            raise Refusal("wod.no-damage-dice" if blow else "wod.no-blow", name=target.name)
        levels = make_roll(scribe, attacker, plan, typed, targets=[target])["successes"]
    elif soak.is_silent:
        soak = Typed(read_faces(words, "dice"))  # the only dice left to roll
    kind = wound_named(flags) or weapon.get("wound", LETHAL)
    plan = _soak_plan(scribe, target, kind, "silver" in flags or "silver" in weapon)
    taken = _after_soak(scribe, target, plan, soak, levels, kind)
    _hurt(scribe, target, taken, kind, words.text, blow=blow and blow["entry"], dealt=levels)


def _pending_blow(scribe: Scribe, target: Character, levels: int | None) -> recent.Record | None:
    blow = recent.recall(scribe.state, "blows", target.id)
    if blow and not blow["successes"] and levels is not None:
        scribe.warn("wod.missed", name=target.name)  # the number may come from anything else
        if not scribe.veil_of(blow["entry"]):
            return None
        follow_blow(scribe, blow)  # as after a hit, or players could tell which it was
    elif blow:
        follow_blow(scribe, blow)
        if not blow["successes"]:
            scribe.breach("wod.missed", name=target.name)
    return blow


def _armed(weapon: Mapping[str, Any], attacker: Character) -> Mapping[str, Any]:
    """What the attack's line left to the manoeuvre's row."""
    if "manoeuvre" not in weapon:
        return weapon
    row = manoeuvres.row(weapon["manoeuvre"], attacker)
    dice = {} if row.damage is None or "dice" in weapon else {"strength": row.damage}
    return {"wound": row.wound, **dice, **weapon}


def _damage_plan(
    scribe: Scribe,
    words: Words,
    attacker: Character | None,
    weapon: Mapping[str, Any],
    successes: int,
) -> Plan:
    plan = Plan("damage", setting(scribe.state, "damage_difficulty"))
    beyond = ("beyond-first", max(0, successes - 1))
    parts: list[Part] = []
    if (given := words.number_option("pool", 0)) is not None:
        parts = [("dice", given)]
    elif "dice" in weapon:
        parts = [("weapon", weapon["dice"]), beyond]
    elif attacker and "strength" in weapon and "strength" in (attacker.sheet or {}):
        parts = [
            ("strength", rating(scribe, attacker, "strength")),
            (weapon.get("manoeuvre", "weapon"), weapon["strength"]),
            ("wounds", health.penalty(attacker)),
            beyond,
        ]
    plan.is_open = not parts
    plan.pool = parts[:1] + [part for part in parts[1:] if part[1]]
    plan.pool += [("modifier", value) for value in words.modifiers()]
    return plan


def soak_traits(kind: str, wound: str, silver: bool) -> Sequence[str]:
    if kind == VAMPIRE:
        return ("fortitude",) if wound == AGGRAVATED else ("stamina", "fortitude")
    if kind == GAROU:
        return () if silver else ("stamina",)
    return ("stamina",) if wound == BASHING else ()


def _soak_plan(scribe: Scribe, target: Character, wound: str, silver: bool) -> Plan:
    plan = Plan("soak", setting(scribe.state, "damage_difficulty"))
    traits = soak_traits(kind_of(target), wound, silver)
    plan.pool = [(one, target.score(one)) for one in (*traits, "armor") if target.score(one)]
    plan.is_open = not plan.pool and "stamina" in traits and "stamina" not in (target.sheet or {})
    return plan


def _after_soak(
    scribe: Scribe, target: Character, plan: Plan, typed: Typed, levels: int, wound: str
) -> int:
    """An NPC's soak would show the sheet, so players see only what gets through."""
    private = target.kind == "npc"
    was_rolled = any(event["roll"]["purpose"] == "soak" for event in scribe.unused_rolls)
    if not typed.is_silent or (total(plan.pool) and (levels or was_rolled)):
        soaked = make_roll(scribe, target, plan, typed, private=private)["successes"]
        levels = max(0, levels - soaked)
    is_halved = kind_of(target) == VAMPIRE and setting(scribe.state, "halving") == "yes"
    if levels and wound == BASHING and is_halved:
        scribe.emit("damage.halved", GM if private else None, who=target.id, levels=levels)
        return levels // 2
    return levels


def _hurt(
    scribe: Scribe, target: Character, levels: int, wound: str, text: str, **cause: Any
) -> None:
    loss = {"levels": levels, "wound": wound, "harm": levels or None}
    scribe.emit("wound.taken", None, who=target.id, **loss, **cause, text=text)


def wound(scribe: Scribe, words: Words) -> None:
    target = require_sheet(words.actor(WOUNDS))
    kind = wound_named(words.terms(WOUNDS)) or LETHAL
    _hurt(scribe, target, _levels(words), kind, words.text)


def heal(scribe: Scribe, words: Words) -> None:
    patient = require_sheet(words.actor(HEAL_TERMS))
    flags = words.terms(HEAL_TERMS)
    kind, levels = wound_named(flags), _levels(words)
    if BLOOD in flags and kind_of(patient) != VAMPIRE:
        raise Refusal("wod.no-blood-to-heal", name=patient.name)
    is_dead = health.condition(patient) == health.DEAD
    if is_dead:
        scribe.breach("wod.past-healing", name=patient.name)
    removed = health.healed(health.wounds(patient), levels, kind)
    if not any(removed.values()):
        scribe.warn("wod.nothing-to-heal", name=patient.name)
    elif kind_of(patient) == VAMPIRE and "free" not in flags:
        cost = sum(BLOOD_COST[one] * count for one, count in removed.items())
        scribe.system.check_spend(scribe, patient, BLOOD, cost)
        audience = patient.sheet_audience  # spending blood shows a vampire
        scribe.emit("pool.changed", audience, who=patient.id, pool=BLOOD, by=-cost, reason="heal")
    cure = {"levels": levels, "wound": kind, "revives": is_dead or None}
    scribe.emit("wound.healed", None, who=patient.id, **cure, text=words.text)


def _levels(words: Words) -> int:
    levels = words.number(1, _MAX_LEVELS)
    words.finish()
    if levels is None:
        raise Refusal("table.missing-amount")
    return levels
