import random

from hypothesis import given, settings
from hypothesis import strategies as st

from journal.dice import MAX_DICE, looks_like_notation, parse
from journal.dice.faces import faces_of
from journal.errors import Refusal
from journal.messages import LANGUAGES

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)

OPTIONS = ["kh", "kl2", "k", "dh", "dl1", "!", "ro", "rr1", "ro<=2", ">=1", "<=2", "f", "f>=2"]
DEBRIS = [*"0126d%F+-−*×()<>=re ", "1000", "9" * 20, "2d6", "dF"]

pools = st.builds(
    lambda dice, options: dice + "".join(options),
    st.sampled_from(["d2", "3d6", "4dF", "5D10", "3d%"]),
    st.lists(st.sampled_from(OPTIONS), max_size=2),
)
numbers = st.sampled_from(["0", "2", "7", "10"])
jumbled = st.lists(st.sampled_from(OPTIONS + DEBRIS), max_size=8).map("".join)


def arithmetic_on(operands):
    def extend(inner):
        signs = st.sampled_from(["+", "-", "*", " - ", "*+", "*-"])
        bracketed = st.builds("({}{})".format, st.sampled_from(["", "-"]), inner)
        return st.builds("{}{}{}".format, inner, signs, inner) | bracketed

    return st.recursive(operands, extend, max_leaves=6)


def roll(notation):
    rng = random.Random(0)
    return notation.roll(lambda sides: rng.choice(faces_of(sides)))


def check(text):
    try:
        notation = parse(text)
        rolled = roll(notation)
    except Refusal as refusal:
        for refusal.lang in LANGUAGES:
            assert refusal.message.isprintable()
            assert refusal.hint
        return
    again = parse(notation.text)
    assert (again.text, roll(again)) == (notation.text, rolled)
    assert notation.dice_count <= len(rolled.dice) <= MAX_DICE
    assert looks_like_notation(text) == bool(rolled.dice)


@seeded
@given(arithmetic_on(pools | numbers))
def test_the_canonical_spelling_rolls_the_same(text):
    check(text)


@seeded
@given(jumbled | st.builds("3d6{}".format, jumbled) | st.text())
def test_any_text_gives_a_roll_or_a_clear_refusal(text):
    check(text)


@seeded
@given(arithmetic_on(numbers))
def test_arithmetic_is_ordinary_arithmetic(text):
    assert roll(parse(text)).value == eval(text)
