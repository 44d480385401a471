"""damage: lands a hit, through protection."""

from journal import dice
from journal.errors import Refusal
from journal.events import GM, value_of
from journal.events.story import RollMade
from journal.language.lexicon import Lexicon
from journal.language.line import as_word
from journal.language.numbers import integer
from journal.rules.mahamoth import arms, sheet
from journal.rules.mahamoth.events import DamageSettled, Steps
from journal.rules.mahamoth.memory import ARMORED, BLOWS, MahamothBlow
from journal.rules.mahamoth.rulebook import cite
from journal.rules.mahamoth.sheet_reader import AMOUNT
from journal.rules.mahamoth.vocabulary import VITALITY, half_up
from journal.table import blows, effects, rolls
from journal.table.command import Command
from journal.table.evolve.effects import Running
from journal.table.grammar.options import FACES, Options
from journal.table.grammar.words import Takes, Words
from journal.table.pools import hurt, require_sheet
from journal.table.scribe import Scribe
from journal.table.sessions import ensure_session
from journal.table.state import Character

TERMS = Lexicon({"effect": "effet"})
OPTIONS = (rolls.ROLL_OPTIONS | blows.OF) | Options(
    {"protection": ("", AMOUNT), "armor": ("armure armour", FACES)}
)
_BONUSES = {"heroic": 1, "legendary": 2}  # times the setting


def read_damage(words: Words) -> Command:
    targets = words.each()
    takes = Takes.DICE if words.has_notation() else Takes.NUMBER | Takes.MODIFIERS
    return blows.aimed(words, words.command(targets, takes))


def damage(scribe: Scribe, command: Command) -> None:
    blow = _blow_to_land(scribe, command)
    if not (blow or command.who):
        raise Refusal("table.missing-name")
    target = require_sheet(scribe.character(blow["target"]) if blow else scribe.actor(command))
    outcome = blow["outcome"] if blow else None
    times = 0 if command.terms else _BONUSES.get(outcome or "", 0)
    bonus = times * int(scribe.system.setting(scribe.state, "heroic_damage"))
    base = _base(scribe, command, target, blow)
    protection = _protection(scribe, target, command.word("protection"), command.faces("armor"))
    if not command.has("protection"):
        protection = max(0, protection + sum(by for _, by in _wards(scribe, target)))
    gambits = [one for one in (blow["gambits"] if blow else ()) if one in ("multiple", "precise")]
    dealt = half_up(base + bonus) if "multiple" in gambits else base + bonus
    stopped = half_up(protection) if "precise" in gambits else protection
    harm = max(0, dealt - stopped)
    steps = Steps(
        base=base,
        bonus=bonus,
        protection=protection,
        stopped=stopped,
        outcome=outcome,
        gambits=gambits,
        result=harm,
    )
    audience = GM if _has_secret_protection(scribe, target) else ""
    scribe.emit(DamageSettled, audience=audience, who=target.id, steps=steps)
    text, attack = scribe.unsaid(command.text), blow["first"] if blow else None
    hurt(scribe, target, VITALITY, harm, "damage", text, attack)


def _blow_to_land(scribe: Scribe, command: Command) -> MahamothBlow | None:
    """None for damage that comes from no attack, such as a trap."""
    blow = BLOWS.meant_by(scribe.state, command)
    if blow:
        blows.follow(scribe, blow)
    if blow and not blow["hits"]:
        code, rule = ("parried", "parry") if blow.get("parried") else ("missed", "attack")
        name = as_word(scribe.character(blow["target"]).name)
        scribe.breach(f"mahamoth.attack-{code}", entry=blow["first"], word=name, rule=cite(rule))
    return blow


def _base(scribe: Scribe, command: Command, target: Character, blow: MahamothBlow | None) -> int:
    """A typed number includes Vigueur already. Typed dice stand in for the weapon's."""
    formula, attacker = command.notation, None
    if not formula and command.digits:
        if blow:
            rolls.doubt_faces(scribe, command, _weapon_damage(scribe, blow))
        return _fixed(command, integer(command.digits, 0))
    if blow:
        attacker = scribe.character(blow["who"])
        vigor = effects.score(scribe.state, attacker, "vigor") // (2 if blow["light"] else 1)
        weapon = formula or _weapon_damage(scribe, blow)
        if weapon.isdecimal():
            return _fixed(command, int(weapon) + vigor)
        formula = f"{weapon}{vigor:+}" if vigor else weapon
    elif not formula:
        raise Refusal("mahamoth.no-hit-to-land", name=target.name, word=as_word(target.name))
    rolled = rolls.roll_notation(scribe, command, attacker, formula, "damage", [target])
    return max(0, value_of(rolled))


def _weapon_damage(scribe: Scribe, blow: MahamothBlow) -> str:
    return arms.damage_of(scribe.character(blow["who"]), blow.get("wielded"), blow["aptitude"])


def _fixed(command: Command, amount: int) -> int:
    rolls.refuse_unused(command, "dice", "total")
    return max(0, amount + sum(command.modifiers))


def _has_secret_protection(scribe: Scribe, target: Character) -> bool:
    set_by = ARMORED.of(target)
    is_known = all(effects.is_public(scribe, effect) for effect, _ in _wards(scribe, target))
    return target.kind == "npc" or bool(set_by and scribe.veil_of(set_by)) or not is_known


def _wards(scribe: Scribe, target: Character) -> list[tuple[Running, int]]:
    return list(effects.shifts(scribe.state, target, "protection"))


def _protection(
    scribe: Scribe, target: Character, given: int | str | None, faces: list[int] | None
) -> int:
    protection = sheet.protection_of(target) if given is None else given
    if isinstance(protection, int):
        if faces:
            raise Refusal("mahamoth.protection-has-no-dice", name=target.name)
        return protection
    ensure_session(scribe)
    private = _has_secret_protection(scribe, target)
    cup = scribe.cup(target, faces, private=private)
    roll = rolls.throw_notation(cup, dice.parse(protection), "protection")
    scribe.emit(RollMade, audience=GM if private else "", who=target.id, roll=roll)
    return max(0, value_of(roll))
