"""What the rules must remember between lines. Each is soon forgotten."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, cast

from journal.events import Event
from journal.events.characters import PoolChanged, SheetSet
from journal.events.combat import TurnBegan
from journal.events.story import SessionStarted
from journal.rules.mahamoth.events import (
    CharacterStabilised,
    ChocLapsed,
    GambitShifted,
    Hit,
    MahamothRoll,
    RollChanged,
    Thrown,
    as_own,
)
from journal.rules.mahamoth.verdict import HITS
from journal.rules.mahamoth.vocabulary import APTITUDES, VITALITY
from journal.table.blows import Blow, Blows, blow_of, round_of
from journal.table.memory import Shelf, Slot
from journal.table.state import Character, State


class LatestRoll(TypedDict):
    """A character's latest roll of the session, for `hero`."""

    who: str
    first: int  # the entry of the original throw
    entry: int  # that of its latest verdict
    roll: MahamothRoll
    targets: Sequence[str]
    attack: int | None  # the one that it parries


class MahamothBlow(Blow):
    """It waits until the attacker's next turn at most."""

    total: int
    outcome: str
    gambits: Sequence[str]
    aptitude: str
    light: bool  # a shot or a fist, which adds half of Vigueur
    parried: NotRequired[bool]  # false after a parry that failed


class Shift(TypedDict):
    """The initiative that a choc or a contrecoup has yet to move."""

    who: str
    first: int  # the entry of the attack
    entry: int  # that of the verdict which it rests on
    reason: str
    due: bool  # false for the acceleration of a miss


class Loss(TypedDict):
    """Vitality lost in the latest fight, for `rest`."""

    who: str
    entry: int
    harm: int


class Tested(TypedDict):
    """A flaw whose die was thrown in this scene or this fight."""

    who: str | None
    flaw: str


ROLLS = Shelf[LatestRoll]("rolls")
BLOWS = Blows[MahamothBlow]()
SHIFTS = Shelf[Shift]("shifts")
LOSSES = Shelf[Loss]("losses")
TESTED = Shelf[Tested]("tested")

# On a character
WOUND = Slot[Loss | None]("wound", None)  # the latest, which héroïsme can shake off
FELL = Slot[int | None]("fell", None)  # the entry that took them below 0
STABLE = Slot("stable", False)
ARMORED = Slot[int | None]("armored", None)  # the entry that set a PC's protection, maybe in secret

RECORDS = (LatestRoll, MahamothBlow, Shift, Loss, Tested)


def latest_roll(state: State, who: str) -> LatestRoll | None:
    return next((one for one in ROLLS.of(state) if one["who"] == who), None)


def losses_of(state: State, who: str) -> list[Loss]:
    return [loss for loss in LOSSES.of(state) if loss["who"] == who]


def was_tested(state: State, who: str, flaw: str) -> bool:
    return Tested(who=who, flaw=flaw) in TESTED.of(state)


def is_pending(blow: Blow) -> bool:
    return blow["hits"] and "landed" not in blow


def note_roll(state: State, event: Thrown | RollChanged) -> None:
    roll, who = as_own(event["roll"]), event.get("who")
    if roll.get("purpose") in ("drunkard", "paralysis"):
        TESTED.add(state, Tested(who=who, flaw=roll["purpose"]))
    if roll.get("judge") != "mahamoth" or who is None:
        return
    latest = LatestRoll(
        who=who,
        first=event.get("first") or event["entry"],
        entry=event["entry"],
        roll=roll,
        targets=event.get("targets", []),
        attack=event.get("attack"),
    )
    ROLLS.keep(state, [*(one for one in ROLLS.of(state) if one["who"] != who), latest])
    if roll["purpose"] == "attack":
        _note_blows(state, event, latest)
        _note_shifts(state, latest, is_new="replaces" not in event)
    elif roll["purpose"] == "parry" and (blow := BLOWS.find(state, latest["attack"], who)):
        BLOWS.replace(state, blow, _judged(blow | {"parried": roll["outcome"] in HITS}))


def _note_blows(state: State, event: Event, attack: LatestRoll) -> None:
    roll = attack["roll"]
    used = [modifier["name"] for modifier in roll["modifiers"]]
    verdicts = roll.get("hits", [Hit(total=roll["total"], outcome=roll["outcome"] or "")])
    for target, hit in zip(attack["targets"], verdicts, strict=False):
        if blow := BLOWS.find(state, attack["first"], target):
            again = blow | {"total": hit["total"], "outcome": hit["outcome"]}
            BLOWS.replace(state, blow, _judged(again | {"entry": attack["entry"]}))
            continue
        new = cast(MahamothBlow, blow_of(state, event, attack["who"], target)) | {
            "total": hit["total"],
            "outcome": hit["outcome"],
            "first": attack["first"],
            "gambits": roll.get("gambits", []),
            "aptitude": next((name for name in used if name in APTITUDES), ""),
            "light": "ranged" in used or "brawl" in used or "range" in roll,
        }
        BLOWS.add(state, _judged(new))


def _judged(blow: MahamothBlow) -> MahamothBlow:
    return blow | {"hits": blow["outcome"] in HITS and not blow.get("parried")}


def _note_shifts(state: State, attack: LatestRoll, *, is_new: bool) -> None:
    if state.combat is None:
        return
    gambits, hits = attack["roll"].get("gambits", ()), attack["roll"]["outcome"] in HITS
    who, first, entry = attack["who"], attack["first"], attack["entry"]
    for reason, due in (("slowdown", True), ("acceleration", hits)):
        if reason in gambits and is_new:
            SHIFTS.add(state, Shift(who=who, first=first, entry=entry, reason=reason, due=due))
    for shift in () if is_new else SHIFTS.of(state):
        if (shift["first"], shift["reason"]) == (first, "acceleration") and shift["due"] != hits:
            SHIFTS.replace(state, shift, shift | {"entry": entry, "due": hits})


def note_shift(state: State, event: GambitShifted | ChocLapsed) -> None:
    done = event.get("attack"), event.get("reason")
    SHIFTS.retain(state, lambda shift: (shift["first"], shift["reason"]) != done)


def note_vitality(state: State, event: PoolChanged) -> None:
    character = state.find(event["who"])
    if character is None or event["pool"] != VITALITY:
        return
    harm, reason = event.get("harm", 0), event["reason"]
    loss = Loss(who=character.id, entry=event["entry"], harm=harm)
    if attack := event.get("attack"):
        BLOWS.land(state, attack, event["who"])
    if harm and state.combat:
        cause = FELL.of(character) if reason == "bleeding" else None
        LOSSES.add(state, loss | {"entry": cause or event["entry"]})
    if reason == "rest":
        LOSSES.retain(state, lambda one: one["who"] != character.id)
    if reason == "shake" or (harm and reason != "bleeding"):
        WOUND.keep_on(state, character, loss if harm else None)
    _note_fall(state, character, event["entry"], is_worse=event["by"] < 0)


def note_sheet(state: State, event: SheetSet) -> None:
    character = state.find(event["who"])
    if character and VITALITY in event["values"]:
        _note_fall(state, character, event["entry"], is_worse=True)
    if character and character.kind == "pc" and "protection" in event["values"]:
        ARMORED.keep_on(state, character, event["entry"])


def _note_fall(state: State, character: Character, entry: int, *, is_worse: bool) -> None:
    is_up = character.pools.get(VITALITY, 0) >= 0
    if is_up or FELL.of(character) is None or (STABLE.of(character) and is_worse):
        FELL.keep_on(state, character, None if is_up else entry)
        STABLE.keep_on(state, character, False)


def note_stable(state: State, event: CharacterStabilised) -> None:
    character = state.find(event["who"])
    if character and character.pools.get(VITALITY, 0) < 0:
        STABLE.keep_on(state, character, True)


def begin_turn(state: State, event: TurnBegan) -> None:
    """A hit can still be landed after `next`, for about a round; an open miss is over.

    A secret miss lasts as long as a hit, or a later public `damage` would tell which it was.
    """
    oldest = round_of(state) - 1

    def stays(blow: Blow) -> bool:
        is_recent = blow["who"] != event["who"] and blow["round"] >= oldest
        return is_recent and (blow["secret"] or is_pending(blow))

    BLOWS.retain(state, stays)


def begin_fight(state: State, event: Event) -> None:
    LOSSES.forget(state)


def end_fight(state: State, event: Event) -> None:
    BLOWS.forget(state)
    SHIFTS.forget(state)
    TESTED.retain(state, lambda one: one["flaw"] != "paralysis")


def begin_scene(state: State, event: Event) -> None:
    TESTED.retain(state, lambda one: one["flaw"] != "drunkard")
    if state.combat is None:
        BLOWS.forget(state)


def begin_session(state: State, event: SessionStarted) -> None:
    if "imported" not in event and state.combat is None:
        ROLLS.forget(state)
        begin_scene(state, event)
