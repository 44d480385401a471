"""Beats laid out as paragraphs, between the GM's own words."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import replace

from projections.recap.beats import Beat, Blow, Piece, Remark
from projections.recap.model import Illustration, Note, Paragraph, Quote, Sentence
from projections.recap.voice import Voice
from projections.recap.wording import kinship, tell

_SENTENCES_A_PARAGRAPH = 5
_INTRODUCTIONS = ("meets", "here-is")
Words = Note | Quote | Illustration
Block = Paragraph | Words


def worded(
    voice: Voice, pieces: Iterable[Piece], told: Collection[Beat], among: Collection[str] = ()
) -> Iterator[Sentence | Words]:
    kept = (one for one in pieces if not isinstance(one, Beat) or one in told)
    was_introducing = False
    for one in _gathered(voice, kept, told):
        lone = one[0] if isinstance(one, list) else None
        is_introducing = isinstance(lone, Remark) and lone.key in _INTRODUCTIONS
        if isinstance(lone, Remark) and lone.key == "meets" and was_introducing:
            one = [replace(lone, key="meets.next")]
        was_introducing = is_introducing and not was_introducing
        yield tell(voice, one, told, among) if isinstance(one, list) else one


def _gathered(
    voice: Voice, pieces: Iterable[Piece], told: Collection[Beat]
) -> list[list[Beat] | Words]:
    """Beats of a kind that follow one another. Blows may be traded in between."""
    gathered: list[list[Beat] | Words] = []
    open_groups: dict[Hashable, list[Beat]] = {}
    for piece in pieces:
        kin = kinship(voice, piece, told) if isinstance(piece, Beat) else None
        if isinstance(piece, Beat) and kin in open_groups:
            open_groups[kin].append(piece)
            continue
        is_trade = isinstance(piece, Blow) and all(
            isinstance(group[0], Blow) for group in open_groups.values()
        )
        open_groups = open_groups if is_trade else {}
        gathered.append(group := [piece] if isinstance(piece, Beat) else piece)
        if kin and isinstance(group, list):
            open_groups[kin] = group
    return gathered


def blocks_of(pieces: Iterable[Sentence | Words]) -> list[Block]:
    blocks: list[Block] = []
    for piece in pieces:
        last = blocks[-1] if blocks else None
        if not isinstance(piece, Sentence):
            blocks.append(piece)
        elif isinstance(last, Paragraph) and _belongs(piece, last):
            last.sentences.append(piece)
        else:
            blocks.append(Paragraph([piece]))
    return blocks


def _belongs(sentence: Sentence, paragraph: Paragraph) -> bool:
    """A fall stays with its cause, and a fight's cost with its outcome. Quests stand apart."""
    if (sentence.topic == "quest") != (paragraph.sentences[-1].topic == "quest"):
        return False
    clings = sentence.turning_point == "fall" or sentence.topic in ("cost", "scratch")
    return len(paragraph.sentences) < _SENTENCES_A_PARAGRAPH * (1 + clings)
