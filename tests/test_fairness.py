import random
from collections import Counter
from pathlib import Path

import pytest

from projections.stats.fairness import chi_squared_tail, histogram, judge, p_value, throws_needed

BIASED = Path(__file__).parents[2] / "shared" / "samples" / "biased-d6.csv"


def tally(*counts):
    return dict(enumerate(counts, start=1))


def verdicts(*samples):
    return [result.verdict for result in judge(samples)]


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [
        (3.841, 1, 0.05),
        (9.210, 2, 0.01),
        (11.070, 5, 0.05),
        (20.515, 5, 0.001),
        (36.191, 19, 0.01),
        (124.342, 100, 0.05),
        (0, 5, 1),
    ],
)
def test_the_tail_agrees_with_printed_tables(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_a_worked_example():
    # χ² = (25 + 4 + 1 + 4 + 0 + 100) / 10
    assert p_value(6, tally(5, 8, 9, 8, 10, 20)) == pytest.approx(0.019905, rel=1e-4)


@pytest.mark.parametrize(
    ("sides", "needed"), [("F", 15), (6, 30), (20, 100), (30, 150), (100, 100), (1_000_000, 100)]
)
def test_even_the_wildest_run_is_too_few_until_there_are_enough(sides, needed):
    assert throws_needed(sides) == needed
    assert verdicts((sides, {1: needed - 1}), (sides, {1: needed})) == ["too-few", "suspect"]


def test_a_one_sided_die_is_never_tested():
    assert verdicts((1, {1: 500})) == ["too-few"]


def test_what_is_suspect_alone_is_ordinary_among_many():
    uneven, even = (6, tally(5, 7, 8, 8, 10, 22)), (6, tally(10, 10, 10, 10, 10, 10))
    assert verdicts(uneven) == ["suspect"]
    assert verdicts(uneven, *[even] * 9) == ["consistent"] * 10


def test_samples_too_small_to_test_do_not_blunt_the_others():
    uneven = (6, tally(5, 7, 8, 8, 10, 22))
    assert verdicts(uneven, *[(6, {1: 2})] * 9)[0] == "suspect"


def test_holm_multiplies_each_p_value_by_the_number_still_in_play():
    mild, strong = judge([(6, tally(5, 8, 9, 8, 10, 20)), (6, tally(5, 7, 8, 8, 10, 22))])
    assert strong.adjusted_p_value == 2 * strong.p_value
    assert mild.adjusted_p_value == mild.p_value


def test_a_d100_is_tested_by_runs_of_faces_then_face_by_face():
    def only_odd_faces(times):
        return 100, dict.fromkeys(range(1, 101, 2), times)

    assert verdicts(only_odd_faces(4)) == ["consistent"]
    assert verdicts(only_odd_faces(10)) == ["suspect"]


@pytest.mark.parametrize("sides", [2, 6, 20, 21, 30, 100, 999])
def test_a_histogram_puts_each_face_in_the_bar_that_names_it(sides):
    bars = histogram(sides, {face: face for face in range(1, sides + 1)})
    runs = [range(bar.low, bar.high + 1) for bar in bars]
    assert [face for run in runs for face in run] == list(range(1, sides + 1))
    assert [bar.observed for bar in bars] == [sum(run) for run in runs]
    assert [bar.expected for bar in bars] == pytest.approx([len(r) * (sides + 1) / 2 for r in runs])


def fair_campaign(rng):
    """Six rollers with three kinds of dice, near the smallest sizes tested, where χ² is worst."""
    samples = []
    for sides in (6, 20, 100):
        least = throws_needed(sides)
        rollers = [
            Counter(rng.choices(range(1, sides + 1), k=rng.randint(least, 2 * least)))
            for _ in range(6)
        ]
        samples += [(sides, faces) for faces in (*rollers, sum(rollers, Counter()))]
    return samples


def test_at_most_one_fair_campaign_in_twenty_is_flagged():
    flagged = sum("suspect" in verdicts(*fair_campaign(random.Random(seed))) for seed in range(400))
    assert flagged <= 20


def test_a_loaded_die_is_found_among_fair_ones():
    for seed in range(20):
        rng = random.Random(seed)
        loaded = Counter(rng.choices(range(1, 7), weights=[1, 1, 1, 1, 1, 2.5], k=500))
        assert verdicts((6, loaded), *fair_campaign(rng))[0] == "suspect"


@pytest.mark.skipif(not BIASED.exists(), reason="the sample of a real skewed die is absent")
def test_a_real_skewed_die_is_flagged():
    faces = Counter(int(line) for line in BIASED.read_text().splitlines() if line.isdigit())
    [result] = judge([(6, faces)])
    assert result.verdict == "suspect"
    assert result.p_value == pytest.approx(chi_squared_tail(158.53, 5), rel=0.01, abs=0)
