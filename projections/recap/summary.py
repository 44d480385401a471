"""The campaign in brief: a chapter a session, the party as it stands, the faces that recur."""

from collections import Counter
from collections.abc import Callable

from journal.events import each
from journal.events.story import NoteWritten
from journal.messages import Message
from journal.table.state import Character, Session
from journal.view import View
from projections.bookmarks import bookmarked
from projections.recap import sources
from projections.recap.aftermath import condition, figures, holding
from projections.recap.model import (
    Chapter,
    LogLine,
    Note,
    Portrait,
    Quote,
    Recap,
    Sentence,
    Summary,
)
from projections.recap.session import edition, session_recap
from projections.recap.voice import Voice

_TURNING_POINTS_A_CHAPTER = 3
_BEST_FIRST = ("triumph", "disaster", "odds", "fall", "rare", "points")
_OTHERS_SHOWN = 24


def in_date_order(view: View) -> list[Session]:
    """Numbers follow the order of recording, so last year's import may be session 12."""
    return sorted(view.now.sessions.values(), key=lambda one: (one.date, one.number))


def campaign_summary(
    view: View, *, log: bool = False, recap_of: Callable[[Session], Recap] | None = None
) -> Summary:
    """It holds one session's recap at a time. `log` adds the line of each entry that it cites."""
    view = bookmarked(view)
    voice = Voice(view)
    chapters, rolls, fights = [], 0, 0
    seen: dict[str, list[int]] = {}
    lines: list[LogLine] = []
    for session in in_date_order(view):
        recap = recap_of(session) if recap_of else session_recap(view, session, log=log)
        chapters.append(chapter := _chapter(recap))
        cited = {
            one.entry for one in (chapter.summary, chapter.quote, *chapter.turning_points) if one
        }
        lines += [line for line in recap.log if line.entry in cited]
        rolls, fights = rolls + recap.rolls, fights + recap.fights
        for person in dict.fromkeys([*recap.present, *recap.cast]):
            if person not in recap.absent:
                seen.setdefault(person.id, []).append(recap.number)
    everyone = [one for one in view.now.characters.values() if not one.merged_into]
    party = [one for one in everyone if one.kind == "pc"]
    return Summary(
        campaign=voice.say(view.about.title),
        edition=edition(voice),
        sessions=chapters,
        party=[_portrait(voice, one, seen) for one in party],
        belongings=_belongings(voice, view.now.party),
        others=[_portrait(voice, one, seen) for one in _recurring(everyone, seen)],
        notes=[
            Note(entry.number, event["text"], voice.is_secret(event))
            for entry in sources.unclaimed(view)
            for event in each(NoteWritten, entry.standing)
        ],
        rolls=rolls,
        fights=fights,
        log=lines,
    )


def _chapter(recap: Recap) -> Chapter:
    quotes = [one for scene in recap.scenes for one in scene.blocks if isinstance(one, Quote)]
    return Chapter(
        number=recap.number,
        title=recap.title,
        date=recap.date,
        imported=recap.imported,
        present=recap.present,
        summary=recap.summary,
        scenes=[scene.title for scene in recap.scenes if scene.title and not scene.interlude],
        turning_points=_best(recap.turning_points),
        quote=quotes[-1] if quotes else None,
    )


def _best(turning_points: list[Sentence]) -> list[Sentence]:
    """The last of each kind, since evenings build up, before a second of any. In story order."""
    later: Counter[str | None] = Counter()
    ranks = {}
    for one in reversed(turning_points):
        ranks[one] = later[one.turning_point], _BEST_FIRST.index(one.turning_point)
        later[one.turning_point] += 1
    feats = sorted(ranks, key=lambda one: (one.turning_point == "points", ranks[one]))
    return [one for one in turning_points if one in feats[:_TURNING_POINTS_A_CHAPTER]]


def _recurring(everyone: list[Character], seen: dict[str, list[int]]) -> list[Character]:
    """NPCs met more than once, or described and still in the story. The most often met first."""
    met = (one for one in everyone if one.kind == "npc" and one.id in seen)
    kept = [one for one in met if len(seen[one.id]) > 1 or (one.description and not one.retired)]
    return sorted(kept, key=lambda one: -len(seen[one.id]))[:_OTHERS_SHOWN]


def _portrait(voice: Voice, character: Character, seen: dict[str, list[int]]) -> Portrait:
    has_gauges = character.kind == "pc" and character.sheet is not None
    retired = voice.say(Message("recap.retired")) if character.retired else None
    return Portrait(
        *voice.person(character.id),
        description=voice.say(character.description),
        condition=condition(voice, character) or retired,
        figures=figures(voice, character, character) if has_gauges else [],
        belongings=_belongings(voice, character),
        sessions=seen.get(character.id, []),
    )


def _belongings(voice: Voice, character: Character) -> list[str]:
    counters = [
        voice.say(Message("recap.counter", name=voice.view.system.word(name), value=value))
        for name, value in character.counters.items()
        if value
    ]
    return [holding(item, count) for item, count in character.items.items()] + counters
