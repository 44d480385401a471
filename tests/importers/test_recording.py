import json

import pytest

from journal.importers.recording import record
from journal.messages import Joined
from journal.table.rolls import is_consistent
from projections.narration import narrate_all
from tests.importers.logs import EXPORT, HOUR, message, nedb, plus, roll, term

D20 = roll("2d20kh + 3", 15, term(20, 4, 12, dropped=[0]), *plus(3))
LOG = [
    message("a", "Ysa", D20, flavor="Escalade"),
    message("b", "Kor", content="Bravo", at=HOUR),
    message("c", "Assassin", D20, flavor="CONFIDENTIEL", whisper=["gm"], at=2 * HOUR),
    message("d", "Ysa", content="Nous revoilà", at=7 * 24 * HOUR),
]


@pytest.fixture
def load(table, read):
    return lambda text, dry_run=False, **options: record(
        table.campaign, read(text, **options), dry_run=dry_run
    )


def story(table, audience="gm"):
    view = table.view(audience)
    entries = (one for one in view.entries() if one.events[0]["type"] != "import.finished")
    return [Joined(narrate_all(view, entry.standing)).say("en") for entry in entries]


def sessions(table):
    return [entry["session"] for entry in table.campaign.entries() if entry["session"]]


def for_players(table):
    return json.dumps([*table.campaign.entries("players"), table.status("players")])


def test_each_message_is_an_entry_at_its_own_time(table, load):
    report = load(nedb(*LOG))
    assert (len(report.added), report.new_sessions) == (4, 2)
    first = next(table.campaign.entries())
    assert first["time"].startswith("2023-11-1")
    expected = {"faces": [4, 12], "sides": [20, 20], "dropped": [0], "kept": [12], "total": 15}
    assert first["roll"].items() >= (expected | {"origin": "imported"}).items()
    assert story(table)[1] == "Kor: Bravo"
    assert sessions(table) == [1, 1, 1, 2]


def test_players_see_no_private_message_nor_who_only_spoke_in_one(table, load):
    card = '<p>Une bague.</p><section class="secret">CONFIDENTIEL</section>'
    load(nedb(*LOG, message("e", "Kor", content=card)))
    assert "CONFIDENTIEL" not in for_players(table) and "Assassin" not in for_players(table)
    assert "Une bague." in for_players(table)
    assert "Assassin" in table.status()["characters"]


def test_a_private_message_can_be_revealed(table, load):
    load(nedb(*LOG))
    table.play("reveal 3")
    assert "someone · CONFIDENTIEL" in story(table, "players")[2]


def test_a_speaker_appears_when_they_first_speak_in_the_open(table, load):
    load(nedb(*LOG))
    load(nedb(*LOG, message("e", "Assassin", content="Me voici", at=3 * HOUR)))
    assert story(table, "players")[-1] == "Assassin: Me voici"
    assert "CONFIDENTIEL" not in for_players(table)


def test_the_open_words_of_a_secret_npc_stay_secret(table, load):
    table.play("secret npc Kor")
    load(nedb(*LOG))
    assert "Kor" not in for_players(table) and "Bravo" not in for_players(table)


def test_a_later_save_adds_only_what_is_new_to_the_same_evening(table, load):
    load(nedb(*LOG[:2]))
    report = load(nedb(*LOG))
    assert (len(report.added), report.already_present, report.new_sessions) == (2, 2, 1)
    assert sessions(table) == [1, 1, 1, 2]
    assert load(nedb(*LOG)).added == []


def test_an_evening_goes_on_after_its_log_was_cleared(table, load):
    load(nedb(LOG[0]))
    load(nedb(LOG[1], LOG[3]))
    assert sessions(table) == [1, 1, 2]


def test_a_voided_message_stays_out_and_leaves_its_session_and_speaker(table, load):
    load(nedb(*LOG))
    table.play("void 1")
    assert load(nedb(*LOG)).added == []
    assert story(table)[3].endswith("Ysa: Nous revoilà")
    assert table.view().session(1).imported


def test_a_message_made_private_since_gets_a_warning(load):
    load(nedb(*LOG))
    (warning,) = load(nedb(*LOG, LOG[1] | {"whisper": ["gm"]})).warnings
    assert "#2" in warning.say("en")


def test_the_present_is_left_as_it_was(table, load):
    table.play("pc Ysa hp=10", "combat start", "initiative Ysa 5", "wound Ysa 3")
    before = table.status()
    load(nedb(*LOG))
    after = table.status()
    assert after["characters"]["Ysa"] == before["characters"]["Ysa"]
    assert (after["session"], after["combat"]) == (before["session"], before["combat"])
    assert table.warnings("roll Ysa 1d6") == []
    assert sessions(table)[-5:] == [2, 2, 2, 3, 1]


def test_speakers_can_be_merged_or_given_a_sheet(table, load):
    load(nedb(*LOG))
    table.play("pc Korrigan", "merge Kor Korrigan", "pc Assassin")
    assert story(table)[1] == "Korrigan: Bravo"
    assert table.warnings("note L'assassin arrive") == []


@pytest.mark.parametrize("name", ["GM", "12", "2d6"])
def test_a_speaker_with_a_reserved_name_can_still_be_named(table, load, name):
    load(nedb(message("a", name, content="un"), message("b", name, content="deux")))
    table.play(f'rename "{name} (import)" Conteuse')
    assert list(table.status()["characters"]) == ["Conteuse"]


def test_a_total_that_disagrees_is_kept_and_found_inconsistent(table, load):
    load(nedb(LOG[0], message("b", "Ysa", D20 | {"total": 19})))
    rolls = [entry["roll"] for entry in table.campaign.entries()][:-1]
    found = [(one["total"], is_consistent(table.campaign.system, one)) for one in rolls]
    assert found == [(15, True), (19, False)]


def test_episodes_are_sessions_and_an_unknown_result_says_so(table, load):
    header = "Episode,Time,Who,Natural,Total\n"
    load(header + "1,00:35:40,Ysa,20,Nat20\n2,00:01:00,Kor,Unknown,Unknown\n", die=20)
    load(header + "1,01:00:00,Kor,3,5\n", die=20)
    assert sessions(table) == [1, 2, 1]
    assert table.view().session(2).title == "Episode 2"
    assert story(table)[1].endswith("00:01:00 · Kor · result unknown")


def test_secret_rows_leave_no_trace_in_public_ones(new_table, read):
    def sources(secret):
        table = new_table()
        record(table.campaign, read(f"Who,Total,Secret\nYsa,{secret},yes\nYsa,4,\n"))
        return [event["source"] for event in table.view("players").events_of("roll.made")]

    assert sources(4) == sources(17) != []


def test_a_text_export_is_revealed_by_importing_it_as_public(table, load):
    load(EXPORT)
    assert "cale" not in for_players(table)
    assert load(EXPORT, public=True).revealed == 2
    assert story(table, "players")[0].endswith("Ysa: Je fouille la cale.")
    assert load(EXPORT, public=True).revealed == 0
    table.play("undo")
    assert "cale" not in for_players(table)


def test_a_dry_run_reports_the_same_and_writes_nothing(table, load):
    report = load(nedb(*LOG), dry_run=True)
    assert table.status()["entry"] == 0
    assert report._replace(closing_entry=5) == load(nedb(*LOG))


def test_an_interrupted_import_stores_nothing(table, read):
    def interrupt(count):
        if table.status()["entry"] == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        record(table.campaign, read(nedb(*LOG)), advance=interrupt)
    assert (table.status()["entry"], table.status()["characters"]) == (0, {})
