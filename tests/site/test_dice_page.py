"""Are my dice cursed? One plain sentence says."""

import pytest

from tests.site.test_pages import read, texts


def throws(who, faces, times):
    return [f"roll {who} {len(faces)}d6 dice={','.join(faces)}"] * times


@pytest.mark.parametrize(
    ("faces", "times", "answer", "plainly"),
    [
        ("111223", 10, "Perhaps: the d6 rolls low, more than chance explains.", "It rolls low,"),
        ("666554", 10, "Perhaps: the d6 rolls high, more than chance explains.", "It rolls high,"),
        ("343434", 10, "Perhaps: the d6 favours some faces, more than", "It favours some faces"),
        ("123456", 10, "No: fair dice could well have fallen this way.", "It falls as a fair die"),
        ("1112223456", 4, "No: fair dice", "It rolls low so far, but not enough to blame the die."),
        ("666666", 1, "It is too early to tell", "It rolls high so far, but it takes 30 throws"),
        ("123456", 1, "It is too early to tell", "Too early to tell: it takes 30 throws."),
    ],
)
def test_a_characters_page_says_which_way_a_die_leans(
    table, published, faces, times, answer, plainly
):
    table.play("pc Kor", *throws("Kor", faces, times))
    page = read(published(table) / "character-c1.html")
    assert texts(page, ".curse b")[0].startswith(answer)
    assert texts(page, ".plainly")[0].startswith(plainly)
    caveat = {"Perhaps": "about faces, not people", "No": "is no proof"}.get(answer.split(":")[0])
    assert caveat in texts(page, ".curse + .meta")[0] if caveat else not page.css(".curse + p")
    assert "p =" not in page.text() and "p <" not in page.text()


def test_the_dice_page_opens_on_the_answer_and_names_each_suspect_die(table, published):
    table.play("pc Kor", "pc Ysa", "pc Noé", *throws("Noé", "123456", 10))
    table.play(*throws("Kor", "111223", 10), *throws("Ysa", "666554", 10))
    page = read(published(table) / "dice.html")
    answer = "Perhaps: Kor's d6 rolls low and Ysa's d6 rolls high, more than chance explains."
    assert texts(page, "h1, .curse") == ["Are my dice cursed?", answer]
    assert [one.split(":")[0] for one in texts(page, ".roller > p")] == ["Perhaps", "Perhaps", "No"]
    assert answer in table.run("stats").out
