"""Real logs, against counts made independently of these readers."""

import json

import pytest

from journal.importers.recording import record
from journal.table.rolls import is_consistent

# Messages, then the number and the sum of the faces of each die.
TRUTH = {
    "foundry-v10-fr.db": (
        226,
        {4: (22, 54), 6: (98, 350), 8: (16, 82), 10: (42, 270), 12: (21, 130), 100: (143, 7663)},
    ),
    "foundry-v11-messages": (29, {10: (18, 104), 12: (36, 234), 100: (10, 373)}),
    "foundry-v9-before-migration.db": (241, {20: (91, 897)}),
    "foundry-v10-after-migration.db": (241, {20: (91, 897)}),
    "foundry-v9-deletions.db": (1, {20: (1, 11)}),
    "foundry-v0.6-deletions.db": (27, {20: (15, 212)}),
    "foundry-export.txt": (353, {}),
    "roll20-rendered.html": (435, {20: (63, 680)}),
    "roll20-sheet-templates.html": (111, {20: (21, 252), 100: (4, 220), 6: (3, 8)}),
    "roll20-msgdata.html": (6, {20: (6, 90)}),
    "rolls-sheet.csv": (400, {20: (311, 3425)}),
    "biased-d6.csv": (5000, {6: (5000, 17636)}),
}


@pytest.fixture
def load(table, read, shared):
    def load(name):
        die = 6 if name == "biased-d6.csv" else 20
        return record(table.campaign, read(shared / "samples" / name, die=die))

    return load


def rolls(table, audience="gm"):
    return [event["roll"] for event in table.view(audience).events_of("roll.made")]


@pytest.mark.parametrize("name", TRUTH)
def test_a_sample_gives_its_counts_once_and_keeps_its_secrets(table, load, name):
    messages, dice = TRUTH[name]
    report = load(name)
    assert (len(report.added), report.skipped) == (messages, [])
    assert load(name).already_present == table.status()["entry"] - 1 == messages
    thrown = [die for one in rolls(table) for die in zip(one["sides"], one["faces"], strict=True)]
    for sides, expected in dice.items():
        faces = [face for size, face in thrown if size == sides]
        assert (len(faces), sum(faces)) == expected
    assert "CONFIDENTIEL" not in json.dumps(list(table.campaign.entries("players")))


def test_private_rolls_and_totals_that_disagree(table, load):
    load("foundry-v10-fr.db")
    assert (len(rolls(table)), len(rolls(table, "players"))) == (199, 199 - 41)
    assert sum(not is_consistent(table.campaign.system, one) for one in rolls(table)) == 2


def test_a_migrated_world_adds_nothing(load):
    load("foundry-v9-before-migration.db")
    assert load("foundry-v10-after-migration.db").added == []


def test_the_two_forms_of_a_roll20_archive_agree(read, shared):
    page = (shared / "samples/roll20-msgdata.html").read_text("utf-8")
    data, drawn = (read(text).records for text in (page, page.replace("msgdata", "unused")))
    assert {one._replace(time=None) for one in data} == {one._replace(time=None) for one in drawn}


def test_speakers_episodes_and_dropped_dice(table, load):
    assert len(load("foundry-export.txt").new_speakers) == 18
    assert load("rolls-sheet.csv").new_sessions == 5
    assert sum("discarded" in one for one in rolls(table)) == 23
