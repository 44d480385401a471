"""damage: lands a hit, through soak."""

from collections.abc import Sequence

from journal.errors import Refusal
from journal.events import GM
from journal.language.numbers import amount
from journal.rules.wod import arms, body, manoeuvres, memory, track
from journal.rules.wod.attacks import follow_blow, target_of
from journal.rules.wod.events import DamageHalved, Part, Weapon, WoundTaken
from journal.rules.wod.health import MAX_LEVELS
from journal.rules.wod.plan import FACES, Plan, changes, parts_of, total
from journal.rules.wod.rulebook import figure, is_on
from journal.rules.wod.sheet import kind_of
from journal.rules.wod.throwing import Typed, make_roll
from journal.rules.wod.vocabulary import AGGRAVATED, BASHING, GAROU, LETHAL, VAMPIRE
from journal.table import blows, weapons
from journal.table.command import Command
from journal.table.grammar.options import Number, Options
from journal.table.grammar.words import Takes, Words
from journal.table.pools import require_sheet
from journal.table.rolls import refuse_unused
from journal.table.scribe import Scribe
from journal.table.state import Character

_LEVELS = Number(0, MAX_LEVELS)
OPTIONS = blows.OF | Options(
    {
        "dice": ("des", FACES),
        "total": ("", _LEVELS),
        "pool": ("groupement", Number(0)),
        "soak": ("absorption", FACES),
        "soaked": ("absorbe", _LEVELS),
    }
)


def read_damage(words: Words) -> Command:
    targets = words.each()
    is_given = words.has_key("total") or any(str(token).isdecimal() for token in words.tokens)
    command = words.command(
        targets, Takes.NUMBER | (Takes.NOTHING if is_given else Takes.MODIFIERS)
    )
    if is_given:
        is_soak_given = command.has("soak") or command.has("soaked")
        refuse_unused(command, "pool", *["total"] * bool(command.digits), *["dice"] * is_soak_given)
    return blows.aimed(words, command)


def damage(scribe: Scribe, command: Command) -> None:
    """A number is the levels before soak. With none, the pending blow's dice are rolled."""
    blow = memory.BLOWS.meant_by(scribe.state, command)
    target, flags = require_sheet(target_of(scribe, command, blow)), command.terms
    levels = amount(command.digits, 0, MAX_LEVELS) if command.digits else command.number("total")
    blow = _followed(scribe, blow, target, levels)
    attacker = scribe.state.find(blow["who"]) if blow else None
    weapon = _armed(blow, attacker) if blow and attacker else Weapon()
    soak = Typed(command.faces("soak"), None, command.number("soaked"))
    if levels is None:
        plan = _damage_plan(scribe, command, attacker, weapon, blow["successes"] if blow else 1)
        if blow and attacker and _is_close(blow, weapon):
            plan.auto += body.potence(scribe, attacker)
        typed = Typed(command.faces())
        if plan.is_open and typed.is_silent:
            raise Refusal("wod.no-damage-dice" if blow else "wod.no-blow", name=target.name)
        levels = make_roll(scribe, attacker, plan, typed, targets=[target])["successes"]
    elif soak.is_silent:
        soak = Typed(command.faces())  # the only dice left to roll
    kind = arms.wound_named(flags) or weapon.get("wound", LETHAL)
    is_silver = "silver" in flags or "silver" in weapon
    plan = _soak_plan(scribe, target, kind, is_silver)
    taken = _after_soak(scribe, target, plan, soak, levels, kind)
    if taken and is_silver and kind_of(target) == GAROU and kind != AGGRAVATED:
        scribe.warn("wod.silver-heals", name=target.name, entry=scribe.entry)
    scribe.emit(
        WoundTaken,
        who=target.id,
        levels=taken,
        wound=kind,
        harm=taken or None,
        blow=blow["entry"] if blow else None,
        dealt=levels,
        text=command.text,
    )


def _followed(
    scribe: Scribe, blow: memory.PoolBlow | None, target: Character, levels: int | None
) -> memory.PoolBlow | None:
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


def _armed(blow: memory.PoolBlow, attacker: Character) -> Weapon:
    """What the attack's line left to the sheet's weapon, or else to the manoeuvre's row."""
    given, usual = blow["weapon"], Weapon()
    has_damage = "dice" in given or "strength" in given
    if "wielded" in blow:
        held = weapons.named(attacker, [blow["wielded"]])
    elif "manoeuvre" in given or has_damage:
        held = None
    else:
        held = weapons.only(attacker, lambda one: arms.skill_of(one) in blow["traits"])
    if held:
        usual = arms.harm_of(None if has_damage else held.damage, held.tags)
    elif "manoeuvre" in given:
        row = manoeuvres.row(given["manoeuvre"], attacker)
        usual = Weapon(wound=row.wound)
        if row.damage is not None and not has_damage:
            usual["strength"] = row.damage
    return usual | given


def _is_close(blow: memory.PoolBlow, weapon: Weapon) -> bool:
    """Whether it is brawl or melee damage. A pool given as a number does not name its ability."""
    is_swung = "strength" in weapon or {"brawl", "melee", "belt"}.intersection(blow["traits"])
    return bool(is_swung) and "range" not in weapon


def _damage_plan(
    scribe: Scribe,
    command: Command,
    attacker: Character | None,
    weapon: Weapon,
    successes: int,
) -> Plan:
    plan = Plan("damage", figure(scribe.state, "damage_difficulty"))
    beyond = ("beyond-first", max(0, successes - 1))
    parts: list[Part] = []
    if (given := command.number("pool")) is not None:
        parts = [("dice", given)]
    elif "dice" in weapon:
        parts = [("weapon", weapon["dice"]), beyond]
    elif attacker and "strength" in weapon and "strength" in (attacker.sheet or {}):
        parts = [
            *parts_of(scribe, attacker, "strength"),
            (weapon.get("manoeuvre", "weapon"), weapon["strength"]),
            ("wounds", track.penalty(attacker)),
            beyond,
        ]
    plan.is_open = not parts
    plan.pool = parts[:1] + [part for part in parts[1:] if part[1]]
    plan.pool += [("modifier", value) for value in command.modifiers]
    return plan


def soak_traits(kind: str, wound: str, silver: bool) -> Sequence[str]:
    if kind == VAMPIRE:
        return ("fortitude",) if wound == AGGRAVATED else ("stamina", "fortitude")
    if kind == GAROU:
        return () if silver else ("stamina",)
    return ("stamina",) if wound == BASHING else ()


def _soak_plan(scribe: Scribe, target: Character, wound: str, silver: bool) -> Plan:
    plan = Plan("soak", figure(scribe.state, "damage_difficulty"))
    traits = soak_traits(kind_of(target), wound, silver)
    for trait in (*traits, "armor"):
        written = [(trait, target.score(trait))] if target.score(trait) else []
        plan.pool += [*written, *changes(scribe, target, trait)]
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
    is_halved = kind_of(target) == VAMPIRE and is_on(scribe.state, "halving")
    if levels and wound == BASHING and is_halved:
        scribe.emit(DamageHalved, audience=GM if private else "", who=target.id, levels=levels)
        return levels // 2
    return levels
