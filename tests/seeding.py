"""Seeds and systems for property tests: a few on every change, and the rest in `make long`."""

import pytest

from journal.rules import SYSTEMS


def over_seeds(count, quick=1):
    marks = ([] if seed < quick else [pytest.mark.long] for seed in range(count))
    cases = [pytest.param(seed, marks=its) for seed, its in enumerate(marks)]
    return pytest.mark.parametrize("seed", cases)


def over_systems(quick):
    cases = [pytest.param(one, marks=[] if one == quick else [pytest.mark.long]) for one in SYSTEMS]
    return pytest.mark.parametrize("system", cases)
