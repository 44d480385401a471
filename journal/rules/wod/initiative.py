"""Initiative: the roll, the lead that it gives, botches, waiting and surprise."""

from journal.errors import Refusal
from journal.events import value_of
from journal.events.combat import InitiativeSet
from journal.language.lexicon import Lexicon
from journal.rules.wod import manoeuvres, rounds
from journal.rules.wod import plan as plans
from journal.rules.wod.events import FighterEngaged, FighterWaited, PoolRoll, SurpriseSprung
from journal.rules.wod.plan import Plan, complete, read_pool
from journal.rules.wod.rounds import stance
from journal.rules.wod.rulebook import is_on, setting
from journal.rules.wod.throwing import make_roll, typed_in
from journal.rules.wod.vocabulary import WILLPOWER
from journal.table import turns
from journal.table.command import Command
from journal.table.grammar.words import Words
from journal.table.pools import require_sheet
from journal.table.rolls import refuse_unused, roll_notation
from journal.table.scribe import Scribe
from journal.table.state import Character
from journal.table.verbs.combat import in_fight, start_fight

DIFFICULTY = 4
SURPRISE = Lexicon({"surprise": ""})
TERMS = (
    plans.TERMS | manoeuvres.WORDS | SURPRISE | Lexicon({"mental": "", "wait": "attend attendre"})
)
OPTIONS = plans.OPTIONS | manoeuvres.AIM
_LIKELY_FACES = 100  # `initiative Max 836` is more likely three dice than a score


def read_share(words: Words, character: Character) -> Command:
    return read_pool(words, [character])


def read_surprise(words: Words) -> Command:
    return read_share(words, words.character())


def roll_initiative(scribe: Scribe, command: Command, character: Character) -> int:
    flags = command.terms
    if "surprise" in flags:
        spring(scribe, character)
    manoeuvre = manoeuvres.named(flags)
    is_pool = setting(scribe.state, "initiative") == "pool"
    usual = ["wits", "alertness"] if is_pool else ["dexterity", "wits"]
    plan = Plan("initiative", DIFFICULTY, flags)
    if "mental" in flags:
        plan.pool = [("mental", 2 * require_sheet(character).pools[WILLPOWER])]
        plan.is_open, usual = False, []
    complete(scribe, command, character, plan, usual)
    if manoeuvre == "kick":
        plan.pool.append(("kick", -1))
    if command.number("aim"):  # a round of aiming lifts every penalty
        plan.pool = [(name, value) for name, value in plan.pool if value >= 0]
    throw = _roll_pool if is_pool else _roll_d10
    value = throw(scribe, command, character, plan)
    if "wait" in flags:
        scribe.emit(FighterWaited, who=character.id)
    return value


def _roll_pool(scribe: Scribe, command: Command, character: Character, plan: Plan) -> int:
    typed = typed_in(command)
    if plan.is_open and typed.is_silent and "botch" not in plan.flags:
        scribe.warn("wod.no-initiative-pool", name=character.name)
    manoeuvre = manoeuvres.named(plan.flags)
    details = PoolRoll(manoeuvre=manoeuvre) if manoeuvre else None
    return value_of(make_roll(scribe, character, plan, typed, details=details))


def _roll_d10(scribe: Scribe, command: Command, character: Character, plan: Plan) -> int:
    """A sum rather than a pool, so wounds take nothing off it."""
    if plan.auto or plan.bonus:
        raise Refusal("wod.initiative-is-a-sum")
    formula = "1d10" + "".join(f"{value:+}" for name, value in plan.pool if name != "wounds")
    refuse_unused(command, "added")
    thrown = command._replace(modifiers=(), text="")  # the formula holds them
    return value_of(roll_notation(scribe, thrown, character, formula, "initiative"))


def after_initiative(scribe: Scribe, event: InitiativeSet) -> None:
    """Once the surprise has been played, the next initiative is round 1's."""
    if event["value"] >= _LIKELY_FACES:
        scribe.warn("wod.initiative-like-faces", value=event["value"])
    state = scribe.state
    attackers = rounds.surprising(state)
    if rounds.is_surprise(state) and all(stance(state, id).get("acted") for id in attackers):
        turns.begin_round(scribe, 1)


def surprise(scribe: Scribe, command: Command) -> None:
    character = scribe.actor(command)
    join_fight(scribe)
    spring(scribe, character)
    scribe.emit(InitiativeSet, who=character.id, value=roll_initiative(scribe, command, character))


def join_fight(scribe: Scribe) -> None:
    """A secret line starts none, since the whole fight would be as secret."""
    if scribe.state.combat is None and scribe.veil is None:
        start_fight(scribe)
    in_fight(scribe)


def spring(scribe: Scribe, character: Character) -> None:
    combat = in_fight(scribe)
    if combat.round > 1 or (combat.round == 1 and combat.turn):
        raise Refusal("wod.too-late-to-surprise")
    if not stance(scribe.state, character.id).get("surprising"):
        scribe.emit(SurpriseSprung, who=character.id)


def add_lead(
    scribe: Scribe, command: Command, plan: Plan, attacker: Character, foe: Character
) -> None:
    """Added dice; or successes, against someone who botched."""
    lead = command.number("lead")
    is_hidden = any(_is_secret(scribe, one) for one in (attacker, foe))
    if lead is None and is_hidden:
        scribe.warn("wod.secret-lead")
    elif lead is None:
        lead = _lead(scribe, attacker, foe)
    if lead:
        botched = stance(scribe.state, foe.id).get("botched") and not is_hidden
        (plan.auto if botched else plan.bonus).append(("lead", lead))


def _lead(scribe: Scribe, attacker: Character, foe: Character) -> int:
    state = scribe.state
    own, theirs = stance(state, attacker.id), stance(state, foe.id)
    counted = is_on(state, "lead") and setting(state, "initiative") == "pool"
    if not (state.combat and counted and "initiative" in own) or own.get("waiting"):
        return 0
    scores = {id: int(value) for id, value in state.combat.initiative.items()}  # less tiebreakers
    if rounds.is_surprise(state) and own.get("surprising"):
        return max(0, scores.get(attacker.id, 0))
    if "initiative" not in theirs:
        return 0
    return max(0, scores.get(attacker.id, 0) - scores.get(foe.id, 0))


def _is_secret(scribe: Scribe, character: Character) -> bool:
    """Whether this open line would give away an initiative that players have not seen."""
    own = stance(scribe.state, character.id)
    is_revealed = scribe.state.is_revealed_to_all(own.get("initiative", 0))
    return bool(own.get("secret")) and not is_revealed and scribe.veil is None


def act(scribe: Scribe, actor: Character) -> None:
    """Takes an action, which a surprise or a botched initiative may forbid."""
    state = scribe.state
    own = stance(state, actor.id)
    if state.combat:
        in_fight(scribe)
    if rounds.is_surprise(state) and not own.get("surprising"):
        scribe.breach("wod.surprised", name=actor.name)
    elif own.get("botched") and own.get("engaged"):
        scribe.breach("wod.only-survival", name=actor.name)
    elif own.get("botched") and _others_to_act(scribe):
        scribe.breach("wod.acts-last", name=actor.name)
    turns.take_action(scribe, actor)


def _others_to_act(scribe: Scribe) -> bool:
    state, system = scribe.state, scribe.system
    combat = in_fight(scribe)
    return any(
        system.takes_turn(state, one)
        and not any(map(stance(state, one.id).get, ("botched", "acted", "waiting")))
        and (one.id not in combat.played or one.id == combat.turn)
        for one, _ in turns.order(state, system)
    )


def wait(scribe: Scribe, command: Command) -> None:
    character = scribe.actor(command)
    in_fight(scribe)
    scribe.emit(FighterWaited, who=character.id, text=command.text)


def engage(scribe: Scribe, command: Command) -> None:
    character = scribe.actor(command)
    in_fight(scribe)
    scribe.emit(FighterEngaged, who=character.id, text=command.text)
