"""Every snapshot that a fold would trust, against a replay from the start.

The replay goes from one snapshot's entry to the next, and starts each stretch only from a state
that it worked out itself or found equal to one. So history is folded once for each audience.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from operator import itemgetter
from pathlib import Path

from journal.alongside import Counts
from journal.campaign import Campaign
from journal.errors import Refusal
from journal.events import GM, PLAYERS, Event, corrects
from journal.events.record import Correction
from journal.evidence.findings import MALFORMED, Findings
from journal.store.recent import Recent
from journal.store.snapshots import Snapshots, seal_of
from journal.store.stream import Stream
from journal.table.history import History, Stamp
from journal.table.secrecy.audience import Audience
from journal.table.state import State

_RECENT_STATES = 8


class Inspected(Recent):
    """Its corrections are those that were checked, rather than those that the index finds."""

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self._corrections: list[Correction] = []

    def add(self, events: list[Event]) -> None:
        super().add(events)
        self._corrections += filter(corrects, events)

    def corrections(self, first: int, last: int, reach: int) -> list[Event]:
        start = bisect_left(self._corrections, first, key=itemgetter("entry"))
        end = bisect_right(self._corrections, last, key=itemgetter("entry"))
        return [event for event in self._corrections[start:end] if event["reach"] <= reach]


class Replayed:
    """One audience's states that are known to be right, in place of its stored snapshots."""

    def __init__(self, stored: Snapshots) -> None:
        self._stored = stored
        self._states: deque[tuple[int, State]] = deque(maxlen=_RECENT_STATES)
        self.sound: list[int] = []  # the entries whose stored snapshots were found right

    def latest(self, audience: str, last: int, stamp: Stamp) -> tuple[int, State] | None:
        for entry, state in reversed(self._states):
            if entry <= last:
                return entry, state.fork()
        index = bisect_right(self.sound, last)
        return self._stored.latest(audience, self.sound[index - 1], stamp) if index else None

    def save(self, audience: str, entry: int, stamp: Stamp, state: State) -> None:
        self._states.append((entry, state))


class SnapshotCheck:
    def __init__(self, campaign: Campaign, findings: Findings) -> None:
        self._findings = findings
        self._stored = campaign.snapshots
        self._recent = Inspected(campaign.stream)
        self._seals = self._stored.seals()
        self._series: dict[str, tuple[History, Replayed]] = {}
        self._entry: list[Event] = []
        self._head = b""
        known = _known_to_gm(campaign)
        for name in {GM, *(name for seals in self._seals.values() for name in seals)}:
            replayed, audience = Replayed(self._stored), Audience(name, known)
            history = History(self._recent, replayed, campaign.system, audience)
            self._series[name] = history, replayed

    def follow(self, event: Event, head: bytes) -> None:
        if self._entry and event["entry"] != self._entry[0]["entry"]:
            self._close_entry()
        self._entry.append(event)
        self._head = head

    def finish(self) -> None:
        """Replays the last stretch too, so that a campaign which verifies also opens."""
        if self._entry:
            last = self._entry[0]["entry"]
            self._close_entry()
            self._replay(GM, last)

    def read(self, stream: Stream, last: int) -> None:
        """In place of `follow`, for a chain that is checked elsewhere."""
        for self._entry in stream.entries(0, last):
            if (entry := self._entry[0]["entry"]) in self._seals:
                self._head = stream.head(entry).hash
            self._close_entry()
        self._replay(GM, last)

    def _close_entry(self) -> None:
        entry = self._entry[0]["entry"]
        self._recent.add(self._entry)
        self._entry = []
        for name, seal in self._seals.get(entry, {}).items():
            history, replayed = self._series[name]
            trusted = seal == seal_of(self._head, history.stamp(entry))
            if not trusted or (state := self._replay(name, entry)) is None:
                continue
            history.keep_snapshot(entry, state)
            self._findings.snapshots += 1
            same = self._stored.holds(name, entry, state)
            if same:
                replayed.sound.append(entry)
            else:
                key = "evidence.snapshot-unreadable" if same is None else "evidence.snapshot-edited"
                self._findings.add(entry, key, audience=name)

    def _replay(self, name: str, entry: int) -> State | None:
        """None once the events are at fault: every later snapshot would differ, to no purpose."""
        if self._findings.events_at_fault:
            return None
        try:
            return self._series[name][0].state(entry, entry)
        except (Refusal, *MALFORMED):
            self._findings.add(entry, "evidence.cannot-replay")
            return None


def replay_alone(folder: Path) -> Counts | None:
    """The number of events and of snapshots, if all is well with them."""
    findings = Findings()
    with Campaign.open(folder) as campaign:
        campaign.stream.database.all("BEGIN")
        head = campaign.stream.head()
        SnapshotCheck(campaign, findings).read(campaign.stream, head.entry)
    return [head.position, findings.snapshots] if findings.ok else None


def _known_to_gm(campaign: Campaign) -> State:
    """What is revealed and hidden decides which of the players' snapshots are in use."""
    try:
        state = campaign.view().now
        Audience(PLAYERS, state).stamp(state.entry)
    except (Refusal, *MALFORMED):
        return State()  # the replay finds out why
    return state
