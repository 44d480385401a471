"""What a line asks to roll: the modifiers and the extra dice, and where each comes from."""

from collections.abc import Collection, Container, Iterator, Sequence
from typing import cast

from journal.errors import Refusal
from journal.language.lexicon import Lexicon, choose
from journal.rules.mahamoth import sheet, verdict
from journal.rules.mahamoth import vocabulary as v
from journal.rules.mahamoth.events import ExtraDie, MahamothRoll, Modifier
from journal.rules.mahamoth.rulebook import cite
from journal.table import effects
from journal.table.command import Command, Value
from journal.table.grammar.cast import Cast, Speller
from journal.table.grammar.options import TEXT, Choice, Options, Text
from journal.table.grammar.words import Takes, Words
from journal.table.pools import require_sheet
from journal.table.rolls import ROLL_OPTIONS
from journal.table.scribe import Scribe
from journal.table.state import Character

MAX_EXTRA_DICE = 10
_GAMBIT_MODIFIERS = {"efficiency": 2, "difficulty": -2}


class _Opponent(Text):
    """`Garde` or `Garde.esprit`, as an id and maybe a trait."""

    def read(self, text: str, cast: Cast) -> Value:
        name, dot, trait = text.rpartition(".")
        opponent = require_sheet(cast.resolve(name if dot else text))
        traits = Lexicon.of(sheet.listed(opponent, "careers")) | v.TRAITS
        return (opponent.id, choose(trait, traits)) if dot else (opponent.id,)

    def show(self, value: Value, speller: Speller) -> str:
        id, *trait = cast("tuple[str, ...]", value)
        return ".".join([speller.name(id), *(speller.word(one, v.TRAITS) for one in trait)])

    def ids(self, value: Value) -> tuple[str, ...]:
        return cast("tuple[str, ...]", value)[:1]


RANGE = Options({"range": ("portee distance", Choice(v.RANGES))})
CAREER = Options({"career": ("carriere", TEXT)})
OPTIONS = ROLL_OPTIONS | RANGE | Options({"vs": ("contre", _Opponent())}) | CAREER


def own_terms(*characters: Character | None) -> Lexicon:
    return Lexicon.of(word for one in characters for word in sheet.own_words(one))


def read_attempt(
    words: Words,
    who: Sequence[Character | None],
    rollers: Sequence[Character | None],
    takes: Takes = Takes.FACES | Takes.MODIFIERS,
    keys: Collection[str] | None = None,
) -> Command:
    """With the careers, advantages and flaws of whoever rolls."""
    careers = Lexicon.of(career for one in rollers for career in sheet.listed(one, "careers"))
    kinds = words.options.kinds
    if "career" in kinds:
        words.options |= Options.of(CAREER.keys, Choice(careers))
    allowed = [key for key in keys or kinds if key != "career" or careers.words]
    return words.command(who, takes, also=own_terms(*rollers), keys=allowed)


def terms_of(command: Command) -> list[str]:
    return [*command.terms, *command.words("career")]


def modifier(kind: str, name: str, value: int) -> Modifier:
    return {"kind": kind, "name": name, "value": value}


def prepare(
    scribe: Scribe, command: Command, actor: Character | None, terms: Sequence[str], purpose: str
) -> MahamothRoll:
    """All that is known before the throw."""
    distance = command.word("range")
    modifiers = [
        *_scores(scribe, actor, terms, purpose),
        *(modifier("difficulty", term, v.LADDER[term]) for term in terms if term in v.LADDER),
        *([modifier("range", distance, v.RANGE_LADDER[distance])] if distance else ()),
        *(modifier("gambit", key, by) for key, by in _GAMBIT_MODIFIERS.items() if key in terms),
        *(modifier("given", "given", value) for value in command.modifiers),
        *(_running_effects(scribe, actor, terms) if actor else ()),
    ]
    v.one_of(terms, v.DIFFICULTIES)  # refuses two
    extra = list(_extra_dice(scribe, actor, terms))
    if len(extra) > MAX_EXTRA_DICE:
        raise Refusal("mahamoth.too-many-extra-dice", limit=MAX_EXTRA_DICE)
    rules = {"catastrophe": str(scribe.system.setting(scribe.state, "catastrophe"))}
    roll: MahamothRoll = {"judge": "mahamoth", "version": 1, "purpose": purpose, "rules": rules}
    roll |= {"needs": verdict.NEEDS, "modifiers": modifiers, "extra": extra}
    if "catastrophe" in terms:
        check_choice(scribe, roll)
        roll["chosen"] = True
    return roll | {"range": distance} if distance else roll


def check_choice(scribe: Scribe, roll: MahamothRoll) -> None:
    if roll["rules"]["catastrophe"] != "choice":
        scribe.breach("mahamoth.catastrophe-not-chosen", rule=cite("catastrophe"))


def _scores(
    scribe: Scribe, actor: Character | None, terms: Sequence[str], purpose: str
) -> list[Modifier]:
    if actor is None:
        if any(term in v.TRAITS for term in terms):
            raise Refusal("table.missing-name")
        return []
    careers = dict(sheet.ranks(actor, "careers"))
    kinds: dict[str, Container[str]] = {
        "attribute": v.ATTRIBUTES,
        "aptitude": v.APTITUDES,
        "career": careers,
    }
    scores = {trait: actor.score(trait) for trait in v.TRAITS} | careers
    named = [(kind, term) for kind, names in kinds.items() for term in terms if term in names]
    used = [kind for kind, _ in named]
    if len(set(used)) < len(used):
        scribe.breach("mahamoth.one-score-of-a-kind", rule=cite("roll"))
    if "career" in used and (purpose != "action" or "aptitude" in used):
        scribe.breach("mahamoth.no-career-in-combat", rule=cite("career"))
    return [modifier(kind, term, scores[term]) for kind, term in named]


def _running_effects(scribe: Scribe, actor: Character, terms: Sequence[str]) -> Iterator[Modifier]:
    for trait in (term for term in terms if term in v.TRAITS):
        yield from (modifier("effect", *part) for part in effects.trait_parts(scribe, actor, trait))
    yield from (modifier("effect", *part) for part in effects.roll_parts(scribe, actor, terms))


def _extra_dice(
    scribe: Scribe, actor: Character | None, terms: Sequence[str]
) -> Iterator[ExtraDie]:
    """An NPC's die does not say which flaw or advantage it comes from."""
    advantages = sheet.listed(actor, "advantages")
    flaws = sheet.flaws_of(actor) if actor else ()
    for term in terms:
        if actor and term in v.HANDICAPS and term not in flaws:
            scribe.warn("mahamoth.not-on-sheet", name=actor.name, what=v.word(term))
        is_good = term == "adv" or term in advantages
        if is_good or term == "dis" or term in flaws or term in v.HANDICAPS:
            unnamed = "adv" if is_good else "dis"
            name = unnamed if actor and actor.kind == "npc" else term
            yield {"name": name, "by": 1 if is_good else -1}


def oppose(
    scribe: Scribe, command: Command, roll: MahamothRoll, terms: Sequence[str]
) -> list[Character]:
    """`vs=Garde.esprit`; with no trait, the opponent answers with the same attribute."""
    if not command.has("vs"):
        return []
    id, *named = command.words("vs")
    opponent = scribe.character(id)
    trait = next(iter(named or [term for term in terms if term in v.ATTRIBUTES]), None)
    if trait is None:
        raise Refusal("mahamoth.opposition-needs-trait")
    score = sheet.ranks(opponent, "careers").get(
        trait, effects.score(scribe.state, opponent, trait)
    )
    roll["modifiers"].append(modifier("opposition", trait, -score))
    return [opponent]
