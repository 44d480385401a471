"""Carrying entries one by one, after this copy's own.

Most are restated, so that each says what the table saw. Corrections and disclosures act on the
entries around them, which differ here, so their commands are decided again.
"""

from collections.abc import Callable, Iterator
from functools import partial

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.events import GM, Event, corrects, each, first, is_a, is_correction
from journal.events.pictures import PictureAdded
from journal.events.record import EntryVoided, ImportFinished, KeyUsed, LineRemarked, LineTyped
from journal.events.story import RollMade, SessionEnded, SessionStarted
from journal.joining.own_side import OwnSide, moves_a_fight, sheets_changed
from journal.joining.renumber import Numbers
from journal.joining.report import Left, Report
from journal.joining.restating import NOT_CARRIED, restate, unproven
from journal.messages import Message
from journal.progress import Advance
from journal.store.copies import Fork, Theirs
from journal.table.command import Command
from journal.table.corrections.story import is_lasting, is_replacement, own_events
from journal.table.corrections.targets import as_named_today
from journal.table.interpreter import interpreter_of
from journal.table.scribe import Scribe
from journal.table.secrecy.veils import is_public
from journal.table.secrecy.witness import witness
from journal.table.sessions import next_number, reveal_seed, settle_seed
from journal.table.state import State
from journal.table.verbs.pictures import as_recorded

_DECIDED_AGAIN = ("undo", "void", "fix", "hide", "reveal")


class Carrier:
    def __init__(self, campaign: Campaign, other: Campaign, fork: Fork, report: Report) -> None:
        self._campaign, self._report = campaign, report
        self._their_past = other.view().history
        self._language = interpreter_of(campaign.system, campaign.lang)
        self._theirs = list(fork.theirs())
        in_common = {one.here for one in self._theirs}
        own = (events for events in fork.ours() if events[0]["entry"] not in in_common)
        self._own = OwnSide([event for events in own for event in events])
        self._at_parting = self._their_past.state(fork.shared, fork.shared)
        sessions = max(self._at_parting.sessions, default=0)
        self._numbers = Numbers(fork.shared, sessions, self._language.grammar.verbs)
        rolls = (each(RollMade, one.events) for one in self._theirs)
        thrown = (event["roll"] for some in rolls for event in some if not is_replacement(event))
        self._thrown_there = {str(roll["proof"]) for roll in thrown if "proof" in roll}
        self._unopened: Event | None = None  # a session that a left entry opened in passing
        self._changed: set[str] = set()

    def carry_all(self, advance: Advance) -> None:
        new = [event for one in self._theirs if one.here is None for event in one.events]
        if self._now.combat and self._own.fought and moves_a_fight(new):
            raise Refusal("join.two-fights")
        shared, last = self._report.shared, self._theirs[-1].number
        played = self._their_past.as_played(shared + 1, last, last)
        for theirs, entry in zip(self._theirs, played, strict=True):
            if theirs.here is None:
                self._attempt(theirs, entry.before)
            else:
                self._recognise(theirs, theirs.here)
            advance(1)
        both = filter(None, map(self._now.find, sorted(self._changed & self._own.changed)))
        if names := [one.name or Message("table.word.party") for one in both]:
            self._report.warnings.append(Message("join.both-changed", names=names))

    @property
    def _now(self) -> State:
        return self._campaign.view().now

    def _recognise(self, theirs: Theirs, here: int) -> None:
        self._report.already_present += 1
        self._numbers.entries[theirs.number] = here
        sessions = theirs.events[0]["session"], self._campaign.view().entry(here).session
        if sessions[0] and sessions[1] and not is_correction(theirs.events):
            self._numbers.sessions[sessions[0]] = sessions[1]

    def _attempt(self, theirs: Theirs, before: State) -> None:
        numbers, warnings = self._numbers, self._report.warnings
        sessions, warned = dict(numbers.sessions), len(warnings)
        try:
            with self._campaign.transaction():
                self._carry(theirs, before)
        except Refusal as refusal:
            if refusal.is_of_the_store:
                raise
            numbers.entries.pop(theirs.number, None)
            numbers.sessions = sessions
            del warnings[warned:]
            if start := first(SessionStarted, theirs.events):
                sessions.pop(start["number"], None)  # a voided session may have had its number
                self._unopened = start if is_lasting(start) else None
            line = first(LineTyped, theirs.events)
            self._report.left.append(
                Left(theirs.number, line["text"] if line else "…", refusal.cause)
            )
        else:
            self._report.carried[theirs.number] = numbers.entries[theirs.number]

    def _carry(self, theirs: Theirs, before: State) -> None:
        if any(event["type"] == "phrase.added" for event in theirs.events):
            raise Refusal("join.phrase")
        line = first(LineTyped, theirs.events)
        command = line and self._command(theirs, line, before)
        self._retire_shared_seed()
        write: Callable[[Scribe], None]
        if line and command and command.verb in _DECIDED_AGAIN:
            write = partial(self._decide_again, theirs, line["text"], command)
        else:
            write = partial(self._restate, list(self._with_session(theirs)), command)
        self._numbers.entries[theirs.number] = self._now.entry + 1
        played = self._campaign.record(partial(self._sign, theirs, write), theirs.events[0]["time"])
        self._changed |= sheets_changed(played.events)

    def _command(self, theirs: Theirs, line: LineTyped, before: State) -> Command | None:
        """With its target spelt out. None for a line of format 1 that no longer reads."""
        marker = next(filter(corrects, theirs.events), None)
        if marker and "command" not in line and marker["type"] == "entry.fixed":
            target, known = marker["target"], theirs.number - 1
            then = as_named_today(self._their_past.state(target - 1, known), before)
            retold = next(filter(is_replacement, each(LineTyped, theirs.events)))
            return Command("fix", entry=target, parts=(self._language.command_of(retold, then),))
        try:
            command = self._language.command_of(line, before)
        except Refusal:
            if marker or any(event["type"].startswith("entry.") for event in theirs.events):
                raise
            return None
        return command._replace(entry=marker["target"]) if marker else command

    def _sign(self, theirs: Theirs, write: Callable[[Scribe], None], scribe: Scribe) -> None:
        write(scribe)
        settle_seed(scribe)
        for key in dict.fromkeys(
            [*(one["key"] for one in each(KeyUsed, theirs.events)), theirs.key]
        ):
            scribe.emit(KeyUsed, audience=GM, key=key, lasting=True)
        for event in scribe.events:
            event["joined"] = theirs.number
        self._report.warnings += [one for one in scribe.warnings if one.key.startswith("join.")]

    def _restate(self, events: list[Event], command: Command | None, scribe: Scribe) -> None:
        start = next((one["first"] for one in each(ImportFinished, events)), 0)
        events = [self._numbers.event(unproven(event, self._thrown_there)) for event in events]
        if closing := first(ImportFinished, events):
            # Some of its messages may have been here already, among entries that are not its own.
            carried = (here for there, here in self._report.carried.items() if there >= start)
            closing["first"] = min(carried, default=scribe.entry)
        if command and (line := first(LineTyped, events)):
            line["command"] = self._numbers.command(command).as_json()
        restate(scribe, events, self._own.revealed)

    def _decide_again(self, theirs: Theirs, typed: str, command: Command, scribe: Scribe) -> None:
        command = self._numbers.command(command)
        self._own.require_no_clash(command)
        if author := theirs.events[0].get("author"):
            scribe.author = self._numbers.id(author)
        if added := first(PictureAdded, theirs.events):  # its file is on the other computer
            scribe.world = scribe.world._replace(read_picture=lambda *_: as_recorded(added))
        self._language.perform(scribe, command)
        witness(scribe)
        if any("undo" in event for event in each(EntryVoided, theirs.events)):
            next(each(EntryVoided, scribe.events))["undo"] = True
        if command.verb != "hide" and _tells(scribe.events) and not _tells(theirs.events):
            raise Refusal("join.hidden-here")
        scribe.sealed(typed, command)

    def _with_session(self, theirs: Theirs) -> Iterator[Event]:
        """The events to restate, once a session that they begin has its number and its room."""
        events = [event for event in theirs.events if not event["type"].startswith(NOT_CARRIED)]
        late, session = self._unopened, events[0]["session"]
        is_due = session not in self._numbers.sessions and not first(SessionStarted, events)
        if late and late["session"] == session and is_due:
            events.insert(events[0]["type"] == "line.typed", {**late, "entry": theirs.number})
        ends = first(SessionEnded, events)
        for event in events:
            if is_a(event, SessionEnded) and event["number"] not in self._numbers.sessions:
                continue  # nothing of that session was carried
            if not is_a(event, SessionStarted) or self._make_room(event, ends):
                yield event

    def _make_room(self, start: SessionStarted, ends: SessionEnded | None) -> bool:
        """False if it is the evening that this copy has open too."""
        current, sessions = self._now.open_session(), self._numbers.sessions
        if current and "imported" not in start:
            is_ours = current.number not in sessions.values()
            if is_ours and is_lasting(start) and current.date == start["date"]:
                sessions[start["number"]] = current.number
                return False
            if not ends or sessions.get(ends["number"]) != current.number:
                self._campaign.record(partial(_end_session, current.number))
                self._report.warnings.append(Message("join.session-closed", number=current.number))
        sessions[start["number"]] = next_number(self._now)
        return True

    def _retire_shared_seed(self) -> None:
        """The other copy may have shown it, or drawn the dice that would come next here."""
        seed = self._now.seed
        if seed.live and seed.entry <= self._report.shared:
            words = Message("join.new-seed").say(self._campaign.lang)
            self._campaign.record(partial(_change_seed, words))


def _tells(events: list[Event]) -> bool:
    """Whether players see more of it than an NPC's fall."""
    public = filter(is_public, own_events(events))
    return any(event["type"] not in ("character.seen", "entry.hidden") for event in public)


def _end_session(number: int, scribe: Scribe) -> None:
    scribe.emit(SessionEnded, number=number)
    reveal_seed(scribe)


def _change_seed(words: str, scribe: Scribe) -> None:
    scribe.emit(LineRemarked, text=words)
    reveal_seed(scribe)
    settle_seed(scribe)
