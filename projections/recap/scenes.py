"""A scene: its paragraphs and fights, and one line for the rolls that are not told."""

from collections import Counter
from itertools import groupby
from textwrap import shorten

from journal.events.rolls import is_imported
from journal.messages import Joined
from projections.recap.beats import Attempt, Battle, Beat, Stage
from projections.recap.fights import fight_of
from projections.recap.highlights import IN_A_SCENE, select
from projections.recap.model import Fight, Scene, Sentence
from projections.recap.paragraphs import Block, blocks_of, worded
from projections.recap.voice import Voice
from projections.writing.typography import capitalised

_LABELS_SHOWN = 3


def scene_of(voice: Voice, stage: Stage) -> Scene | None:
    """None if there is nothing to show, not even a title."""
    told = select(voice.view.system, stage.beats, IN_A_SCENE, blows=True)
    blocks: list[Block | Fight] = []
    for is_fight, run in groupby(stage.beats, lambda beat: isinstance(beat, Battle)):
        if is_fight:
            blocks += [fight_of(voice, one) for one in run if isinstance(one, Battle)]
        else:
            blocks += blocks_of(worded(voice, run, told))
    blocks += blocks_of(_busiest(voice, stage))
    routine = _routine(voice, stage, told)
    if not (blocks or routine or stage.label):
        return None
    title = stage.label or (voice.message(f"recap.{stage.interlude}") if stage.interlude else "")
    said = capitalised(voice.say(title))
    return Scene(stage.entry, said, bool(stage.interlude), blocks, routine, stage.secret)


def _busiest(voice: Voice, stage: Stage) -> list[Sentence]:
    """An imported log has no verdicts to tell, but it shows who held the dice."""
    rolls = [beat for beat in stage.beats if isinstance(beat, Attempt)]
    counts = Counter(one.who for one in rolls if one.who and is_imported(one.roll))
    shares = [
        voice.message("recap.share", name=voice.view.name(id), count=count)
        for id, count in counts.most_common()
    ]
    text = voice.phrase("at-the-dice", shares=shares)
    return [voice.sentence(Beat(entry=rolls[0].entry), text, "roll")] if shares else []


def _routine(voice: Voice, stage: Stage, told: set[Beat]) -> Sentence | None:
    """Of an imported log's rolls, the first few labels say what they were about."""
    untold = (one for one in stage.beats if isinstance(one, Attempt) and one not in told)
    rolls = [one for one in untold if not (one.is_amount or one.landed)]
    if not rolls:
        return None
    named = (roll.label for roll in rolls if roll.label and roll.secret == stage.secret)
    labels = [shorten(label, 60, placeholder="…") for label in dict.fromkeys(named)]
    shown = [*labels[:_LABELS_SHOWN], "…"] if len(labels) > _LABELS_SHOWN else labels
    key = "recap.routine.labelled" if labels else "recap.routine"
    text = voice.message(key, count=len(rolls), labels=Joined(shown, " · "))
    return Sentence(rolls[0].entry, capitalised(voice.say(text)), topic="roll")
