"""Seeds for property tests: the first few on every change, and all of them in `make long`."""

import pytest


def over_seeds(count, quick=1):
    marks = ([] if seed < quick else [pytest.mark.long] for seed in range(count))
    cases = [pytest.param(seed, marks=its) for seed, its in enumerate(marks)]
    return pytest.mark.parametrize("seed", cases)
