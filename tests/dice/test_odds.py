from collections import Counter
from fractions import Fraction

import pytest

from journal.dice import parse
from journal.dice.faces import faces_of
from journal.dice.odds import NEGLIGIBLE, distribution, is_exact
from journal.errors import Refusal


class OneMoreDie(Exception):
    pass


def enumerate_throws(notation, most_dice):
    """Roll every sequence of faces, up to a length. Gives the chances, and what was cut off."""
    chances = Counter()
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        left = list(faces)

        def throw(sides, left=left):
            if not left:
                raise OneMoreDie(faces_of(sides))
            return left.pop(0)

        try:
            chances[notation.roll(throw).value] += chance
        except OneMoreDie as wanted:
            [options] = wanted.args
            if len(faces) < most_dice:
                pending += [((*faces, face), chance / len(options)) for face in options]
    return dict(chances), 1 - sum(chances.values())


@pytest.mark.parametrize(
    "text",
    [
        "3",
        "3d6",
        "4dF+1",
        "(1d6+2)*2-1d4*1d3",
        "-2d4*0",
        "4d6kh3",
        "2d20kl1",
        "3d6kh1>=5",
        "5d4dl1dh2",
        "3d4kh2kl1",
        "2d6ro<=2",
        "3d4ro1kh2",
        "3d10>=8f1",
        "4d4kl3<=2f4",
        "4d5dh1>=4f2",
        "3dFro-1>=1f-1",
    ],
)
def test_odds_equal_a_count_of_every_throw(text):
    chances, _ = enumerate_throws(parse(text), most_dice=10)
    assert distribution(parse(text)) == chances
    assert is_exact(parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "2d4!",
        "1dF!",
        "2d4rr1",
        "2d4!kh2",
        "3d4!kl2",
        "3d4!dh1",
        "2d4!dl1>=3f1",
        "1d4ro1!",
        "d4rr4!",
    ],
)
def test_open_ended_odds_lie_within_what_a_count_leaves_open(text):
    counted, cut_off = enumerate_throws(parse(text), most_dice=11)
    odds = distribution(parse(text))
    assert cut_off < Fraction(1, 500)
    assert sum(odds.values()) == 1
    for value in odds | counted:
        assert -NEGLIGIBLE <= odds[value] - counted.get(value, 0) <= cut_off + NEGLIGIBLE


def test_explosions_are_followed_until_the_rest_is_negligible():
    odds = distribution(parse("1d6!"))
    assert not is_exact(parse("1d6!"))
    assert abs(odds[7] - Fraction(1, 36)) < NEGLIGIBLE
    assert float(sum(value * chance for value, chance in odds.items())) == pytest.approx(4.2, 1e-9)


@pytest.mark.parametrize(
    "text", ["100d6", "10d100", "20d10!>=8f1", "10d10!kh5", "100d6kh3", "2d1000kh1"]
)
def test_large_rolls_from_real_games_are_answered(text):
    assert sum(distribution(parse(text)).values()) == 1


@pytest.mark.parametrize("text", ["1000d1000000", "1d1000*1d1000", "500d20kh250", "3d900kh2"])
def test_odds_that_would_take_long_are_refused(text):
    with pytest.raises(Refusal) as caught:
        distribution(parse(text))
    assert caught.value.code == "odds-too-costly"


def test_a_roll_that_would_explode_past_the_limit_has_no_odds():
    with pytest.raises(Refusal, match="1,000 dice"):
        distribution(parse("900d2!"))
