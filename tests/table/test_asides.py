"""What the GM adds for themselves to a line that others read."""

import json

import pytest

ASIDES = [
    "(GM: CANARY)",
    "(MJ : CANARY (surely) CANARY)",
    "[dm only: CANARY]",
    "(note MJ : CANARY",
    "(secret: CANARY)",
    "%% CANARY %%",
    "- GM: CANARY",
    "(MJ — CANARY)",
    "(MJ il ment, CANARY)",
]
LINES = [
    "note",
    "scene",
    "npc Orsk :",
    "set Ysa :",
    "quote Ysa :",
    "roll Ysa 1d6 :",
    "wound Ysa 1 :",
    "ask all 1d6 :",
    "whisper Ysa :",
    "place Inn :",
    'quest "Find Mila" :',
    "summary",
    "session start :",
    "session end :",
    "dispute 3 :",
    "void 3 :",
    "fix 3 :",
]


@pytest.fixture
def table(table):
    table.play("pc Ysa hp=9", "session start", "note Rain.")
    return table


def seen(table, audience="Ysa"):
    return json.dumps(list(table.campaign.entries(audience)), ensure_ascii=False)


@pytest.mark.parametrize(("line", "aside"), list(zip(LINES, ASIDES * 3, strict=False)))
def test_the_line_is_told_without_its_aside(table, line, aside):
    assert "aside" in table.warnings(f"{line} in plain sight {aside}")
    assert '"in plain sight"' in seen(table) and "CANARY" not in seen(table)
    assert any("CANARY" in one.get("text", "") for one in table.view().events_of("note.written"))


def test_an_aside_may_be_the_last_sentence_or_lie_between_two(table):
    table.play("note Vesk appears. MJ : CANARY", "note It rains (GM: CANARY) and hails.")
    assert '"Vesk appears."' in seen(table) and '"It rains and hails."' in seen(table)


def test_no_reveal_or_fix_opens_an_aside(table):
    table.play("secret note A trap. (GM: CANARY)", "reveal 4")
    table.play("prep place Inn : Dark. (GM: CANARY)", "reveal Inn")
    table.play("wound Ysa 1 : a fall (GM: CANARY)", "fix 8 2", "hide 8", "reveal 8")
    assert all(words in seen(table) for words in ("A trap.", "Dark.", "a fall"))
    assert "CANARY" not in seen(table)


@pytest.mark.parametrize(
    "line",
    ['gain Ysa item="ring {}"', 'effect Ysa "fever {}"', 'quest "Save him {}"', 'npc "Orsk {}"'],
)
def test_an_aside_in_a_name_is_refused(table, line):
    assert table.refusal(line.format("(GM: cursed)")).code == "aside-in-name"


def test_a_players_note_says_whose_it_is(table):
    table.campaign.play("note I follow him.", player="Ysa")
    assert "#4 I follow him. — Ysa" in table.run("log", "--as", "players").out
    assert "I follow him. — Ysa" in table.run("recap").out.partition("<details>")[0]


def test_a_players_aside_goes_to_the_gm(table):
    table.campaign.play("quote : I swear it. (GM: CANARY)", player="Ysa")
    assert "CANARY" in seen(table, "gm") and "CANARY" not in seen(table, "players")


@pytest.mark.parametrize(
    "text", ["Orsk tells a secret: he lied", "Top-secret: it reads", "Ysa (the GM's pick): in"]
)
def test_other_text_stays_whole(table, text):
    assert table.warnings(f"quote Ysa : {text}") == [] and text in seen(table)
