"""One session's recap, in one pass over its entries."""

from collections.abc import Iterable, Iterator
from functools import partial
from textwrap import shorten

from journal.events import GM, PLAYERS, Event, is_a, with_text
from journal.events.story import NoteWritten, SessionSummarised
from journal.messages import Joined, Message
from journal.table.history import Entry
from journal.table.state import Session
from journal.view import View
from projections.annals import annals_of
from projections.mishaps import attempt
from projections.narration import narrate_all
from projections.recap import sources
from projections.recap.aftermath import Aftermath
from projections.recap.disputes import audits_of, disputed_in
from projections.recap.gist import Gist
from projections.recap.model import Fight, LogLine, Paragraph, Recap, Scene, Sentence
from projections.recap.plot import Plot
from projections.recap.salvage import salvaged_scene, unshown
from projections.recap.voice import Voice
from projections.writing.prose import as_plain

# A recap tells the corrected story, and says nothing of the correcting.
_UNLOGGED = (
    "entry.doubted",
    "entry.voided",
    "entry.fixed",
    "entry.hidden",
    "entry.revealed",
    "line.remarked",
)
_EXCERPT = 90


def session_recap(view: View, session: Session, *, log: bool = True) -> Recap:
    """Without `log`, which narrates every entry and audits the disputed ones, it is quicker."""
    voice = Voice(view, session.number, disputed_in(view, session.first, session.last))
    plot, aftermath, gist = Plot(voice), Aftermath(voice), Gist(voice)
    lines: list[LogLine] = []

    def read(entry: Entry, interlude: str | None) -> None:
        plot.read(entry, interlude)
        aftermath.read(entry)
        gist.read(entry)
        if entry.after.session == session.number:
            aftermath.watch(entry, list(session.present))
        if interlude == "since" or session.number in (entry.before.session, entry.after.session):
            gist.reach(entry)
        if log and (line := _log_line(voice, entry)):
            lines.append(line)

    def pass_over(entry: Entry) -> None:
        plot.add(unshown(entry.number, all(map(voice.is_secret, entry.standing))))

    for entry, interlude in _entries(view, session):
        attempt(entry.number, partial(read, entry, interlude), partial(pass_over, entry))
    plot.close()
    scenes = [scene for stage in plot.stages if (scene := salvaged_scene(voice, stage))]
    sentences = list(sentences_in(scenes))
    loot = aftermath.loot()
    changes = [change for haul in loot for change in haul.changes]
    absent = dict.fromkeys(map(voice.id_today, session.absent))
    joined = (
        id
        for id in aftermath.acted
        if voice.kind(id) == "pc" or (session.imported and not voice.is_the_gm(id))
    )
    living = (id for id in map(voice.id_today, session.present) if id not in aftermath.departed)
    present = dict.fromkeys([*living, *joined])
    threads = [*gist.threads(), *(one for one in sentences if one.topic == "suspense")]
    if log:
        lines = _earlier_lines(voice, threads, lines) + lines
    is_empty = not (scenes or loot or plot.summary or plot.ending)
    return Recap(
        campaign=voice.say(view.about.title),
        edition=edition(voice),
        number=session.number,
        title=voice.say(voice.plain(session.title)),
        date=session.date,
        imported=session.imported,
        present=[voice.person(id) for id in present if id not in absent and voice.kind(id)],
        absent=[voice.person(id) for id in absent if voice.kind(id)],
        summary=plot.summary,
        scenes=scenes,
        turning_points=[one for one in sentences if one.turning_point],
        loot=loot,
        characters=aftermath.progress(),
        cast=[voice.person(id) for id in aftermath.cast if voice.kind(id)],
        rolls=plot.rolls,
        fights=plot.frays.count,
        log=lines,
        gist=gist.facts(plot.stages),
        ending=plot.ending,
        threads=threads,
        audits=audits_of(view, [*sentences, *changes]) if log else [],
        nothing=voice.say(_nothing(view, session)) if is_empty else None,
    )


def _nothing(view: View, session: Session) -> Message:
    """It says the same of a session whose every entry is secret."""
    is_open = session.number == view.now.session
    return Message("recap.empty" if is_open else "recap.nothing-told")


def edition(voice: Voice) -> str | None:
    """A warning on any copy that holds more than the players know."""
    reader = voice.view.audience.name
    if reader == PLAYERS:
        return None
    if reader == GM:
        return voice.say(Message("recap.edition.gm"))
    return voice.say(Message("recap.edition.character", name=voice.view.name(reader)))


def _entries(view: View, session: Session) -> Iterator[tuple[Entry, str | None]]:
    read: set[int] = set()
    for entries, interlude in (
        (sources.before(view, session), "before"),
        (sources.during(view, session), None),
        (sources.since(view, session), "since"),
    ):
        told = sources.with_revelations(view, entries, read)
        yield from ((entry, interlude) for entry in told if entry.standing)


def sentences_in(parts: Iterable[Scene | Fight]) -> Iterator[Sentence]:
    for block in (block for part in parts for block in part.blocks):
        if isinstance(block, Paragraph):
            yield from block.sentences
        elif isinstance(block, Fight):
            yield from sentences_in([block])


def _earlier_lines(voice: Voice, threads: list[Sentence], own: list[LogLine]) -> list[LogLine]:
    """A quest may have stayed open since an entry of another session."""
    missing = sorted({one.entry for one in threads} - {line.entry for line in own})
    entries = annals_of(voice.view).pick(missing) if missing else ()
    return [line for entry in entries if (line := _log_line(voice, entry))]


def _log_line(voice: Voice, entry: Entry) -> LogLine | None:
    events = [_abridged(voice.view, one) for one in entry.standing if one["type"] not in _UNLOGGED]
    told = narrate_all(voice.view, events)
    if not told:
        return None
    secret = all(map(voice.is_secret, events))
    return LogLine(entry.number, voice.plain(voice.say(Joined(told, " — "))), secret)


def _abridged(view: View, event: Event) -> Event:
    """The story has the notes in full, and the summary that stands."""
    if is_a(event, NoteWritten):
        excerpt = shorten(as_plain(view, event["text"]), _EXCERPT, placeholder="…")
        return with_text(event, excerpt or "…")
    return with_text(event, "") if is_a(event, SessionSummarised) else event
