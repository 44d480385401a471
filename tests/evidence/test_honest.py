"""Whatever an honest GM types, everything verifies, for every audience."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from journal import Refusal
from journal.evidence.verify import verify_campaign
from journal.rules import SYSTEMS
from tests.seeding import over_seeds

EXAMPLES = Path(__file__).parents[2] / "campaigns" / "examples"
LINES = (
    *("roll Ysa 2d6", "roll Kor 3d6!", "roll 1d20", "roll Ysa 1d6 dice=4", "roll Ombre 1d6"),
    *("secret roll Kor 1d6", "secret to=Ysa roll Ysa 1d6", "phrase Kor : loup", "note Plus tard"),
    *("hide {n}", "hide {n}", "reveal {n}", "reveal {n}", "void {n}", "secret void {n}", "undo"),
    *("undo", "fix {n} +1", "fix {n} {m}", "fix {n} secret roll Ysa 2d6", "dispute {n} : non"),
    *("session end", "session start", "reveal Ombre", "combat start", "initiative Ysa 5", "next"),
)


@pytest.fixture
def assert_sound(export_of, problems):
    def check(table, *audiences):
        assert verify_campaign(table.folder).problems == []
        for audience in ("players", "gm", *audiences):
            assert problems(export_of(table.campaign, audience)) == []

    return check


@over_seeds(12, quick=4)
def test_random_evenings(table, assert_sound, monkeypatch, seed):
    monkeypatch.setattr("journal.campaign.SNAPSHOT_EVERY", 7)
    chance = random.Random(seed)
    head = table.play("pc Ysa", "pc Kor", "secret npc Ombre").entry
    for _ in range(100):
        n, m = (max(4, head - chance.randrange(6)) for _ in range(2))
        with suppress(Refusal):
            head = table.play(chance.choice(LINES).format(n=n, m=m)).entry
    assert_sound(table, "Ysa")


@pytest.mark.parametrize(
    "lines",
    [
        ["session end", "undo", "roll Ysa 2d6", "session end"],
        ["hide 2", "roll Ysa 2d6", "hide 3"],
        ["hide 2", "undo", "fix 2 +1", "void 4"],
        ["hide 2", "reveal 2", "secret void 4"],
        ["hide 2", "reveal 2", "dispute 2 : non", "undo", "undo"],
        ["fix 2 +1", "hide 2", "reveal 3"],
        ["combat start", "hide 3", "reveal 3", "initiative Ysa 4", "void 5"],
    ],
    ids=", ".join,
)
def test_changes_of_mind(table, assert_sound, lines):
    table.play("pc Ysa", "roll Ysa 2d6", *lines)
    assert_sound(table)


def play_script(new_table, path, system):
    table = new_table(system)
    for line in path.read_text("utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            with suppress(Refusal):  # some evenings hold refused lines on purpose
                table.campaign.play(line, files=path.parent)
    assert table.status()["entry"] > 10
    return table


def test_the_example_campaign(new_table, assert_sound):
    assert_sound(play_script(new_table, EXAMPLES / "mahamoth.fr.txt", "mahamoth"))


def test_the_reference_evenings(new_table, assert_sound, scripts):
    for path in sorted(scripts.glob("*.txt")):
        system = next((name for name in SYSTEMS if name in path.name), "mahamoth")
        assert_sound(play_script(new_table, path, system))
