"""Every snapshot that a fold would trust, against a replay from the start.

The replay goes from one snapshot's entry to the next, and starts each stretch only from a state
that it worked out itself or found equal to one. So history is folded once for each audience.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.events import CORRECTIONS, GM, PLAYERS, Event
from journal.evidence.findings import MALFORMED, Findings
from journal.store.snapshots import Snapshots, Stamp, seal_of
from journal.store.stream import Stream
from journal.table.audience import Audience
from journal.table.history import History
from journal.table.state import State

_RECENT_ENTRIES = 1000
_RECENT_STATES = 8


class Recent:
    """The stream, with the entries just read served from memory rather than parsed again."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._entries: deque[list[Event]] = deque(maxlen=_RECENT_ENTRIES)
        self._corrections: list[Event] = []

    def add(self, events: list[Event]) -> None:
        self._entries.append(events)
        self._corrections += [event for event in events if event["type"] in CORRECTIONS]

    def entries(self, first: int, last: int) -> Iterator[list[Event]]:
        oldest = self._entries[0][0]["entry"]
        yield from self._stream.entries(first, min(last, oldest - 1))
        yield from islice(self._entries, max(first - oldest, 0), max(last + 1 - oldest, 0))

    def events_of(self, types: Sequence[str], first: int, last: int) -> Iterator[Event]:
        if types != CORRECTIONS:
            return self._stream.events_of(types, first, last)
        start, end = (
            bisect_right(self._corrections, entry, key=lambda event: event["entry"])
            for entry in (first - 1, last)
        )
        return iter(self._corrections[start:end])

    def events_following(self, first: int, last: int) -> list[Event]:
        return self._stream.events_following(first, last)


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
        self._recent = Recent(campaign.stream)
        self._seals = self._stored.seals()
        self._series: dict[str, tuple[History, Replayed]] = {}
        self._entry: list[Event] = []
        self._head = b""
        known = _known_to_gm(campaign)
        for name in {GM, *(name for seals in self._seals.values() for name in seals)}:
            replayed, audience = Replayed(self._stored), Audience(name, known)
            self._series[name] = (
                History(self._recent, replayed, campaign.system, audience),
                replayed,
            )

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


def _known_to_gm(campaign: Campaign) -> State:
    """What is revealed and hidden decides which of the players' snapshots are in use."""
    try:
        state = campaign.view().now
        Audience(PLAYERS, state).stamp(state.entry)
    except (Refusal, *MALFORMED):
        return State()  # the replay finds out why
    return state
