"""Random evenings on two laptops."""

import os
import re
from random import Random

from journal.evidence.receipt import read_receipts, receipt
from journal.evidence.verify import verify_campaign
from journal.joining import join
from tests.evenings import cast, play_randomly
from tests.seeding import over_seeds, over_systems

ROUNDS = int(os.environ.get("JOURNAL_JOIN_ROUNDS", "2"))

FAR = 1200  # entries: past any number that a die or a sheet of these evenings holds


def play(random, table, count):
    table.campaign.entropy = Random(random.random()).randbytes
    with table.campaign.transaction():
        list(play_randomly(random, table, count))


def pad(table, count):
    with table.campaign.transaction():
        table.play(*["note Rien."] * count)


def numbers_in(value, key=None):
    """Bare, or in a character's id. The user's text and the mark of origin are left alone."""
    if isinstance(value, dict):
        return [number for key, one in value.items() for number in numbers_in(one, key)]
    if isinstance(value, list):
        return [number for one in value for number in numbers_in(one, key)]
    found = re.fullmatch(r"c?(\d+)(\.\d+)?", str(value))
    return [int(found[1])] if found and key not in ("joined", "text", "minutes", "digits") else []


@over_seeds(ROUNDS)
@over_systems(quick="wod")
def test_beside_mere_notes_it_ends_as_the_other_copy_with_no_old_number_left(
    new_table, fork, system, seed
):
    table, random = new_table(system), Random(seed)
    pad(table, FAR)
    other = fork(table)
    pad(table, 200)
    other.play(*cast(system))
    play(random, other, 150)
    report = join(table.campaign, other.folder)
    assert {one.why.code for one in report.left} <= {"phrase", "rests-on-left"}
    for audience in ("gm", "players"):
        ours, theirs = (one.status(audience) | {"entry": 0} for one in (table, other))
        assert ours == theirs
    for entry in table.campaign.entries(first=FAR + 201):
        assert not [n for n in numbers_in(entry["events"]) if FAR < n <= FAR + 200], entry


@over_seeds(ROUNDS)
@over_systems(quick="generic")
def test_whatever_both_played_it_verifies_reads_and_plays_on(new_table, fork, system, seed):
    table, random = new_table(system), Random(seed)
    table.play(*cast(system))
    play(random, table, 40)
    other = fork(table)
    for one in (table, other):
        play(random, one, 60)
    if table.status()["combat"]:
        table.play("combat end")
    kept = read_receipts(receipt(table.campaign))
    report = join(table.campaign, other.folder)
    assert len(report.carried) + len(report.left) == other.view().head - report.shared
    assert report.as_json("fr") and report.carried
    for audience in ("gm", "players"):
        assert list(table.campaign.entries(audience))
    if table.status()["combat"]:
        table.play("combat end")
    assert not join(table.campaign, other.folder).carried.keys() & report.carried.keys()
    play(random, table, 30)
    assert verify_campaign(table.folder, kept).problems == []
