"""Two copies that were both written to, joined."""

import json
import shutil
from pathlib import Path

import pytest

from journal import Campaign, Refusal
from journal.evidence.export import export_lines
from journal.evidence.receipt import read_receipts, receipt
from journal.evidence.restore import restore
from journal.evidence.verify import verify_campaign
from journal.joining import join

CAST = ["pc Ysa hp=10", "npc Orc hp=6"]


def left(report):
    return [(one.there, one.why.code) for one in report.left]


def codes(report):
    return [warning.code for warning in report.warnings]


def seen_by_players(table):
    return b"".join(export_lines(table.campaign, "players")).decode()


def test_entries_come_with_their_dice_and_their_characters(table, fork):
    table.play(*CAST)
    other = fork(table)
    kept = (table.play("pc Noé hp=4", "wound Ysa 1"), receipt(table.campaign))[1]
    thrown = other.play("pc Kor hp=8", "attack Orc Kor 3d1000").roll
    other.play("damage Kor 3", "wound Ysa 2", "fix 6 4")
    before = (other.folder / "journal.db").read_bytes()
    report = join(table.campaign, other.folder)
    assert (report.carried, left(report)) == ({3: 5, 4: 6, 5: 7, 6: 8, 7: 9}, [])
    assert [table[name]["hp"] for name in ("Noé", "Kor", "Ysa")] == [4, 5, 5]
    roll = table.view().entry(6).roll
    assert (roll["faces"], roll["origin"], "proof" in roll) == (thrown["faces"], "imported", False)
    assert codes(report) == ["both-changed"]
    assert verify_campaign(table.folder, read_receipts(kept)).as_json("en")["pinned"] == 4
    assert (other.folder / "journal.db").read_bytes() == before
    table.play("fix 7 2")
    assert table["Kor"]["hp"] == 6
    table.play("void 9")
    assert table["Ysa"]["hp"] == 7


def test_what_follows_from_a_carried_entry_falls_with_it(new_table, fork):
    table = new_table("mahamoth")
    table.play("pc Ysa melee=2", "npc Garde vitality=20")
    other = fork(table)
    table.play("note Un")
    other.play("attack Ysa Garde 56", "damage Garde 4")
    join(table.campaign, other.folder)
    assert table["Garde"]["vitality"] == other["Garde"]["vitality"] < 20
    table.play("void 4")
    assert table["Garde"]["vitality"] == 20


def test_again_or_both_ways_it_carries_only_what_is_new(table, joined):
    joined(CAST, ["wound Ysa 1"], ["pc Kor hp=8", "roll Kor 1d6"])
    other, head = joined.other, table.campaign.stream.head()
    again = join(table.campaign, other.folder)
    assert (again.carried, again.already_present, again.backup) == ({}, 2, None)
    assert table.campaign.stream.head() == head
    other.play("wound Kor 2")
    assert join(table.campaign, other.folder).carried == {5: 6}
    assert join(other.campaign, table.folder).carried == {3: 6}
    assert join(table.campaign, other.folder).carried == {}
    assert table.status() == other.status()


def test_a_copy_that_only_went_further_keeps_its_proofs(table, fork):
    table.play(*CAST, "roll Ysa 1d6")
    other = fork(table)
    other.play("roll Ysa 1d6", "session end")
    assert join(table.campaign, other.folder).unchanged
    assert receipt(table.campaign) == receipt(other.campaign)
    assert verify_campaign(table.folder).rolls["verified"] == 2


def test_the_same_dice_are_named_and_do_not_come_a_third_time(table, joined):
    report = joined([*CAST, "session start"], ["roll Ysa 3d1000"], ["roll Ysa 3d1000"] * 2)
    (warning,) = report.warnings
    assert (warning.code, warning.values) == ("same-dice", {"here": 4, "there": 4})
    assert table.play("roll Ysa 3d1000").roll["faces"] != joined.other.view().entry(5).roll["faces"]


def test_copies_made_between_sessions_roll_their_own_dice(table, joined):
    report = joined([*CAST, "roll 1d6", "session end"], ["roll Ysa 3d1000"], ["roll Ysa 3d1000"])
    rolls = [table.view().entry(number) for number in (5, 6)]
    assert codes(report) == [] and rolls[0].roll["faces"] != rolls[1].roll["faces"]
    assert [entry.session for entry in rolls] == [2, 2]


def test_a_session_of_its_own_stays_one(table, joined):
    report = joined(CAST, ["session start : Here"], ["session start : There", "roll Ysa 1d6"])
    assert [one.title for one in table.view().now.sessions.values()] == ["Here", "There"]
    assert (codes(report), table.status()["session"]) == (["session-closed"], 2)


def test_what_the_other_added_to_a_session_ended_here_is_in_its_recap(table, joined):
    there = ["roll Ysa 1d20 dice=20 : leaping", "session end : Dawn"]
    joined([*CAST, "session start"], ["session end"], there)
    assert "eaping" in table.run("recap").out


@pytest.mark.parametrize(
    ("shared", "here", "there"),
    [
        ([], ["note Un"], ["secret note CANARY", "dispute 3 : CANARY"]),
        ([], ["note Un"], ["note CANARY", "fix 3 : CANARY too", "hide 3"]),
        ([], ["note Un"], ["secret npc CANARY", "roll CANARY 1d6", "reveal CANARY as=Shadow"]),
        (["note CANARY"], ["dispute 3 : CANARY"], ["hide 3"]),
        (["note CANARY"], ["hide 3"], ["fix 3 : CANARY too", "ruling 3 : CANARY"]),
        (["npc CANARY"], ["hide 3"], ["roll CANARY 1d6", "rename CANARY CANARY2"]),
        (["secret note Un"], ["reveal 3"], ["dispute 3 : CANARY", "fix 3 : CANARY"]),
        (["secret note Un"], ["dispute 3 : CANARY"], ["reveal 3"]),
        (["secret npc Sarn"], ["set Sarn : CANARY"], ["reveal Sarn"]),
    ],
)
def test_what_either_copy_keeps_secret_stays_so(table, joined, shared, here, there):
    joined([*CAST, *shared], here, there)
    assert "CANARY" not in seen_by_players(table)
    assert "CANARY" in json.dumps(list(table.campaign.entries()))


def test_a_secret_that_was_carried_can_be_revealed(table, joined):
    joined(CAST, ["secret note CANARY"], ["secret note Told later"])
    table.play("reveal 4")
    assert "Told later" in seen_by_players(table) and "CANARY" not in seen_by_players(table)


@pytest.mark.parametrize(
    ("shared", "here", "there", "expected"),
    [
        (["pc Kor"], ["undo"], ["roll Kor 1d6", "fix 4 +1"], [(4, "nobody"), (5, "rests-on-left")]),
        (["combat start"], ["undo"], ["initiative Ysa 2"], [(4, "rests-on-voided")]),
        (["wound Ysa 1"], ["fix 3 2"], ["fix 3 5"], [(4, "both-corrected")]),
        (["pc Kor"], ["roll Kor 1d6"], ["void 3"], [(4, "others-depend")]),
        ([], ["note Un"], ["phrase Ysa : renard"], [(3, "phrase")]),
    ],
)
def test_what_cannot_be_carried_is_listed_and_stops_nothing(
    table, joined, shared, here, there, expected
):
    report = joined([*CAST, *shared], here, [*there, "roll Ysa 1d6 : last"])
    assert left(report) == expected and report.left[0].line == there[0]
    assert len(report.carried) == 1 and table.view().entry(table.view().head).session == 1


def test_a_session_of_which_nothing_is_carried_does_not_hold_the_next_back(table, joined):
    report = joined(CAST, ["note Un"], ["phrase Ysa : renard", "session start : Next"])
    assert left(report) == [(3, "phrase")] and table.view().session().title == "Next"


def test_a_fight_that_outlived_its_first_line_goes_on(table, joined):
    there = ["initiative Ysa 5", "initiative Orc 3", "void 3", "initiative Ysa 4"]
    assert left(joined(CAST, ["note Un"], there)) == []
    assert table.status()["combat"] == joined.other.status()["combat"]


def test_a_name_taken_in_both_is_told_apart(table, joined):
    report = joined(CAST, ["npc Garde hp=5"], ["npc Garde hp=9", "wound Garde 2"])
    assert (table["Garde"]["hp"], table["Garde-bis"]["hp"]) == (5, 7)
    table.play(report.warnings[0].say("en").rpartition(": ")[2])
    assert "Garde-bis" not in table.status()["characters"]


def test_wounds_that_fell_an_npc_only_together_are_seen_by_players(table, joined):
    joined(CAST, ["wound Orc 3"], ["wound Orc 3"])
    assert table.status("players")["characters"]["Orc"]["state"] == table["Orc"]["state"] != "fit"


def test_two_fights_wait_until_this_one_ends(table, joined):
    with pytest.raises(Refusal, match="A fight is under way"):
        joined([*CAST, "initiative Ysa 5 Orc 3"], ["next"], ["wound Orc 1", "next"])
    assert table.view().head == 4
    table.play("combat end")
    assert len(join(table.campaign, joined.other.folder).carried) == 2
    assert (table["Orc"]["hp"], table.status()["combat"]) == (5, None)


def test_taking_back_a_carried_import_leaves_what_was_here(table, fork, tmp_path):
    (log := tmp_path / "rolls.csv").write_text("character,d6\nLéa,4\n")
    other = fork(table)
    table.run("import", log)
    table.play("note Un")
    log.write_text("character,d6\nLéa,4\nLéa,5\n")
    other.run("import", log)
    join(table.campaign, other.folder)
    table.play("undo")
    assert [one.number for one in table.view().entries() if not one.voided] == [1, 2, 3, 6]


def test_a_log_imported_into_both_is_kept_once(table, fork, tmp_path):
    (log := tmp_path / "rolls.csv").write_text("character,formula,faces,total\nLéa,1d6,4,4\n")
    other = fork(table)
    table.play("note Un")
    for one in (table, other):
        one.run("import", log)
    other.play("quote Léa : Bonsoir")
    report = join(table.campaign, other.folder)
    assert (report.already_present, report.carried) == (2, {3: 4})
    assert list(table.status()["characters"]) == ["Léa"]


def test_a_failure_midway_stores_nothing(table, fork):
    table.play(*CAST)
    other = fork(table)
    table.play("note Un")
    other.play("note Deux", "note Trois")
    steps = iter([None])
    with pytest.raises(StopIteration):
        join(table.campaign, other.folder, advance=lambda count: next(steps))
    assert table.play("note Quatre").entry == 4


def test_only_a_sound_copy_of_this_campaign_is_taken(table, new_table, fork, tmp_path):
    table.play(*CAST)
    cut = tmp_path / "cut.db"
    cut.write_bytes((fork(table).folder / "journal.db").read_bytes()[:9000])
    paths = [tmp_path / "nowhere", table.folder, cut, new_table().folder]
    for path, code in zip(paths, ["no-copy", "itself", "bad-copy", "other-campaign"], strict=True):
        with pytest.raises(Refusal) as caught:
            join(table.campaign, path)
        assert caught.value.code == code


@pytest.mark.parametrize("system", ["generic", "mahamoth", "wod"])
def test_a_copy_written_by_the_first_release_is_carried_whole(system, tmp_path):
    frozen = Path(__file__).parents[1] / "frozen" / "format1" / system
    with Campaign.open(shutil.copytree(frozen, tmp_path / "there")) as there:
        header, created = list(export_lines(there, "gm"))[:2]
        (tmp_path / "start.jsonl").write_bytes(header.rpartition(b":")[0] + b":1}\n" + created)
        expected = there.status()
    with restore(tmp_path / "start.jsonl", tmp_path / "here") as here:
        here.play("note Un")
        assert {code for _, code in left(join(here, tmp_path / "there"))} <= {"phrase"}
        assert here.status() | {"entry": 0} == expected | {"entry": 0}


def test_the_command_reports_and_marks(table, fork):
    table.play(*CAST)
    other = fork(table)
    table.play("note Un")
    other.play("roll 1d6 : ailleurs", "note Deux")
    trial = table.run("join", other.folder, "--dry-run", "--json").json
    assert table.view().head == 3 and not (table.folder / "backups").exists()
    assert trial["carried"] == [{"there": 3, "here": 4}, {"there": 4, "here": 5}]
    assert "#3 à #4 là-bas → #4 à #5" in table.run("rejoins", other.folder, "--lang", "fr").out
    log = table.run("log", "--as", "players").out
    assert log.count("[from another copy]") == 2 and "GM · ailleurs" in log
    assert "in another copy of the campaign, as its #3" in table.run("audit", "4").out
    assert "Only the GM" in table.run("join", other.folder, "--as", "Ysa", code=1).err
    assert "holds nothing" in table.run("join", other.folder).out
