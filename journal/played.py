"""What playing a line gives back."""

from typing import Any

from journal.events import SEED, Event, Roll, line_last, main_roll
from journal.table.decide import Decision
from journal.table.state import State


class Played:
    """A stored entry. `entry`, `events`, `roll`, `warnings` and `as_json` are public."""

    def __init__(self, decision: Decision, before: State, lang: str, repeated: bool) -> None:
        self.events: list[Event] = [one for one in decision.events if one["audience"] != SEED]
        self.entry: int = self.events[0]["entry"]
        self.roll: Roll | None = main_roll(self.events)
        self.before = before
        self.after = decision.state
        self.consequences = decision.consequences
        self.repeated = repeated  # its key had been used already, and nothing was written
        self._warnings = decision.warnings
        self._lang = lang

    @property
    def warnings(self) -> list[dict[str, str]]:
        return [{"code": one.code, "message": one.say(self._lang)} for one in self._warnings]

    def as_json(self) -> dict[str, Any]:
        result = {
            "entry": self.entry,
            "events": line_last(self.events),
            "roll": self.roll,
            "warnings": self.warnings,
            "overruled": any(event["type"] == "rule.overruled" for event in self.events),
        }
        if found := self.consequences:
            result["consequences"] = {
                "fallen": [entry.number for entry in found.fallen],
                "restored": [entry.number for entry in found.restored],
                "rolls": [drift.entry for drift in found.drifts if drift.has_roll],
                "others": [drift.entry for drift in found.drifts if not drift.has_roll],
            }
        return result | ({"repeated": True} if self.repeated else {})
