"""How often the fairness test is wrong: `python tests/bench/fairness_rates.py`. Seeded."""

import random
from collections import Counter

from projections.stats.fairness import judge, throws_needed

CAMPAIGNS = 5000
TRIALS = 500


def throw(rng, sides, count, top_weight=1):
    weights = [1] * (sides - 1) + [top_weight]
    return Counter(rng.choices(range(1, sides + 1), weights, k=count))


def table(rng, dice, rollers, times_the_least):
    samples = []
    for sides in dice:
        each = [throw(rng, sides, times_the_least * throws_needed(sides)) for _ in range(rollers)]
        whole = [sum(each, Counter())] if rollers > 1 else []
        samples += [(sides, faces) for faces in each + whole]
    return samples


def false_alarms(dice, rollers, times_the_least):
    rng = random.Random(1)
    reports = (judge(table(rng, dice, rollers, times_the_least)) for _ in range(CAMPAIGNS))
    return sum(any(test.verdict == "suspect" for test in tests) for tests in reports) / CAMPAIGNS


def power(sides, top_weight, count):
    """One loaded die, tested along with six fair samples."""
    rng = random.Random(1)
    found = 0
    for _ in range(TRIALS):
        loaded = (sides, throw(rng, sides, count, top_weight))
        found += judge([loaded, *table(rng, [sides], 5, 1)])[0].verdict == "suspect"
    return found / TRIALS


if __name__ == "__main__":
    print("Fair campaigns flagged")
    for case in [([6], 1, 1), ([6], 5, 10), ([10], 5, 1), ([4, 6, 8, 10, 12, 20, 100], 6, 1)]:
        print("  dice {}, {} rollers, {}× the least:".format(*case), f"{false_alarms(*case):.1%}")
    counts = (100, 300, 1000, 3000)
    print(f"Loaded dice found after {counts} throws")
    for sides, weight in [(6, 2), (6, 1.5), (6, 1.2), (20, 2)]:
        rates = "  ".join(f"{power(sides, weight, count):.0%}" for count in counts)
        print(f"  d{sides}, top face weighted {weight}: {rates}")
