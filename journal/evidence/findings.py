"""What `verify` finds: every problem, each at its entry, and a tally of what it could check."""

from collections import Counter
from typing import NamedTuple

from journal.messages import Message

# An altered event may hold anything, and whatever reads it may fail in any of these ways.
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)
ROLL_STATES = ("verified", "sealed", "typed", "declared", "imported", "withheld", "failed")


class Problem(NamedTuple):
    entry: int
    cause: Message


class Findings:
    def __init__(self) -> None:
        self.campaign: str | None = None
        self.entry = 0  # the last
        self.events = 0
        self.absent = 0  # announced by an export's first line, and not there
        self.secret = 0  # bare leaves of events that were never public
        self.secret_entries = 0  # that hold nothing else: every entry's typed line is such a leaf
        self.withheld = 0  # bare leaves of public events
        self.snapshots = 0
        self.rolls: Counter[str] = Counter()
        self.voided_rolls = 0  # generated ones
        self.pinned: int | None = None  # the latest entry that a receipt vouches for
        self.events_at_fault = False  # rather than only pictures, or snapshots, which are a cache
        self._problems: dict[tuple[int, str], Problem] = {}

    def add(self, entry: int, key: str, /, **values: object) -> None:
        """Said once an entry, however many of its events it holds for."""
        self._problems.setdefault((entry, key), Problem(entry, Message(key, **values)))
        self.events_at_fault |= not key.startswith(("evidence.snapshot", "evidence.picture"))

    @property
    def ok(self) -> bool:
        return not self._problems

    @property
    def problems(self) -> list[Problem]:
        return sorted(self._problems.values(), key=lambda problem: problem.entry)

    def as_json(self, lang: str) -> dict[str, object]:
        problems = [
            {"entry": entry, "code": cause.code, "message": cause.say(lang)}
            for entry, cause in self.problems
        ]
        return {
            "ok": self.ok,
            "problems": problems,
            "campaign": self.campaign,
            "entry": self.entry,
            "pinned": self.pinned if self.ok else None,
            "events": self.events,
            "absent": self.absent,
            "secret": self.secret,
            "secret_entries": self.secret_entries,
            "withheld": self.withheld,
            "snapshots": self.snapshots,
            "rolls": {state: self.rolls[state] for state in ROLL_STATES},
            "voided_rolls": self.voided_rolls,
        }
