"""What each outcome of a pool means to odds, statistics and recaps."""

from collections.abc import Sequence

from journal.events import Event, Roll, each
from journal.rules.wod.events import BlowCountered
from journal.table.outcomes import Outcome, Outcomes


def _averts(roll: Roll, events: Sequence[Event]) -> bool:
    return any(one["left"] == 0 for one in each(BlowCountered, events))


OUTCOMES = Outcomes(
    {
        "botch": Outcome(succeeds=False, turning_point="disaster", always_told=True),
        "failure": Outcome(succeeds=False),
        "success": Outcome(succeeds=True),
    },
    defences=("parry", "dodge"),
    averts=_averts,
)
