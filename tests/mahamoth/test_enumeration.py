"""Verdicts and odds against a second reading of the rules, which shares no code with the first."""

from collections import Counter
from itertools import product

import pytest

from journal.rules.mahamoth import SYSTEM
from projections.odds import blank_view, odds


def by_the_book(faces, word, modifier):
    spare = {"": 0, "adv": min(faces), "dis": max(faces)}[word]
    natural = sum(faces) - spare
    total = natural + modifier
    if natural == 12:
        return total, "heroic" if total > 8 else "success"
    if natural == 2:
        return total, "failure" if total > 8 else "catastrophic"
    return total, "success" if total > 8 else "failure"


@pytest.mark.parametrize(("word", "count"), [("", 2), ("adv", 3), ("dis", 3)])
def test_every_throw_and_its_odds_for_every_modifier(table, word, count):
    throws = list(product(range(1, 7), repeat=count))
    for modifier in range(-8, 9):
        recorded = table.play(f"roll Ysa {word} {modifier:+}").roll
        expected = [by_the_book(faces, word, modifier) for faces in throws]
        judged = (SYSTEM.judge(recorded | {"faces": list(faces)}) for faces in throws)
        assert [(one["total"], one["outcome"]) for one in judged] == expected
        ways = Counter(outcome for _, outcome in expected)
        ways["success"] += ways["heroic"]
        chances = odds(blank_view("mahamoth", "en"), f"{word} {modifier:+}")
        assert chances == SYSTEM.chance(recorded)
        assert chances == {outcome: ways[outcome] / len(throws) for outcome in chances}


@pytest.mark.parametrize(
    ("words", "chance"), [(["+0"], 5 / 18), (["adv"], 113 / 216), (["dis"], 23 / 216)]
)
def test_the_odds_of_a_bare_roll(journal, tmp_path, words, chance):
    run = journal("odds", "--system", "mahamoth", "--json", *words, cwd=tmp_path)
    assert run.json["success"] == pytest.approx(chance)


def test_odds_read_sheets_and_targets(table):
    assert odds(table.view(), "Ysa agilite")["success"] == 21 / 36
    assert odds(table.view(), "Ysa Garde1 melee")["success"] == 26 / 36
    assert odds(table.view(), "Ysa aura vs=Garde1.esprit")["success"] == 6 / 36
    assert odds(table.view("players"), "Ysa Garde1 melee")["success"] == 30 / 36
