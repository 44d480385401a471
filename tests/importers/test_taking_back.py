"""One `void` takes back a whole import."""

import pytest

from journal.importers.recording import record
from tests.importers.logs import HOUR, message, nedb, roll, term

D20 = roll("1d20", 12, term(20, 12))
LOG = [
    message("a", "Ysa", D20),
    message("b", "Assassin", D20, whisper=["gm"], at=HOUR),
    message("c", "Kor", content="Nous revoilà", at=7 * 24 * HOUR),
]


@pytest.fixture
def load(table, read):
    return lambda *messages: record(table.campaign, read(nedb(*messages)))


def left(table, audience="gm"):
    view = table.view(audience)
    rolls = [one.number for one in view.entries() if one.roll and not one.voided]
    return [one.name for one in view.now.cast()], list(view.now.sessions), rolls


@pytest.mark.parametrize("line", ["undo", "void 5"])
def test_its_entries_sessions_and_speakers_go_and_come_back(table, load, line):
    table.play("pc Ysa")
    assert load(*LOG).closing_entry == 5
    before = left(table), left(table, "players")
    table.play(line)
    assert left(table) == left(table, "players") == (["Ysa"], [], [])
    assert "revoilà" not in table.run("log").out + table.run("log", "--as", "players").out
    table.play("void 6")
    assert (left(table), left(table, "players")) == before
    assert "revoilà" in table.run("log").out
    table.run("verify")


def test_the_file_can_then_be_imported_again_but_not_brought_back_twice(table, load):
    load(*LOG)
    table.play("undo")
    assert len(load(*LOG).added) == 3
    assert left(table) == (["Ysa", "Assassin", "Kor"], [1, 2], [6, 7])
    assert table.refusal("void 5").code == "import-superseded"


@pytest.mark.parametrize("line", ["session start", "pc Kor"])
def test_it_cannot_come_back_under_a_number_or_a_name_taken_since(table, load, line):
    load(*LOG)
    table.play("undo", line)
    assert table.refusal("void 5").code == "import-superseded"


def test_what_later_entries_need_is_spared(table, load):
    load(*LOG)
    load(message("d", "Ysa", D20, at=2 * HOUR))
    table.play("pc Korrigan", "merge Kor Korrigan", "reveal 2", "void 4")
    assert left(table) == left(table, "players") == (["Ysa", "Korrigan"], [1], [5])
    table.run("verify")


def test_it_leaves_a_site_that_was_already_published(table, load, tmp_path):
    def published():
        table.run("publish", tmp_path / "site")
        pages = (one for one in (tmp_path / "site").rglob("*.html"))
        return any("revoil" in page.read_text("utf-8") for page in pages)

    load(*LOG)
    assert published()
    table.play("undo")
    assert not published()


def test_a_second_undo_goes_on_to_what_came_before(table, load):
    table.play("pc Ysa")
    load(*(message(f"m{n}", at=n) for n in range(40)))
    table.play("undo", "undo")
    assert left(table) == ([], [], [])


def test_a_secret_taken_back_cannot_be_revealed(table, load):
    load(*LOG)
    table.play("undo")
    assert table.refusal("reveal 2").code == "already-voided"


def test_an_undated_sheet_is_not_dated_on_the_day_of_its_import(table, read, tmp_path):
    record(table.campaign, read("Who,d20\nYsa,4\n"))
    today = next(table.campaign.entries())["time"][:10]
    commands = [["log"], ["audit", "1"], ["recap"], ["recap", "--all"], ["export", "--format=csv"]]
    shown = "".join(table.run(*command).out for command in commands)
    assert today not in shown and "undated" in shown.lower() and "·  ·" not in shown
    table.run("publish", tmp_path / "site")


@pytest.mark.parametrize("lines", [["hide 4"], ["void 4", "hide 4"], ["hide 4", "void 4"]])
def test_one_hide_keeps_it_from_the_players_export(table, load, lines, tmp_path):
    load(*LOG)
    table.play(*lines)
    table.run("export", "--as", "players", "-o", export := tmp_path / "players.jsonl")
    assert "revoil" not in export.read_text("utf-8")
    table.run("verify", export)
    assert left(table, "players") == (
        (["Ysa", "Kor"], [1, 2], []) if len(lines) == 1 else ([], [], [])
    )


def test_players_cannot_tell_that_a_secret_needed_a_speaker(new_table, read):
    def after(secret):
        table = new_table()
        record(table.campaign, read(nedb(*LOG)))
        table.play(secret, "void 4")
        seen = [one["events"] for one in table.campaign.entries("players")]
        told = [event | {"time": ""} for events in seen for event in events]
        return left(table)[0], left(table, "players"), told

    (cast, *seen), (no_cast, *same) = after("secret quote Kor : psst"), after("secret note psst")
    assert (cast, no_cast) == (["Kor"], []) and seen == same
