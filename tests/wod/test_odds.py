from collections import Counter
from itertools import product

import pytest

from projections.odds import odds


def chance(table, words):
    roll = table.play(f"roll Max {words}").roll
    return table.view().system.chance(roll)


@pytest.mark.parametrize(("pool", "difficulty", "percent"), [(3, 6, 74), (5, 8, 65), (7, 9, 55)])
def test_published_chances(table, pool, difficulty, percent):
    assert round(100 * chance(table, f"pool={pool} diff={difficulty}")["success"]) == percent


def test_orphan_botches(table):
    found = [chance(table, f"pool={pool}")["botch"] for pool in range(1, 6)]
    assert found == pytest.approx([0.1, 0.01, 0.028, 0.0037, 0.00856])


def throws(count, explodes, weight=1.0):
    """Every way for dice to fall, with the extra dice that their 10s give."""
    for faces in product(range(1, 11), repeat=count):
        share, tens = weight / 10**count, faces.count(10) * explodes
        if not tens or share < 1e-6:
            yield faces, (), share
            continue
        for more, further, chance in throws(tens, explodes, share):
            yield faces, more + further, chance


@pytest.mark.parametrize("botch", ["orphan", "second", "revised"])
@pytest.mark.parametrize("tens", [None, "double", "explode", "explode-ones"])
def test_odds_agree_with_an_enumeration(table, botch, tens):
    """Three dice, and one added die where no 10 explodes."""
    explodes = tens in ("explode", "explode-ones")
    size, expected = 3 if explodes else 4, Counter()
    for faces, extra, weight in throws(size, explodes):
        hits = sum(face >= 7 for face in faces + extra) + faces.count(10) * (tens == "double")
        own = faces[:3].count(1)
        ones = own + extra.count(1) * (tens == "explode-ones")
        botched = {"orphan": own > size / 2, "second": ones > hits, "revised": ones and not hits}
        expected["success" if hits > ones else "botch" if botched[botch] else "failure"] += weight
    table.play(f"rule botch={botch} tens={tens or 'double'}")
    found = chance(table, f"pool=3 diff=7 bonus={size - 3} {'specialty' if tens else ''}")
    assert found == pytest.approx(dict(expected), abs=1e-5)


def test_a_rerolled_added_die_has_nine_faces(table):
    table.play("rule added_ones=reroll")
    failure = 0.1 + 0.4 * 4 / 9
    assert chance(table, "pool=1 bonus=1")["success"] == pytest.approx(1 - failure)


def test_twenty_dice_with_no_campaign(journal):
    odds = journal("odds", "--system", "wod", "--json", "pool=20", "diff=10", "specialty").json
    assert odds["success"] + odds["failure"] + odds["botch"] == pytest.approx(1)
    assert 0.3 < odds["success"] < 0.5


@pytest.mark.parametrize(
    ("attack", "pool"),
    [
        ("Léa Max poing", "pool=5 bonus=3"),
        ("Max tete", "pool=5 diff=7"),
        ("Léa range=8", "pool=3 diff=4"),
    ],
)
def test_an_attack_has_odds_too_with_its_lead(table, attack, pool):
    table.play("initiative Léa dice=4,5,9,2,7 Max dice=6,2,2")
    assert odds(table.view(), attack) == odds(table.view(), pool)
