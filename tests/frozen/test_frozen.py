"""Campaigns as released versions stored them. Never edit or remake these files: add new ones."""

import json
import shutil
from pathlib import Path

import pytest

from journal import Campaign
from journal.rules import SYSTEMS

FROZEN = sorted(path.parent for path in Path(__file__).parent.glob("format*/*/journal.db"))


@pytest.fixture(params=FROZEN, ids=lambda folder: f"{folder.parent.name}-{folder.name}")
def folder(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "campaign")


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_bytes())


def as_far_as(expected, found):
    """A later release may add keys to a character or to the status, and nothing else."""
    return {key: found[key] for key in expected}


def test_each_system_has_one():
    assert {folder.name for folder in FROZEN} >= set(SYSTEMS)


@pytest.mark.parametrize("from_snapshots", [True, False])
def test_it_opens_with_the_state_that_it_had(folder, expected, from_snapshots):
    with Campaign.open(folder) as campaign:
        if not from_snapshots:
            campaign.snapshots.clear()
        for audience, then in expected["status"].items():
            now = json.loads(json.dumps(campaign.status(audience)))
            assert now["characters"].keys() == then["characters"].keys()
            for name, character in then["characters"].items():
                now["characters"][name] = as_far_as(character, now["characters"][name])
            assert as_far_as(then, now) == then
            standing = [one["entry"] for one in campaign.entries(audience) if not one["voided"]]
            assert standing == expected["standing"][audience]


def test_it_reads_and_plays_on_with_its_receipt_still_valid(journal, folder, expected):
    assert journal("-c", folder, "receipt").out.strip() == expected["receipt"]
    journal("-c", folder, "play", input="roll 1d6\nsession end\n")
    journal("-c", folder, "replay")
    assert journal("-c", folder, "verify", "--receipt", expected["receipt"], "--json").json["ok"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_its_pages_quests_and_pictures_are_those_that_it_had(journal, tmp_path, system):
    frozen = Path(__file__).parent / "format1-with-pages" / system
    folder = shutil.copytree(frozen, tmp_path / "campaign")
    expected, read = json.loads((folder / "expected.json").read_bytes()), ("--json", "--as=players")
    page = journal("-c", folder, "about", "Dry Well", *read).json
    assert as_far_as(expected["about"], page) == expected["about"] and page["pictures"]
    quests = zip(expected["quests"], journal("-c", folder, "quests", *read).json_lines, strict=True)
    assert [as_far_as(then, now) for then, now in quests] == expected["quests"]
