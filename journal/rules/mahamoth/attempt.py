"""Reads a line into a roll that has yet to be thrown, and throws it."""

from collections.abc import Iterator, Sequence
from typing import Any

from journal.errors import Refusal
from journal.events import Roll
from journal.language.lexicon import Lexicon
from journal.rules.mahamoth import effects, sheet, verdict
from journal.rules.mahamoth import vocabulary as v
from journal.rules.mahamoth.memory import Note
from journal.rules.mahamoth.rulebook import cite
from journal.table import rolls
from journal.table.pools import require_sheet
from journal.table.scribe import Scribe
from journal.table.sessions import ensure_session
from journal.table.state import Character
from journal.table.words import Words, choose

KEYS = rolls.ROLL_KEYS | Lexicon({"range": "portee distance", "vs": "contre", "career": "carriere"})
MAX_EXTRA_DICE = 10
_GAMBIT_MODIFIERS = {"efficiency": 2, "difficulty": -2}


def modifier(kind: str, name: str, value: int) -> Note:
    return {"kind": kind, "name": name, "value": value}


def read_terms(words: Words, actor: Character | None, terms: Lexicon) -> list[str]:
    found = words.terms(Lexicon.of(sheet.own_words(actor)) | terms)
    careers = list(sheet.look_up(actor, "careers", {})) if actor else []
    career = words.choice("career", Lexicon.of(careers)) if careers else None
    return [*found, career] if career else found


def prepare(
    scribe: Scribe, words: Words, actor: Character | None, terms: Sequence[str], purpose: str
) -> Roll:
    """All that is known before the throw."""
    distance = words.choice("range", v.RANGES)
    modifiers = [
        *_scores(scribe, actor, terms, purpose),
        *(modifier("difficulty", term, v.LADDER[term]) for term in terms if term in v.LADDER),
        *([modifier("range", distance, v.RANGE_LADDER[distance])] if distance else ()),
        *(modifier("gambit", key, by) for key, by in _GAMBIT_MODIFIERS.items() if key in terms),
        *(modifier("given", "given", value) for value in words.modifiers()),
        *(_running_effects(scribe, actor, terms) if actor else ()),
    ]
    v.one_of(terms, v.DIFFICULTIES)  # refuses two
    extra = list(_extra_dice(scribe, actor, terms))
    if len(extra) > MAX_EXTRA_DICE:
        raise Refusal("mahamoth.too-many-extra-dice", limit=MAX_EXTRA_DICE)
    rules = {"catastrophe": scribe.system.setting(scribe.state, "catastrophe")}
    roll: Roll = {"judge": "mahamoth", "version": 1, "purpose": purpose, "rules": rules}
    roll |= {"needs": verdict.SUCCESS, "modifiers": modifiers, "extra": extra}
    if "catastrophe" in terms:
        check_choice(scribe, roll)
        roll["chosen"] = True
    return roll | ({"range": distance} if distance else {})


def check_choice(scribe: Scribe, roll: Roll) -> None:
    if roll["rules"]["catastrophe"] != "choice":
        scribe.breach("mahamoth.catastrophe-not-chosen", rule=cite("catastrophe"))


def _scores(
    scribe: Scribe, actor: Character | None, terms: Sequence[str], purpose: str
) -> list[Note]:
    if actor is None:
        if any(term in v.TRAITS for term in terms):
            raise Refusal("table.missing-name")
        return []
    careers = sheet.look_up(actor, "careers", {})
    kinds: dict[str, Any] = {"attribute": v.ATTRIBUTES, "aptitude": v.APTITUDES, "career": careers}
    scores = {trait: actor.score(trait) for trait in v.TRAITS} | careers
    named = [(kind, term) for kind, names in kinds.items() for term in terms if term in names]
    used = [kind for kind, _ in named]
    if len(set(used)) < len(used):
        scribe.breach("mahamoth.one-score-of-a-kind", rule=cite("roll"))
    if "career" in used and (purpose != "action" or "aptitude" in used):
        scribe.breach("mahamoth.no-career-in-combat", rule=cite("career"))
    return [modifier(kind, term, scores[term]) for kind, term in named]


def _running_effects(scribe: Scribe, actor: Character, terms: Sequence[str]) -> Iterator[Note]:
    """A secret effect counts like any other, but keeps its name to itself."""
    for effect in effects.effects_on(scribe.state, actor):
        if "modifier" in effect and ("on" not in effect or effect["on"] in terms):
            name = effect["name"] if effects.is_public(scribe, effect) else "effect"
            yield modifier("effect", name, effect["modifier"])


def _extra_dice(scribe: Scribe, actor: Character | None, terms: Sequence[str]) -> Iterator[Note]:
    """An NPC's die does not say which flaw or advantage it comes from."""
    advantages = sheet.look_up(actor, "advantages", ()) if actor else ()
    flaws = sheet.flaws_of(actor) if actor else ()
    for term in terms:
        if actor and term in v.HANDICAPS and term not in flaws:
            scribe.warn("mahamoth.not-on-sheet", name=actor.name, what=v.word(term))
        is_good = term == "adv" or term in advantages
        if is_good or term == "dis" or term in flaws or term in v.HANDICAPS:
            unnamed = "adv" if is_good else "dis"
            name = unnamed if actor and actor.kind == "npc" else term
            yield {"name": name, "by": 1 if is_good else -1}


def oppose(words: Words, roll: Roll, terms: Sequence[str]) -> list[Character]:
    """`vs=Garde.esprit`; with no trait, the opponent answers with the same attribute."""
    text = words.option("vs")
    if text is None:
        return []
    name, dot, trait = text.rpartition(".")
    opponent = require_sheet(words.resolve(name if dot else text))
    careers = sheet.look_up(opponent, "careers", {})
    attributes = [term for term in terms if term in v.ATTRIBUTES]
    if dot:
        trait = choose(trait, Lexicon.of(careers) | v.TRAITS)
    elif attributes:
        trait = attributes[0]
    else:
        raise Refusal("mahamoth.opposition-needs-trait")
    score = careers[trait] if trait in careers else opponent.score(trait)
    roll["modifiers"].append(modifier("opposition", trait, -score))
    return [opponent]


def throw(scribe: Scribe, words: Words, actor: Character | None, roll: Roll) -> Roll:
    """Takes the line's faces or total, or else rolls. Emit the result before any other throw."""
    total, faces = words.number_option("total"), words.faces()
    if faces is None and (digits := words.digits()):
        faces = _bare_faces(scribe, digits, verdict.dice_count(roll))
    words.finish()
    ensure_session(scribe)
    if faces is None and total is not None:
        own = ("attribute", "aptitude", "career")
        if any(one["value"] and one["kind"] not in own for one in roll["modifiers"]):
            scribe.warn("mahamoth.declared-is-final", total=total)
        thrown = roll | rolls.declared() | {"total": total}
    else:
        cup = scribe.cup(actor, faces)
        cup.throw_many(verdict.dice_count(roll), 6)
        thrown = roll | cup.record()
    thrown |= verdict.judge(thrown)
    rolls.check_total(thrown, total)
    return thrown


def _bare_faces(scribe: Scribe, digits: str, needed: int) -> list[int]:
    if len(digits) == 1 or digits == "10":
        raise Refusal("mahamoth.faces-or-total", digits=digits, count=needed)
    if digits in ("11", "12"):
        scribe.warn("mahamoth.two-faces", digits=digits, first=digits[0], second=digits[1])
    return [int(digit) for digit in digits]
