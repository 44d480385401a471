"""Importing again into a campaign of format 1, whose reader missed some dice and misread others."""

import pytest

from journal import Campaign
from journal.importers.recording import record
from journal.importers.sheet.headings import read_map
from tests.importers.logs import FAULTS

BOTH = read_map(["faces=Red", "faces=Blue"])
# The options, the faces that it missed, and the entries in which it showed players too much.
FILES = {
    "dice-only-in-card.json": ({}, [20, 5], ""),
    "mistyped-time.csv": ({"die": 20}, [], ""),
    "row-counter.csv": ({"die": 6}, [], ""),
    "column-a-die.csv": ({"die": 6, "columns": BOTH}, [3, 4], ""),
    "date-as-dice.xlsx": ({}, [], "#12"),
    "undated-date-as-dice.csv": ({}, [], ""),
    "roll20-relayed.html": ({}, [11], ""),
    "roll20-hidden.html": ({}, [], "#16"),
    "roll20-labels.html": ({}, [], ""),
    "foundry-cards.json": ({}, [], "#19, #20, #21, #22"),
}


@pytest.mark.parametrize("name", FILES)
def test_it_adds_the_dice_that_were_missed_and_no_other(journal, read, tmp_path, name):
    options, missed, exposed = FILES[name]
    journal("restore", FAULTS / "imported-by-format-1.jsonl", tmp_path / "campaign")
    with Campaign.open(tmp_path / "campaign") as campaign:
        report, again = (record(campaign, read(FAULTS / name, **options)) for _ in range(2))
    assert [die.face for one in report.added for it in one.rolls for die in it.dice] == missed
    assert (report.new_sessions, again.added) == (0, [])
    told = [one.say("en") for one in report.warnings if one.code == "now-private"]
    assert [exposed in words for words in told] == [True] * bool(exposed)
