"""A fight as a short passage: the sides, the turns that it took, its outcome and its cost."""

from collections import Counter
from collections.abc import Iterator

from journal.messages import Text
from journal.table.state import FIT
from projections.recap.beats import (
    DEAD,
    Attempt,
    Battle,
    Beat,
    Blow,
    Change,
    Fray,
    Shift,
    Spending,
    summed_up,
)
from projections.recap.highlights import IN_A_FIGHT, select
from projections.recap.model import Fight, Sentence
from projections.recap.paragraphs import blocks_of, worded
from projections.recap.voice import Voice
from projections.recap.wording import harm_in, state_text
from projections.writing.typography import capitalised

_FALLS_REMEMBERED = 2  # with more, or after a change of scene, the outcome counts them again


class Sides:
    """An NPC may be an ally, so foes are named only where the blows bear them out."""

    def __init__(self, voice: Voice, fray: Fray) -> None:
        beats = list(fray.beats())
        shifts = {one.who: one.condition for one in beats if isinstance(one, Shift)}
        self.conditions = {id: shifts.get(id, state) for id, state in fray.fighters.items()}
        self.party = [id for id in fray.fighters if voice.kind(id) == "pc"]
        self.others = [id for id in fray.fighters if id not in self.party]
        attacks = [one for one in beats if isinstance(one, Attempt) and one.is_attack and one.who]
        pairs = [(one.who, target) for one in attacks for target in one.targets]
        across = [pair for pair in pairs if (pair[0] in self.party) != (pair[1] in self.party)]
        engaged = {voice.family(id) for pair in across for id in pair if id}
        if not pairs:  # a GM who logs only wounds
            engaged = {voice.family(one.who or "") for one in beats if isinstance(one, Blow)}
        is_one_kind = len(set(map(voice.family, self.others))) == 1
        self.foes = [id for id in self.others if voice.family(id) in engaged]
        if is_one_kind and not pairs:
            self.foes = self.others
        self.bystanders = [id for id in self.others if id not in self.foes]
        self.fallen = [id for id, condition in self.conditions.items() if condition != FIT]
        self.left = [id for id in dict.fromkeys(fray.left) if id not in self.fallen]

    def is_won(self) -> bool:
        is_standing = any(id not in self.fallen for id in self.party)
        is_clear = all(id in self.fallen for id in self.foes) and not self.bystanders
        return is_standing and is_clear and bool(self.foes)


def fight_of(voice: Voice, battle: Battle) -> Fight:
    fray = battle.fray
    sides, is_first = Sides(voice, fray), battle is fray.parts[0]
    opening = [_opening(voice, battle, sides)] if is_first and fray.fighters else []
    told = select(voice.view.system, battle.beats, IN_A_FIGHT, blows=False)
    told -= {one for one in told if _is_only_a_cost(one, sides)}
    blocks = blocks_of([*opening, *worded(voice, battle.beats, told, fray.fighters)])
    if battle is fray.parts[-1]:
        blocks += blocks_of(
            [*_outcome(voice, fray, sides), *_costs(voice, fray, sides), *_toll(voice, fray, sides)]
        )
    goes_on = fray.resumed or not is_first
    title = voice.message("recap.fight.resumed" if goes_on else "recap.fight")
    return Fight(
        entry=battle.entry,
        title=capitalised(voice.say(battle.label or title)),
        rounds=fray.rounds - fray.first_round + 1,
        fighters=list(map(voice.person, fray.fighters)),
        fallen=list(map(voice.person, sides.fallen)),
        left=list(map(voice.person, sides.left)),
        blocks=blocks,
        secret=battle.secret,
    )


def _is_only_a_cost(beat: Beat, sides: Sides) -> bool:
    """Points that a PC spent with no word of why are told once, with what the fight cost."""
    return (
        isinstance(beat, Spending)
        and beat.who in sides.party
        and not (beat.label or beat.is_marked)
    )


def _opening(voice: Voice, battle: Battle, sides: Sides) -> Sentence:
    if not (sides.party and sides.foes):
        everyone = voice.group([*sides.party, *sides.others])
        return voice.sentence(battle, voice.phrase("fight.among", everyone), "fight")
    text = voice.phrase(
        "fight.against", voice.group(sides.party), foes=voice.group(sides.foes).names
    )
    if sides.bystanders:
        text = voice.phrase("fight.also", voice.group(sides.bystanders), sentence=text)
    return voice.sentence(battle, text, "fight")


def _outcome(voice: Voice, fray: Fray, sides: Sides) -> Iterator[Sentence]:
    """Nothing, for a fight that the story left behind with no word of how it ended."""
    rounds, last = fray.rounds - fray.first_round + 1, fray.parts[-1]
    is_won, source = sides.is_won(), fray.ending or Beat(entry=last.entry, secret=last.secret)
    text: Text | None = None
    if is_won or fray.ending:
        key = "fight.won" if is_won else "fight.ends"
        # A GM who never types `next` has fought one round, as far as the journal knows.
        text = voice.phrase(f"{key}.in" if rounds > 1 else key, count=voice.in_words(rounds))
    elif fray.is_suspended:
        text = voice.message("recap.fight.suspended")
    if text and source.label:
        text = voice.message("recap.explained", sentence=text, why=source.label)
    if text:
        topic = "outcome" if is_won or source.label else "event" if fray.ending else "suspense"
        yield voice.sentence(source, text, topic)
    down = [id for id in sides.others if id in sides.fallen]
    if down and (len(down) > _FALLS_REMEMBERED or len(fray.parts) > 1 or fray.resumed):
        for condition in dict.fromkeys(sides.conditions[id] for id in down):
            alike = [id for id in down if sides.conditions[id] == condition]
            falls = [one for one in fray.beats() if isinstance(one, Shift) and one.who in alike]
            text = state_text(voice, voice.group(alike, sides.others), condition)
            yield voice.sentence(summed_up(falls or [last]), text, "scratch")


def _costs(voice: Voice, fray: Fray, sides: Sides) -> Iterator[Sentence]:
    """A sentence for each PC who paid in blood or in points, and one for the others."""
    beats, spared, key = list(fray.beats()), [], "cost.first"
    hurt = {one.who for one in beats if isinstance(one, Blow)}
    for id in sorted(sides.party, key=lambda id: id not in hurt):
        own = [one for one in beats if one.who == id]
        blows = [one for one in own if isinstance(one, Blow)]
        spenders, spent = _spent(own)
        if not (blows or spent or id in sides.fallen):
            spared.append(id)
            continue
        subject, condition = voice.one(id), sides.conditions[id]
        clauses = [
            voice.phrase("cost.harm", subject, harm=harm_in(voice, blows)) if blows else None,
            voice.phrase("cost.points", subject, points=voice.spent(spent)) if spent else None,
            _end_of(voice, fray, id, condition, own) if blows or condition != FIT else None,
        ]
        if not blows and condition == FIT:
            clauses.append(voice.phrase("cost.unhurt", subject))
        text = voice.phrase(key if blows else "cost", subject, clauses=list(filter(None, clauses)))
        key = "cost" if blows else key
        source = summed_up([*blows, *spenders] or [fray.parts[-1]])
        yield voice.sentence(source, text, "cost" if blows or condition != FIT else "scratch")
    is_told = bool(hurt) and not fray.is_suspended
    if spared and is_told and not fray.resumed:  # or else its wounds may lie elsewhere
        text = voice.phrase("cost.none", voice.group(spared))
        yield voice.sentence(fray.ending or fray.parts[-1], text, "scratch")


def _toll(voice: Voice, fray: Fray, sides: Sides) -> Iterator[Sentence]:
    """Where no foe fell, nothing else would say that the party's blows landed."""
    blows = [one for one in fray.beats() if isinstance(one, Blow) and one.who in sides.foes]
    if blows and not any(id in sides.fallen for id in sides.foes):
        hurt = voice.group((one.who or "" for one in blows), sides.others)
        text = voice.phrase("cost.foe", hurt, harm=harm_in(voice, blows))
        yield voice.sentence(summed_up(blows), text, "scratch")


def _spent(beats: list[Beat]) -> tuple[list[Beat], Counter[str]]:
    spenders: list[Beat] = []
    spent: Counter[str] = Counter()
    for beat in beats:
        if isinstance(beat, Spending):
            spenders.append(beat)
            spent[beat.event["pool"]] -= beat.event["by"]
        elif isinstance(beat, Attempt) and beat.spent:
            spenders.append(beat)
            spent.update(beat.spent)
    return spenders, spent


def _end_of(voice: Voice, fray: Fray, id: str, condition: str, own: list[Beat]) -> Text | None:
    """How they stand: down, or with what is left of their health, if it has a maximum."""
    system, subject = voice.view.system, voice.one(id)
    if condition != FIT:
        key = f"cost.{condition}" if voice.knows(f"cost.{condition}") else "cost.down"
        key = "cost.down.so-far" if fray.is_suspended and condition != DEAD else key
        return voice.phrase(key, subject, condition=system.word(condition))
    after = [one.after for one in own if isinstance(one, Change)][-1]
    health = next(iter(system.gauges(after)), None) if after and after.sheet is not None else None
    if not (health and health.maximum):
        return None
    points = voice.points(health.key, health.value, in_figures=True)
    key = "cost.left.so-far" if fray.is_suspended else "cost.left"
    return voice.phrase(key, subject, points=points, maximum=health.maximum)
