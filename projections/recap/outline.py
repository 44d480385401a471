"""A plot in few words: the weightiest sentences of the recaps, in their order, scene by scene."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from journal.messages import Message
from journal.view import View
from projections.recap.model import (
    Fact,
    Fight,
    Note,
    Paragraph,
    Passage,
    Quote,
    Recap,
    Scene,
    Sentence,
)
from projections.writing.prose import as_plain
from projections.writing.typography import (
    capitalised,
    first_sentences,
    sentences_of,
    stopped,
    typeset,
)
from projections.writing.wordlists import wordlists

_WEIGHTS = {
    "frame": 20,  # the GM's summary, and the session's last words
    "quest": 12,
    "fall": 11,
    "discovery": 10,
    "cue": 9,
    "fight": 9,
    "hurt": 8,
    "title": 8,
    "note": 7,
    "place": 7,
    "won": 6,
    "meeting": 6,
    "feat": 6,
    "deed": 5,
    "harm": 4,
    "quote": 3,
    "striking": 2.5,
    "event": 2,
    "chat": 1.5,
    "roll": 1,
}
_CROWDING = 0.6  # what a sentence loses for each weightier one of its scene
_OFF_STAGE = 3  # and for being written between two sessions
_WORDS_OF_A_NOTE, _WORDS_OF_A_SUMMARY = 30, 80
_WORDS_OF_SMALL_TALK = 5
_MISSES = 4  # sentences too long for the room that is left, before it counts as full
Matter = Sequence[Sentence] | Note | Quote
Weighed = tuple[float, Matter]


class _Candidate(NamedTuple):
    weight: float
    scene: int
    rank: int  # in its scene
    matter: Matter


def outline(
    view: View, recaps: Sequence[Recap], words: int, *, framed: bool, omit: Collection[int] = ()
) -> list[Passage]:
    """About `words` long. `framed` takes in each recap's summary and ending.

    `omit` holds the entries on quests that are told elsewhere on the page.
    """
    titles: list[str] = []
    candidates: list[_Candidate] = []
    for title, weighed in (one for recap in recaps for one in _scenes(view, recap, framed)):
        ranked = sorted(enumerate(weighed), key=lambda row: -row[1][0])
        candidates += [
            _Candidate(weight - _CROWDING * crowd, len(titles), rank, matter)
            for crowd, (rank, (weight, matter)) in enumerate(ranked)
        ]
        if title:
            candidates.append(_Candidate(_WEIGHTS["title"], len(titles), -1, []))
        titles.append(title)
    chosen: dict[int, dict[int, Sequence[Sentence]]] = {}
    misses = 0
    for one in sorted(candidates, key=lambda one: (-one.weight, -one.scene)):
        sentences = _sentences(view, one)
        if any(each.entry in omit and each.topic == "quest" for each in sentences):
            continue
        title = "" if one.scene in chosen else titles[one.scene]
        texts = [title, *(each.text for each in sentences)]
        if (length := sum(len(text.split(" ")) for text in texts if text)) <= words:
            words -= length
            chosen.setdefault(one.scene, {})[one.rank] = sentences
        elif (misses := misses + 1) == _MISSES:
            break
    return [
        Passage(stopped(titles[scene]), [one for _, some in sorted(kept.items()) for one in some])
        for scene, kept in sorted(chosen.items())
    ]


def _scenes(view: View, recap: Recap, framed: bool) -> Iterator[tuple[str, list[Weighed]]]:
    if framed and recap.summary:
        yield "", [(_WEIGHTS["frame"], recap.summary)]
    for scene in recap.scenes:
        loss = _OFF_STAGE if scene.interlude else 0
        matter = ((kind, one) for kind, one in _matter(view, scene) if kind in _WEIGHTS)
        title = "" if scene.interlude or scene.secret else scene.title
        yield title, [(_WEIGHTS[kind] - loss, one) for kind, one in matter]
    facts = (fact for fact in recap.gist if fact.key in ("won", "hurt"))
    yield "", [(_WEIGHTS[fact.key], [_stated(view, fact)]) for fact in facts]
    if framed and recap.ending:
        yield "", [(_WEIGHTS["frame"], recap.ending)]


def _stated(view: View, fact: Fact) -> Sentence:
    text = Message("recap.led-in", label=fact.label, sentence=fact.sentence.text)
    return fact.sentence._replace(text=stopped(typeset(text, view.lang)))


def _matter(view: View, part: Scene | Fight) -> Iterator[tuple[str, Matter]]:
    for block in part.blocks:
        if isinstance(block, Note):
            yield "cue" if _cues(view.lang).search(block.markdown) else "note", block
        elif isinstance(block, Quote) and not block.chat:
            yield "deed" if _cues(view.lang).search(block.text) else "quote", block
        elif isinstance(block, Quote) and block.text.count(" ") >= _WORDS_OF_SMALL_TALK:
            yield "event" if _cues(view.lang).search(block.text) else "chat", block
        elif isinstance(block, Paragraph):
            yield from (
                (_kind(one, in_a_fight=isinstance(part, Fight)), [one]) for one in block.sentences
            )
        elif isinstance(block, Fight):
            yield from _matter(view, block)


def _kind(sentence: Sentence, *, in_a_fight: bool) -> str:
    if sentence.turning_point == "fall":
        return "fall" if sentence.topic == "harm" else "event" if in_a_fight else "fight"
    if sentence.topic in ("outcome", "suspense"):
        return "fight"
    if sentence.turning_point in ("triumph", "disaster", "odds", "rare"):
        return "feat" if sentence.topic == "deed" else "striking"
    return sentence.topic


def _sentences(view: View, candidate: _Candidate) -> Sequence[Sentence]:
    matter = candidate.matter
    if isinstance(matter, Note):
        room = _WORDS_OF_A_SUMMARY if candidate.weight >= _WEIGHTS["frame"] else _WORDS_OF_A_NOTE
        text = stopped(capitalised(_heart_of(view, as_plain(view, matter.markdown), room)))
        return [Sentence(matter.entry, text, secret=matter.secret, topic="note")] if text else []
    if isinstance(matter, Quote):
        said: Message = Message("recap.quoted", text=first_sentences(matter.text, _WORDS_OF_A_NOTE))
        if matter.speaker:
            said = Message("recap.led-in", label=matter.speaker.name, sentence=said)
        text = stopped(typeset(said, view.lang))
        return [Sentence(matter.entry, text, secret=matter.secret, topic="quote")]
    return matter


def _heart_of(view: View, text: str, words: int) -> str:
    """Its opening; or if the news comes later, its first sentence and the one that holds it."""
    opening, cues = first_sentences(text, words), _cues(view.lang)
    first, *later = sentences_of(text)
    news = None if cues.search(opening) else next(filter(cues.search, later), None)
    return f"{first_sentences(first, 1)} {first_sentences(news, 1)}" if news else opening


@cache
def _cues(lang: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(wordlists(lang)['cues']))})", re.IGNORECASE)
