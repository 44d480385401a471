"""The corrected story: which events still stand, once voids and fixes are taken into account.

Folds, listings, audits and the verifier all ask a `Story`. Nothing else works this out.
"""

from collections.abc import Callable, Iterable

from journal.events import Event, is_a, keys_of, who_of
from journal.events.record import Correction, EntryVoided


def is_lasting(event: Event) -> bool:
    """Out of reach of any correction or `hide`: a seed, or a session opened in passing."""
    return "lasting" in event


def is_replacement(event: Event) -> bool:
    """Recorded by a `fix`, and told at the place of the entry that it replaces."""
    return "place" in event


def own_events(events: Iterable[Event]) -> list[Event]:
    """Those that stand or fall with their entry."""
    return [event for event in events if "lasting" not in event]


def _is_spared(event: Event, marker: EntryVoided) -> bool:
    if event["type"] == "session.started":
        return keys_of(event)["number"] in marker.get("spares_sessions", ())
    return who_of(event) in marker.get("spares_cast", ())


class Story:
    """`read` gives the events of an entry, as recorded and as this audience sees them."""

    def __init__(self, markers: Iterable[Correction], read: Callable[[int], list[Event]]) -> None:
        self._read = read
        self.voided_by: dict[int, int] = {}
        self.fixed_by: dict[int, int] = {}
        self.taken_back: dict[int, EntryVoided] = {}  # the entries of whole imports
        self._asked_by: dict[int, int] = {}  # as `fixed_by`, less the fixes that were carried
        self._fallen: set[int] = set()
        self._fights_spared: set[int] = set()  # the entries whose fight outlives their void
        self._met: set[int] = set()
        # Latest first, since a correction counts only if no later one voids it.
        for marker in sorted(markers, key=lambda marker: -marker["entry"]):
            if marker["entry"] not in self.voided_by and not self.has_lapsed(
                marker["entry"], marker.get("carried", 0)
            ):
                self._note(marker)
        self._first_void = min(self.voided_by, default=None)

    def is_voided(self, number: int) -> bool:
        """By a correction, or with an entry that it follows from. Ask after `standing`."""
        return number in self.voided_by or number in self._fallen

    def standing(self, recorded: list[Event]) -> list[Event]:
        """The events told at this entry's place. Every earlier entry must have been asked for."""
        number = recorded[0]["entry"]
        if number in self.voided_by:
            return self._left_of_voided(recorded)
        if number in self.fixed_by:
            events = self._as_fixed(recorded)
        else:
            events = [event for event in recorded if "place" not in event]
        if not self._fallen:
            return events
        stands = self._fallen.isdisjoint
        kept = [event for event in events if "because" not in event or stands(event["because"])]
        if len(kept) < len(events) and all(map(is_lasting, kept)):
            self._fallen.add(number)
        return kept

    def standing_alone(self, recorded: list[Event]) -> list[Event]:
        """As `standing`, in any order: it first meets the entry's causes, oldest first."""
        if self._first_void is None or recorded[0]["entry"] < self._first_void:
            return self.standing(recorded)
        causes: dict[int, list[Event]] = {}
        waiting = self._unmet_causes(recorded, self._first_void)
        while waiting:
            if (cause := waiting.pop()) not in causes:
                causes[cause] = events = self._read(cause)
                waiting += self._unmet_causes(events, self._first_void) if events else []
        for cause in sorted(causes):
            if causes[cause]:
                self.standing(causes[cause])
        self._met.update(causes, [recorded[0]["entry"]])
        return self.standing(recorded)

    def replacement(self, number: int) -> list[Event]:
        """As the fix in force recorded it. Empty if the entry is not fixed."""
        fix = self._read(self.fixed_by[number]) if number in self.fixed_by else []
        return [event for event in fix if event.get("place") == number]

    def amend(self, marker: Correction) -> None:
        """With the latest correction of all, whose target must then be asked for again."""
        by = self.voided_by if marker["type"] == "entry.voided" else self.fixed_by
        by[marker["target"]] = marker["entry"]

    def has_lapsed(self, correction: int, target: int) -> bool:
        """Whether a later fix of `target` took its place, and so of all that it brought."""
        return self._asked_by.get(target, 0) > correction

    def _note(self, marker: Correction) -> None:
        if marker["type"] == "entry.fixed" and "carried" not in marker:
            self._asked_by.setdefault(marker["target"], marker["entry"])
        by = self.voided_by if marker["type"] == "entry.voided" else self.fixed_by
        if marker["target"] not in by:
            by[marker["target"]] = marker["entry"]
            if "spares_fight" in marker:
                self._fights_spared.add(marker["target"])
            if "first" in marker and is_a(marker, EntryVoided):
                entries = range(marker["first"], marker["target"])
                self.taken_back.update(dict.fromkeys(entries, marker))
                self.voided_by.update(dict.fromkeys(entries, marker["entry"]))

    def _left_of_voided(self, recorded: list[Event]) -> list[Event]:
        if recorded[0]["entry"] in self._fights_spared:
            return [one for one in recorded if is_lasting(one) or one["type"] == "combat.started"]
        self._fallen.add(recorded[0]["entry"])
        if marker := self.taken_back.get(recorded[0]["entry"]):
            return [one for one in recorded if is_lasting(one) and _is_spared(one, marker)]
        return list(filter(is_lasting, recorded))

    def _as_fixed(self, recorded: list[Event]) -> list[Event]:
        origin = Event(entry=recorded[0]["entry"], time=recorded[0]["time"])
        placed = (event | origin for event in self.replacement(origin["entry"]))
        return [*filter(is_lasting, recorded), *placed]

    def _unmet_causes(self, recorded: list[Event], first: int) -> list[int]:
        events = self.replacement(recorded[0]["entry"]) or recorded
        causes = (cause for event in events for cause in event.get("because", ()))
        return [cause for cause in causes if cause >= first and cause not in self._met]
