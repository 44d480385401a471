"""From faces and modifiers to an outcome."""

from journal.rules.mahamoth.events import Hit, MahamothRoll

NEEDS = 9  # the total to reach
RANKS = ("catastrophic", "failure", "success", "heroic", "legendary")
HITS = RANKS[2:]


def edge(roll: MahamothRoll) -> int:
    """Advantage and disadvantage dice cancel one for one."""
    return sum(die["by"] for die in roll["extra"])


def dice_count(roll: MahamothRoll) -> int:
    return 2 + abs(edge(roll))


def bonus(roll: MahamothRoll) -> int:
    return sum(modifier["value"] for modifier in roll["modifiers"])


def judge(roll: MahamothRoll) -> MahamothRoll:
    faces = roll["faces"]
    worst_first = sorted(range(len(faces)), key=lambda index: faces[index])
    dropped = sorted(worst_first[:-2] if edge(roll) > 0 else worst_first[2:])
    kept = [face for index, face in enumerate(faces) if index not in dropped]
    total = sum(kept) + bonus(roll) if faces else roll["total"]
    thrown = _as_thrown(roll, kept, total)
    verdict: MahamothRoll = {
        "dropped": dropped,
        "kept": kept,
        "total": total,
        "outcome": _raised(roll, thrown),
    }
    if "defenses" in roll:
        lowest = min(roll["defenses"])
        totals = [total + lowest - defense for defense in roll["defenses"]]
        verdict["hits"] = [_hit(roll, kept, one, thrown) for one in totals]
    if "risk" in roll.get("gambits", ()):
        verdict["incident"] = verdict["outcome"] not in HITS
    return verdict


def _hit(roll: MahamothRoll, kept: list[int], total: int, best: str) -> Hit:
    """On one target of several. An upgrade does not reach a target whose défense alone held."""
    outcome = _as_thrown(roll, kept, total)
    is_raised = outcome == best or outcome in HITS
    return {"total": total, "outcome": _raised(roll, outcome) if is_raised else outcome}


def _as_thrown(roll: MahamothRoll, kept: list[int], total: int) -> str:
    reached = total >= roll["needs"]
    if kept == [6, 6]:
        return "heroic" if reached else "success"
    if kept == [1, 1]:
        by_total = roll["rules"]["catastrophe"] == "total" and not reached
        return "catastrophic" if by_total or roll.get("chosen") else "failure"
    return "success" if reached else "failure"


def _raised(roll: MahamothRoll, outcome: str) -> str:
    rank = RANKS.index(outcome) + roll.get("upgrades", 0)
    return RANKS[min(rank, len(RANKS) - 1)]
