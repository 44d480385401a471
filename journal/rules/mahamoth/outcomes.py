"""What each outcome of 2d6 means to odds, statistics and recaps."""

from collections.abc import Sequence

from journal.events import Event, Roll
from journal.rules.mahamoth.events import as_own
from journal.table.outcomes import Outcome, Outcomes


def _told_as(roll: Roll) -> str | None:
    """A miss whose risk came true is told as more than a miss."""
    outcome = roll.get("outcome")
    return "incident" if outcome == "failure" and as_own(roll).get("incident") else outcome


def _by_target(roll: Roll) -> list[str]:
    return [hit["outcome"] for hit in as_own(roll).get("hits", ())]


def _averts(roll: Roll, events: Sequence[Event]) -> bool:
    return OUTCOMES.succeeded(roll)


OUTCOMES: Outcomes = Outcomes(
    {
        "catastrophic": Outcome(succeeds=False, turning_point="disaster", always_told=True),
        "incident": Outcome(succeeds=False, turning_point="disaster"),
        "failure": Outcome(succeeds=False),
        "success": Outcome(succeeds=True),
        "heroic": Outcome(succeeds=True, turning_point="triumph"),
        "legendary": Outcome(succeeds=True, turning_point="triumph", always_told=True),
    },
    defences=("parry",),
    averts=_averts,
    told_as=_told_as,
    by_target=_by_target,
)
