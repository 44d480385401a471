"""What a correction changes further on, found by telling the story with and without it."""

from collections.abc import Iterator

from journal.errors import Refusal
from journal.events import Event, is_a, is_correction, keys_of, page_of, pages_of, subjects, who_of
from journal.events.characters import CharacterMerged
from journal.events.record import Correction, EntryDoubted
from journal.events.world import PLAIN, PageMerged
from journal.table.command import Command
from journal.table.corrections.carrying import Carrier
from journal.table.corrections.drift import drift_of, knock_on
from journal.table.corrections.report import MAX_DRIFTS, Consequences, Drift
from journal.table.corrections.retrial import command_behind, inputs_differ, missing_from
from journal.table.corrections.story import is_lasting, own_events
from journal.table.history import Entry
from journal.table.scribe import Scribe

_ORPHANS_LISTED = 10


def weigh(scribe: Scribe, marker: Correction, *, in_secret: bool) -> Consequences:
    """Records what the correction carries with it, and what it leaves in doubt.

    Refuses one that would leave later entries about nobody, or in no session.
    """
    walk = _Walk(scribe, marker, in_secret)
    orphans = [now.number for was, now in walk if _is_orphan(now) and not _is_orphan(was)]
    if orphans:
        listed = [f"#{number}" for number in orphans[:_ORPHANS_LISTED]]
        if len(orphans) > _ORPHANS_LISTED:
            listed.append("…")
        target = marker["target"]
        raise Refusal("table.others-depend", entry=target, count=len(orphans), entries=listed)
    return walk.found


class _Walk:
    """Through both stories at once. Each entry is reviewed, and then told again if it changed."""

    def __init__(self, scribe: Scribe, marker: Correction, in_secret: bool) -> None:
        self._scribe = scribe
        self._target, self._reach = marker["target"], marker["reach"]
        self._carrier = Carrier(scribe, marker, in_secret=in_secret)
        self._turns_drifted = False
        self.found = Consequences(scribe.state, [], [], [], [], {}, [])

    def __iter__(self) -> Iterator[tuple[Entry, Entry]]:
        scribe, head = self._scribe, self._scribe.entry - 1
        without = scribe.world.past.entries(self._reach, head, head)
        retelling = scribe.world.past.retell(self._reach, head, scribe.events)
        for was, now in zip(without, retelling, strict=True):
            if was.taken_back != now.taken_back:  # thousands perhaps, and nothing to say of each
                self.found = self.found._replace(state=now.after)
                continue
            if now.number != self._target and not is_correction(now.events):
                written = len(scribe.events)
                self._review(was, now)
                now = retelling.amend(scribe.events[written:])
            self._note(was, now)
            yield was, now

    def _review(self, was: Entry, now: Entry) -> None:
        if now.voided:
            if not was.voided:
                self._carrier.show_fall(now)
            return
        # What an earlier correction did to it has lapsed, or come back: it is judged afresh.
        is_reopened = was.voided or (was.fixed_by, was.doubted_by) != (now.fixed_by, now.doubted_by)
        command = None
        if is_reopened or inputs_differ(was, now):
            command = command_behind(was, now, self._scribe.world)
        drift = self._settle(command, None if is_reopened else was, now) if command else None
        if self._has_room and (drift := drift or knock_on(now, self.found.drifts)):
            self._doubt(now, drift, is_turn=bool(command and command.verb == "next"))

    def _settle(self, command: Command, was: Entry | None, now: Entry) -> Drift | None:
        if command.verb == "next":
            self._carrier.carry_turn(now, command)
        elif command.verb == "damage" or self._carrier.rests_on_change(now):
            return self._carrier.carry(now, command)
        drift = drift_of(command, was, now, self._scribe.world) if self._has_room else None
        return _of_turns_alone(drift) if drift and command.verb == "next" else drift

    @property
    def _has_room(self) -> bool:
        return len(self.found.drifts) < MAX_DRIFTS

    def _doubt(self, entry: Entry, drift: Drift, *, is_turn: bool) -> None:
        if not (is_turn and self._turns_drifted):  # one turn out of order puts all the rest out
            self.found.drifts.append(drift)
            audience, number = self._carrier.audience_of_doubt(entry), entry.number
            self._scribe.emit(EntryDoubted, **audience, target=number, corrected=self._target)
        self._turns_drifted |= is_turn

    def _note(self, was: Entry, now: Entry) -> None:
        self.found = found = self.found._replace(state=now.after)
        if now.number == self._target:
            found.struck.extend(_struck(was, now))
        if was.standing == now.standing or is_correction(now.events):
            return
        self._carrier.note_change(was, now)
        if now.number == self._target:
            return
        if was.fixed_by == now.fixed_by or was.voided != now.voided:
            lost = [event for event in was.standing if event not in now.standing]
            self._note_move(now, lost, [one for one in now.standing if one not in was.standing])
        elif now.number != self._reach:  # which an undone fix gives back, and `struck` tells of
            lost = missing_from(now.standing, was.standing)
            self._note_move(now, lost, missing_from(was.standing, now.standing))

    def _note_move(self, entry: Entry, lost: list[Event], gained: list[Event]) -> None:
        found = self.found
        if lost or gained:
            kept = found.reworked if lost and gained else found.fallen if lost else found.restored
            kept.append(entry)
            found.moved[entry.number] = gained or lost


def _of_turns_alone(drift: Drift) -> Drift | None:
    """The rest of a `next` is carried."""
    lost, gained = (
        [event for event in some if event["type"] in ("turn.began", "round.began")]
        for some in (drift.lost, drift.gained)
    )
    return drift._replace(lost=lost, gained=gained) if lost or gained or drift.refusal else None


def _struck(was: Entry, now: Entry) -> list[Event]:
    spared = [event["type"] for event in now.standing] if now.voided else []
    return [one for one in own_events(was.standing) if one["type"] not in spared]


def _is_orphan(entry: Entry) -> bool:
    """Whether its session or one of its subjects is gone, or a name that it gives is taken."""
    if entry.voided or is_correction(entry.events):
        return False
    if entry.session is not None and entry.session not in entry.after.sessions:
        return True
    for event in entry.standing:
        named = [*subjects(event), *([event["into"]] if is_a(event, CharacterMerged) else ())]
        if not is_lasting(event) and not all(map(entry.after.find, named)):
            return True
        if _lost_its_page(entry, event) or _lost_its_name(entry, event):
            return True
    return False


def _lost_its_name(entry: Entry, event: Event) -> bool:
    """To another character, at an earlier place."""
    is_naming = "name" in event and event["type"].startswith("character.")
    other = entry.before.named(str(keys_of(event)["name"])) if is_naming else None
    return other is not None and other.id != who_of(event) and other.kind != "speaker"


def _lost_its_page(entry: Entry, event: Event) -> bool:
    """Or gives a name that a page has since been given, at an earlier place."""
    into = [event["into"]] if is_a(event, PageMerged) else []
    if not all(map(entry.after.bearer, [*pages_of(event), *into])):
        return True
    is_naming = "name" in event and event["type"].startswith(("page.", "character."))
    other = entry.before.page_named(str(keys_of(event)["name"])) if is_naming else None
    if other is None or other.id == page_of(event):
        return False
    return other.kind != PLAIN or page_of(event) is not None
