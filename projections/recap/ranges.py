"""Several sessions as one document: a book, or a minute to read aloud before the next."""

import re
from collections.abc import Sequence

from journal.errors import Refusal
from journal.messages import Message, Text
from journal.table.state import Character, Session
from journal.text import fold
from journal.view import View
from projections.recap.model import Book, Portrait, Previously, Recap
from projections.recap.outline import outline
from projections.recap.portraits import RollCall
from projections.recap.session import edition, session_recap
from projections.recap.summary import cited_in, in_date_order
from projections.recap.voice import Voice
from projections.writing.typography import capitalised

WORDS_A_MINUTE = 150
_THREADS_ALOUD = 4
_SPAN = re.compile(r"\s*(\d{0,9})\s*(-|–|\.\.|à|to)?\s*(\d{0,9})\s*")


def sessions_in(view: View, spans: str) -> list[Session]:
    """`2-5`, `3`, `4-` for the fourth and all later, `-3`, or several of these with commas."""
    chosen: set[int] = set()
    numbers = sorted(view.now.sessions) or [view.session().number]
    for span in spans.split(","):
        found = _SPAN.fullmatch(span)
        if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
            raise Refusal("recap.bad-sessions", text=spans)
        first = view.session(int(found[1] or numbers[0])).number
        last = view.session(int(found[3] or numbers[-1])).number if found[2] else first
        if first > last:
            raise Refusal("recap.backwards", first=first, last=last)
        chosen.update(number for number in numbers if first <= number <= last)
    return [view.session(number) for number in sorted(chosen)]


def missed_by(view: View, word: str) -> tuple[str, list[Recap]]:
    """A character's name or their player's, and the recaps since they last played."""
    name, characters = _absentee(view, word)
    ids, missed = {one.id for one in characters}, list[Recap]()
    for session in reversed(in_date_order(view)):
        recap = session_recap(view, session)
        here = recap.cast if characters[0].kind == "npc" else recap.present
        if session.number == view.now.session and _is_only_begun(recap):
            continue  # they are back at the table, and want to know what they missed
        if ids.intersection(one.id for one in here):
            break
        missed.insert(0, recap)
    return name, missed


def _absentee(view: View, word: str) -> tuple[str, list[Character]]:
    played = [one for one in view.now.cast() if one.player and fold(one.player) == fold(word)]
    if played and not view.now.named(word):
        return played[0].player, played
    character = view.character(word)
    return Voice(view).name(character.id), [character]


def last_played(view: View) -> Recap:
    """The latest session in which something happened: the next may have been opened already."""
    latest = view.session()
    earlier = (one for one in reversed(view.now.sessions.values()) if one.first < latest.first)
    sessions = [latest, *sorted(earlier, key=lambda one: one.imported)]
    recaps = (session_recap(view, session) for session in sessions)
    played = next((one for one in recaps if not _is_only_begun(one)), None)
    return played or session_recap(view, latest)


def _is_only_begun(recap: Recap) -> bool:
    played = (scene for scene in recap.scenes if not scene.interlude)
    return not (
        recap.summary or recap.ending or any(scene.blocks or scene.routine for scene in played)
    )


def book(view: View, recaps: Sequence[Recap], absentee: str = "") -> Book:
    voice, roll = Voice(view), RollCall(view)
    chapters, logged = [], set[int]()
    for recap in recaps:
        roll.call(recap)
        chapters.append(recap._replace(log=[one for one in recap.log if one.entry not in logged]))
        logged.update(line.entry for line in recap.log)
    return Book(
        campaign=voice.say(view.about.title),
        edition=edition(voice),
        title=capitalised(voice.say(_title(recaps, absentee))),
        recaps=chapters,
        party=[_timeless(one) for one in roll.party() if one.sessions],
        others=list(map(_timeless, roll.others())),
    )


def _timeless(portrait: Portrait) -> Portrait:
    """Today's wounds and belongings would give away what comes after these sessions."""
    return portrait._replace(condition=None, figures=[], belongings=[])


def _title(recaps: Sequence[Recap], absentee: str) -> Text:
    numbers = [recap.number for recap in recaps]
    if absentee:
        return Message("recap.book.missed" if recaps else "recap.book.none-missed", name=absentee)
    if len(numbers) == 1:
        return Message("recap.session", number=numbers[0])
    if len(numbers) == numbers[-1] - numbers[0] + 1 > 2:
        return Message("recap.book.span", first=numbers[0], last=numbers[-1])
    return Message("recap.book.several", numbers=numbers)


def previously(view: View, recaps: Sequence[Recap]) -> Previously:
    voice = Voice(view)
    threads = recaps[-1].threads[-_THREADS_ALOUD:] if recaps else []
    room = WORDS_A_MINUTE - sum(len(one.text.split(" ")) for one in threads)
    plot = outline(view, recaps, room, framed=True, omit=[one.entry for one in threads])
    sentences = [*(one for passage in plot for one in passage.sentences), *threads]
    log, audits = cited_in(recaps, sentences)
    numbers = [recap.number for recap in recaps]
    campaign = voice.say(view.about.title)
    return Previously(campaign, edition(voice), numbers, plot, threads, log, audits)
