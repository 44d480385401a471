"""A quick share of what `make evenings` plays."""

import pytest

from journal.rules import SYSTEMS
from tests.hunt.evening import attempt, report
from tests.hunt.lines import Step
from tests.seeding import over_seeds


@over_seeds(8, quick=4)
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_random_evening_neither_crashes_nor_leaks_and_is_restored_the_same(system, seed):
    played, failure = attempt(system, seed)
    assert failure is None, report(system, seed, played, failure)
    assert len(played.entries) > 15
    assert played.oracle.typed.keys() - played.oracle.known_to([])


def test_a_leak_is_caught_and_cut_down_to_its_script(monkeypatch):
    monkeypatch.setattr("journal.table.corrections.verbs.keep_inherited_secret", lambda *_: None)
    monkeypatch.setattr("journal.table.corrections.fixing.veil_over_kept_text", lambda *_: None)
    steps = [
        *(Step(1, "pc Ysa pv=9"), Step(2, "note zqxaa"), Step(3, "wound Ysa 2 : zqxab")),
        *(Step(4, "secret fix {entry} : zqxac", 3), Step(5, "fix {entry} 3", 3)),
    ]
    heading, *script = report("generic", 0, *attempt("generic", 0, steps)).split("\n")
    assert "players got zqxac" in heading
    assert [line.split(maxsplit=1)[1] for line in script] == [
        *("pc Ysa pv=9", "wound Ysa 2 : zqxab", "secret fix 2 : zqxac", "fix 2 3")
    ]
