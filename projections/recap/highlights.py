"""Which beats make the story, and which fold away."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import prod

from journal.events import Roll
from journal.events.rolls import is_imported
from journal.table.outcomes import SUCCESS, Outcome
from journal.table.rolls import chance
from journal.table.state import FIT
from journal.table.system import RuleSystem
from projections.recap.beats import Attempt, Beat, Blow, Care, Piece, Shift, Spending
from projections.recap.model import Note

LONG_ODDS = 1 / 5
RARE_THROW = 20  # one in this many: a natural 20, a double six
IN_A_SCENE, IN_A_FIGHT = 8, 3  # how many unlabelled feats are told
_RARE = ("highest", "lowest")  # no triumph and no disaster: many games want a low roll


def verdict(system: RuleSystem, roll: Roll) -> str:
    """The outcome; where no rules gave one, whether the dice were as high or as low as can be."""
    if outcome := system.outcomes.told_as(roll):
        return outcome
    dice = zip(roll["faces"], roll["sides"], strict=False)
    kept = [die for index, die in enumerate(dice) if index not in roll["dropped"]]
    sizes = [sides for _, sides in kept if isinstance(sides, int)]
    if roll.get("purpose") in ("action", "attack") and len(sizes) == len(kept):
        rare = prod(sizes) >= RARE_THROW
        if rare and all(face == sides for face, sides in kept):
            return "highest"
        if rare and all(face == 1 for face, _ in kept):
            return "lowest"
    return "rolled"


def outcome_of(system: RuleSystem, attempt: Attempt) -> Outcome | None:
    return system.outcomes.table.get(system.outcomes.told_as(attempt.roll) or "")


def long_odds(system: RuleSystem, attempt: Attempt) -> float | None:
    """The chance that a success had, if it was slim."""
    odds = chance(system, attempt.roll) if system.outcomes.succeeded(attempt.roll) else None
    return odds[SUCCESS] if odds and 0 < odds[SUCCESS] <= LONG_ODDS else None


def turning_point(system: RuleSystem, beat: Beat) -> str | None:
    if isinstance(beat, Attempt):
        if (outcome := outcome_of(system, beat)) and outcome.turning_point:
            return outcome.turning_point
        if verdict(system, beat.roll) in _RARE:
            return "rare"
        if long_odds(system, beat):
            return "odds"
        return "points" if beat.spent else None
    if isinstance(beat, Shift):
        return None if beat.condition == FIT else "fall"
    return "points" if isinstance(beat, Spending) else None


def select(system: RuleSystem, story: Sequence[Piece], room: int, *, blows: bool) -> set[Beat]:
    """All that matters, then the first `room` of the feats. Bare blows are told only if `blows`."""
    beats = [beat for beat in story if isinstance(beat, Beat)]
    told = {beat for beat in beats if _matters(system, beat)}
    told.update([one for one in beats if one not in told and _is_a_feat(system, one)][:room])
    told.update(_answered(system, story))
    attempts = [beat for beat in beats if isinstance(beat, Attempt)]
    if not any(isinstance(beat, Blow) for beat in beats):  # then a bare hit is the news
        told.update([one for one in attempts if _is_hit(system, one)][:1])
    told.update([one for one in attempts if one.against in told and not _has_landed(one.against)])
    bare = (one for one in beats if isinstance(one, Blow) and not one.felled)
    return told | {blow for blow in bare if blows and blow.attack not in told}


def _answered(system: RuleSystem, story: Sequence[Piece]) -> Iterator[Attempt]:
    """The successes that a note follows, since it may be what they found."""
    noted = (one for one, following in pairwise(story) if isinstance(following, Note))
    tries = (one for one in noted if isinstance(one, Attempt) and _is_a_deed(one))
    return (one for one in tries if not one.is_attack and system.outcomes.succeeded(one.roll))


def _has_landed(attack: Attempt | None) -> bool:
    return bool(attack and attack.landed)


def _is_hit(system: RuleSystem, attempt: Attempt) -> bool:
    return attempt.is_attack and system.outcomes.succeeded(attempt.roll)


def _is_a_feat(system: RuleSystem, beat: Beat) -> bool:
    if isinstance(beat, Attempt) and not _is_a_deed(beat):
        return False
    return isinstance(beat, Attempt | Spending) and turning_point(system, beat) is not None


def _is_a_deed(attempt: Attempt) -> bool:
    """The GM is no character: a roll that names nobody is told only for its label."""
    return not attempt.is_amount and bool(attempt.who or attempt.label or is_imported(attempt.roll))


def _matters(system: RuleSystem, beat: Beat) -> bool:
    match beat:
        case Attempt() if beat.is_amount:
            return False
        case Attempt():
            outcome = outcome_of(system, beat)
            is_labelled = bool(beat.label) and not is_imported(beat.roll)  # there, every roll is
            is_striking = outcome is not None and outcome.always_told and _is_a_deed(beat)
            return beat.is_marked or is_labelled or is_striking
        case Blow():
            return not beat.felled and (beat.is_marked or bool(beat.label))
        case Care():
            return not beat.revives
        case Spending():
            return beat.is_marked or bool(beat.label)
        case Shift():
            return beat.was != beat.condition
    return True
