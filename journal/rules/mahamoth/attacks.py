"""attack and parry, with the chocs and contrecoups."""

from collections.abc import Sequence

from journal.errors import Refusal
from journal.events import Event, Roll
from journal.language.lexicon import Lexicon
from journal.rules.mahamoth import actions, attempt, effects, memory, sheet
from journal.rules.mahamoth import vocabulary as v
from journal.rules.mahamoth.rulebook import cite
from journal.table import turns
from journal.table.pools import require_sheet
from journal.table.scribe import Scribe
from journal.table.state import Character
from journal.table.words import Words

TERMS = v.ROLL_TERMS | v.GAMBITS
KEYS = Lexicon({key: french for key, french in attempt.KEYS.words.items() if key != "vs"})


def with_active_words(scribe: Scribe, terms: Lexicon) -> Lexicon:
    """With the actor left out, a line may open on one of their careers or flaws."""
    active = turns.active(scribe.state, scribe.system)
    return Lexicon.of(sheet.own_words(active)) | terms if active else terms


def attack(scribe: Scribe, words: Words) -> None:
    # The attacker's careers and flaws must be known before the names, or they would pass for names.
    first = next((scribe.state.named(one.text) for one in words.tokens if one.key is None), None)
    own = Lexicon.of(sheet.own_words(first))
    attacker, targets = words.actor_and_targets(own | with_active_words(scribe, TERMS))
    terms = attempt.read_terms(words, require_sheet(attacker), TERMS)
    targets = list({target.id: require_sheet(target) for target in targets}.values())
    _check_gambits(scribe, terms, targets)
    actions.take(scribe, attacker, v.one_of(terms, v.PACES))
    prepared = prepare(scribe, words, attacker, targets, terms)
    thrown = attempt.throw(scribe, words, attacker, prepared)
    ids = [target.id for target in targets]
    scribe.emit("roll.made", who=attacker.id, targets=ids, roll=thrown, text=words.text)
    guards = {"danger": -1, "caution": scribe.system.setting(scribe.state, "caution")}
    for name, defense in guards.items():
        if name in terms:
            effects.begin(scribe, attacker, name, defense=defense, until="action")


def _check_gambits(scribe: Scribe, terms: Sequence[str], targets: Sequence[Character]) -> None:
    chocs = len({term for term in terms if term in v.CHOCS})
    contrecoups = len({term for term in terms if term in v.CONTRECOUPS})
    if chocs > contrecoups:
        scribe.breach("mahamoth.choc-needs-contrecoup", rule=cite("gambits"))
    if contrecoups > chocs:
        scribe.breach("mahamoth.contrecoup-needs-choc", rule=cite("gambits"))
    if len(targets) > 1 and "multiple" not in terms:
        scribe.breach("mahamoth.one-target", rule=cite("multiple"))
    if len(targets) == 1 and "multiple" in terms:
        scribe.warn("mahamoth.lone-target")


def prepare(
    scribe: Scribe,
    words: Words,
    attacker: Character,
    targets: Sequence[Character],
    terms: Sequence[str],
) -> Roll:
    at_range = any(one.key and words.keys.find(one.key) == "range" for one in words.tokens)
    terms = _completed(terms, "ranged" if at_range else "melee")
    roll = attempt.prepare(scribe, words, attacker, terms, "attack")
    defenses = [effects.defense_of(scribe.state, target) for target in targets]
    roll["modifiers"].append(attempt.modifier("defense", "defense", -min(defenses)))
    if gambits := [gambit for gambit in v.GAMBITS if gambit in terms]:
        roll["gambits"] = gambits
    return roll | ({"defenses": defenses} if len(targets) > 1 else {})


def _completed(terms: Sequence[str], aptitude: str) -> list[str]:
    """With Agilité and `aptitude`, where the line names none of their kind."""
    usual = []
    if not any(term in v.ATTRIBUTES for term in terms):
        usual.append("agility")
    if not any(term in v.APTITUDES for term in terms):
        usual.append(aptitude)
    return [*usual, *terms]


def parry(scribe: Scribe, words: Words) -> None:
    defender = words.maybe_character(v.ROLL_TERMS)
    wanted = {"target": defender.id} if defender else {}
    blows = list(filter(memory.is_pending, memory.recall(scribe.state, "blows", **wanted)))
    if not blows:
        raise Refusal("mahamoth.nothing-to-parry")
    blow = blows[-1]
    defender = scribe.character(blow["target"])
    follow(scribe, blow)
    turns.warn_if_unfit(scribe, defender)
    if "parried" in blow:
        scribe.breach("mahamoth.parried-already", rule=cite("parry-roll"))
    terms = attempt.read_terms(words, defender, v.ROLL_TERMS)
    if "ranged" in terms or "defense" in terms:
        scribe.breach("mahamoth.parry-aptitude", rule=cite("parry-roll"))
    terms = _completed(terms, max("melee", "brawl", key=defender.score))
    prepared = attempt.prepare(scribe, words, defender, terms, "parry") | {"needs": blow["total"]}
    thrown = attempt.throw(scribe, words, defender, prepared)
    links = {"targets": [blow["who"]], "attack": blow["first"]}
    scribe.emit("roll.made", None, who=defender.id, roll=thrown, text=words.text, **links)
    actions.give_up_next(scribe, defender)


def follow(scribe: Scribe, note: memory.Note) -> None:
    """The line stands on a roll as first thrown, and on its latest verdict."""
    scribe.follows(note["first"])
    scribe.follows(note["entry"])


def end_turn(scribe: Scribe, event: Event) -> None:
    """A failed acceleration has its event too, or a count of secret events would tell a hit."""
    shift_initiative(scribe, reason="acceleration")


def shift_initiative(scribe: Scribe, **wanted: object) -> None:
    for shift in memory.recall(scribe.state, "shifts", **wanted):
        who, reason = shift["who"], shift["reason"]
        if scribe.state.is_fighting(who):
            keys = {"who": who, "reason": reason, "attack": shift["first"]}
            with scribe.following(shift["entry"]):
                if shift.get("due", True):
                    scribe.emit("initiative.shifted", by=memory.INITIATIVE_SHIFTS[reason], **keys)
                else:
                    scribe.emit("choc.lapsed", **keys)
