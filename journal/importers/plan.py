"""What an import would add to a campaign. Nothing is written here."""

from collections.abc import Container, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from journal.importers.earlier import (
    ById,
    Earlier,
    holders_of,
    imported_so_far,
    missed,
    no_longer_there,
    tells_too_much,
)
from journal.importers.evenings import Evening, evenings_of
from journal.importers.records import EXPORTED, Reading, Record
from journal.messages import Message, say
from journal.table.decide import LONG_GAP
from journal.text import fold
from journal.view import View

_LISTED = 20


class Plan(NamedTuple):
    new: list[tuple[Record, Evening]]
    already_present: int
    warnings: list[Message]
    disclosed: list[Earlier]  # imported as the GM's, which the GM now says are public
    completed: int  # of `new`, those that only hold the dice that an earlier import missed


def plan(view: View, reading: Reading) -> Plan:
    """A voided message counts as present, unless its whole import was taken back."""
    earlier = imported_so_far(view)
    held = {one.id: found for one in reading.records if (found := holders_of(one, earlier))}
    voided = view.history.story(0, view.head).voided_by
    evenings = evenings_of(reading.records)
    new = [(one, evenings[one.id]) for one in _lacking(view, reading, held, voided)]
    _join_sessions(view, {evening for _, evening in new}, earlier, held)
    present = [(one, found) for one in reading.records for found in held.get(one.id, ())]
    warnings = list(reading.warnings) if new else []
    if new and reading.is_edited_by_hand:
        gone = no_longer_there(view, earlier, {found.entry for _, found in present})
        warnings += _naming("import.rows-changed", [one for one in gone if one not in voided])
    present = [(one, found) for one, found in present if found.entry not in view.now.hidden]
    if reading.marks_privacy:
        exposed = [found.entry for one, found in present if tells_too_much(one, found)]
        warnings += _naming("import.now-private", exposed)
    disclosed = [
        found
        for one, found in present
        if not (reading.marks_privacy or one.private or found.public) and _may_disclose(view, found)
    ]
    completed = sum(record.id in held for record, _ in new)
    return Plan(new, len(reading.records) - len(new), warnings, disclosed, completed)


def title_of(evening: Evening, lang: str) -> str:
    """Sessions are public, so one that holds only secrets does not show its episode."""
    if all(record.private for record in evening.records):
        return ""
    is_bare = evening.episode.isdecimal()
    return say(lang, "import.episode", number=evening.episode) if is_bare else evening.episode


def _lacking(view: View, reading: Reading, held: ById, voided: Container[int]) -> Iterator[Record]:
    """The records that the campaign does not hold, and the dice that it missed of the others."""
    own = f"{EXPORTED}:{view.about.id}-"
    for record in reading.records:
        holders = held.get(record.id, [])
        if record.id.startswith(own) or any(one.entry in voided for one in holders):
            continue
        if rest := missed(view, record, holders) if holders else record:
            yield rest


def _naming(warning: str, entries: list[int]) -> list[Message]:
    listed = [f"#{entry}" for entry in entries[:_LISTED]]
    return [Message(warning, entries=listed)] if entries else []


def _may_disclose(view: View, earlier: Earlier) -> bool:
    """Not twice, and not the words of a secret NPC."""
    speaker = view.now.find(earlier.who)
    is_secret_npc = speaker and speaker.hidden and speaker.kind != "speaker"
    return not is_secret_npc and not view.now.is_revealed_to_all(earlier.entry)


def _join_sessions(view: View, evenings: Iterable[Evening], earlier: ById, held: ById) -> None:
    """An evening goes on where it began, even if the log was cleared between two saves."""
    titles = {fold(one.title): one.number for one in view.now.sessions.values() if one.imported}
    spans: dict[tuple[str, int], tuple[datetime, datetime]] = {}
    for source, (one, *_) in earlier.items():
        key = _program(source), one.session
        first, last = spans.get(key, (one.time, one.time))
        spans[key] = min(first, one.time), max(last, one.time)
    for evening in evenings:
        sessions = [held[one.id][0].session for one in evening.records if one.id in held]
        if sessions:
            evening.session = sessions[-1]
        elif title := title_of(evening, view.lang):
            evening.session = titles.get(fold(title))
        elif times := evening.times:
            start, end, program = min(times), max(times), _program(evening.records[0].id)
            near = (
                session
                for (source, session), (first, last) in spans.items()
                if source == program and start - last < LONG_GAP and first - end < LONG_GAP
            )
            evening.session = next(near, None)


def _program(source: str) -> str:
    return source.partition(":")[0]
