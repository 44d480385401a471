"""The campaign in brief: a chapter a session, the party as it stands, the faces that recur."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from journal.events import each
from journal.events.story import NoteWritten
from journal.table.state import Session
from journal.view import View
from projections.bookmarks import bookmarked
from projections.recap import sources
from projections.recap.model import Audit, Chapter, LogLine, Note, Quote, Recap, Sentence, Summary
from projections.recap.outline import outline
from projections.recap.portraits import RollCall, belongings
from projections.recap.session import edition, sentences_in, session_recap
from projections.recap.voice import Voice

_TURNING_POINTS_A_CHAPTER = 3
_WORDS_A_CHAPTER = 130
_BEST_FIRST = ("triumph", "disaster", "odds", "fall", "rare", "points")


def in_date_order(view: View) -> list[Session]:
    """Numbers follow the order of recording, so last year's import may be session 12."""
    return sorted(view.now.sessions.values(), key=lambda one: (one.date, one.number))


def campaign_summary(
    view: View,
    *,
    log: bool = False,
    made: Callable[[Session], tuple[Recap, Chapter]] | None = None,
) -> Summary:
    """It holds one session's recap at a time. `log` adds the line of each entry that it cites."""
    view = bookmarked(view)
    voice, roll, latest = Voice(view), RollCall(view), view.now.latest_session()
    chapters, rolls, fights = [], 0, 0
    lines: list[LogLine] = []
    audits: list[Audit] = []
    threads: list[Sentence] = []
    for session in in_date_order(view):
        recap, chapter = made(session) if made else recap_and_chapter(view, session, log=log)
        chapters.append(chapter)
        own_threads = recap.threads if session == latest else []
        own_lines, own_audits = cited_in([recap], [*_told_in(chapter), *own_threads])
        lines, audits, threads = lines + own_lines, audits + own_audits, threads + own_threads
        rolls, fights = rolls + recap.rolls, fights + recap.fights
        roll.call(recap)
    return Summary(
        campaign=voice.say(view.about.title),
        edition=edition(voice),
        sessions=chapters,
        party=roll.party(),
        belongings=belongings(voice, view.now.party),
        others=roll.others(),
        notes=[
            Note(entry.number, event["text"], voice.is_secret(event))
            for entry in sources.unclaimed(view)
            for event in each(NoteWritten, entry.standing)
        ],
        rolls=rolls,
        fights=fights,
        log=one_line_each(lines),
        threads=threads,
        audits=audits,
    )


def recap_and_chapter(view: View, session: Session, *, log: bool) -> tuple[Recap, Chapter]:
    recap = session_recap(view, session, log=log)
    return recap, chapter_of(view, recap)


def chapter_of(view: View, recap: Recap) -> Chapter:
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
        quote=next((one for one in reversed(quotes) if not one.chat), None),
        plot=outline(view, [recap], _WORDS_A_CHAPTER, framed=False),
        quests=[one for one in sentences_in(recap.scenes) if one.topic == "quest"],
        ending=recap.ending,
    )


def cited_in(
    recaps: Sequence[Recap], told: Iterable[Sentence | Note | Quote]
) -> tuple[list[LogLine], list[Audit]]:
    """Of the recaps' logs and audits, what an abridgement leads to."""
    cited: set[int | None] = set()
    disputed: set[int | None] = set()
    for one in told:
        cited.add(one.entry)
        if isinstance(one, Sentence):
            cited.update(one.sources)
            disputed.add(one.disputed)
    lines = [line for recap in recaps for line in recap.log if line.entry in cited]
    audits = [audit for recap in recaps for audit in recap.audits if audit.entry in disputed]
    return one_line_each(lines), audits


def one_line_each(lines: Iterable[LogLine]) -> list[LogLine]:
    """A quest that stays open is cited by one session after another."""
    return list({line.entry: line for line in lines}.values())


def _told_in(chapter: Chapter) -> list[Sentence | Note | Quote]:
    plot = (one for passage in chapter.plot for one in passage.sentences)
    told = (
        chapter.summary,
        chapter.ending,
        chapter.quote,
        *chapter.turning_points,
        *chapter.quests,
        *plot,
    )
    return list(filter(None, told))


def _best(turning_points: list[Sentence]) -> list[Sentence]:
    """The last of each kind, since evenings build up, before a second of any. In story order."""
    later: Counter[str | None] = Counter()
    ranks = {}
    for one in reversed(turning_points):
        ranks[one] = later[one.turning_point], _BEST_FIRST.index(one.turning_point)
        later[one.turning_point] += 1
    feats = sorted(ranks, key=lambda one: (one.turning_point == "points", ranks[one]))
    return [one for one in turning_points if one in feats[:_TURNING_POINTS_A_CHAPTER]]
