import pytest


@pytest.fixture
def table(new_table):
    table = new_table(lang="fr")
    table.play("pj Noé pv=5", "seance debut : Un", "note Ça gèle 🎲", "note secrète", "undo")
    table.play("secret note Le traître.", "seance debut : Deux")
    return table


def test_the_default_is_the_players_latest_session(table):
    assert table.run("recap").out.startswith("# Séance 2 · Deux\n")
    assert "traître" not in table.run("recap", "--session", 1).out
    assert "Le traître. *(secret)*" in table.run("recap", "--session", 1, "--as", "mj").out


def test_a_file_takes_its_format_from_its_suffix_and_the_same_bytes_each_time(table, tmp_path):
    path = tmp_path / "Été #1.HTML"
    table.run("recap", "--session", 1, "-o", path, env={"PYTHONHASHSEED": "1"})
    elsewhere = {"PYTHONHASHSEED": "2", "PYTHONIOENCODING": "cp1252", "TZ": "Asia/Tokyo"}
    piped = table.run("recap", "--session", 1, "--format", "html", env=elsewhere).out
    assert path.read_bytes().decode() == piped
    assert piped.startswith("<!doctype html>") and "Ça gèle 🎲" in piped


def test_json_holds_the_variables_and_the_messages(table):
    data = table.run("recap", "--all", "--format", "discord", "--json").json
    assert [chapter["title"] for chapter in data["sessions"]] == ["Un", "Deux"]
    assert len(data["parts"]) == 1 and "## Séance 2 · Deux" in data["parts"][0]


def test_several_messages_are_set_apart(table):
    table.play("note " + "Il neige. " * 300)
    out = table.run("recap", "--format", "discord").out
    assert [line for line in out.split("\n") if line.startswith("-----")] == [
        "----- message 1 sur 2 -----",
        "----- message 2 sur 2 -----",
    ]


def test_a_refusal_leaves_the_file_as_it_was(table, tmp_path):
    path = tmp_path / "recap.md"
    path.write_text("mine")
    for words, code in (([9], "unknown-session"), ([1, "--all"], "session-or-all")):
        run = table.run("recap", "-o", path, "--json", "--session", *words, code=1)
        assert run.json["error"]["code"] == code
    assert path.read_text() == "mine"
