"""From faces and modifiers to an outcome, and the chance of each outcome.

Beside the keys of every roll, Mahamoth's have these, the last five only where they apply:

    modifiers    each with its `kind`, `name` and `value`
    extra        the advantage (`by` 1) and disadvantage (`by` -1) dice, each with its `name`
    needs, rules the total to reach, and the settings then in force
    gambits      the chocs and contrecoups of an attack; `incident` says that its risk came true
    defenses     of several targets, in order; the modifiers hold the lowest; `hits` judges each
    upgrades     bought with héroïsme
    chosen       the player accepts a catastrophe
    rerolled     it replaces an earlier throw
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from journal.events import Roll

SUCCESS = 9
OUTCOMES = ("catastrophic", "failure", "success", "heroic", "legendary")
HITS = OUTCOMES[2:]


def edge(roll: Roll) -> int:
    """Advantage and disadvantage dice cancel one for one."""
    return sum(die["by"] for die in roll["extra"])


def dice_count(roll: Roll) -> int:
    return 2 + abs(edge(roll))


def bonus(roll: Roll) -> int:
    return sum(modifier["value"] for modifier in roll["modifiers"])


def judge(roll: Roll) -> Roll:
    faces = roll["faces"]
    worst_first = sorted(range(len(faces)), key=lambda index: faces[index])
    dropped = sorted(worst_first[:-2] if edge(roll) > 0 else worst_first[2:])
    kept = [face for index, face in enumerate(faces) if index not in dropped]
    total = sum(kept) + bonus(roll) if faces else roll["total"]
    thrown = _as_thrown(roll, kept, total)
    verdict = {"dropped": dropped, "kept": kept, "total": total, "outcome": _raised(roll, thrown)}
    if "defenses" in roll:
        lowest = min(roll["defenses"])
        totals = [total + lowest - defense for defense in roll["defenses"]]
        verdict["hits"] = [_hit(roll, kept, one, thrown) for one in totals]
    if "risk" in roll.get("gambits", ()):
        verdict["incident"] = verdict["outcome"] not in HITS
    return verdict


def _hit(roll: Roll, kept: list[int], total: int, best: str) -> Roll:
    """On one target of several. An upgrade does not reach a target whose défense alone held."""
    outcome = _as_thrown(roll, kept, total)
    is_raised = outcome == best or outcome in HITS
    return {"total": total, "outcome": _raised(roll, outcome) if is_raised else outcome}


def _as_thrown(roll: Roll, kept: list[int], total: int) -> str:
    reached = total >= roll["needs"]
    if kept == [6, 6]:
        return "heroic" if reached else "success"
    if kept == [1, 1]:
        by_total = roll["rules"]["catastrophe"] == "total" and not reached
        return "catastrophic" if by_total or roll.get("chosen") else "failure"
    return "success" if reached else "failure"


def _raised(roll: Roll, outcome: str) -> str:
    rank: int = OUTCOMES.index(outcome) + roll.get("upgrades", 0)
    return OUTCOMES[min(rank, len(OUTCOMES) - 1)]


def chance(roll: Roll) -> Mapping[str, float]:
    """Before any héroïsme. `success` includes `heroic`; `failure` leaves out `catastrophic`."""
    rule, chosen = roll["rules"]["catastrophe"], bool(roll.get("chosen"))
    return _chance(edge(roll), roll["needs"] - bonus(roll), rule, chosen)


@lru_cache(maxsize=256)
def _chance(edge: int, needs: int, catastrophe: str, chosen: bool) -> Mapping[str, float]:
    plain: Roll = {"extra": [{"by": edge}], "modifiers": [], "needs": needs, "chosen": chosen}
    plain |= {"rules": {"catastrophe": catastrophe}}
    count = dice_count(plain)
    ways: Counter[str] = Counter()
    for faces in combinations_with_replacement(range(1, 7), count):
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        ways[judge(plain | {"faces": faces})["outcome"]] += orders
    ways["success"] += ways["heroic"]
    listed = ("success", "heroic", "legendary", "failure", "catastrophic")
    return {outcome: ways[outcome] / 6**count for outcome in listed}
