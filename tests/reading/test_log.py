import json

import pytest

from journal.events.story import NoteWritten


def test_corrections_secrets_and_breaches_are_marked(evening, read):
    lines = read(evening, "log").lines
    for line in (
        "#10 [fixed by #11] ~~Ysa −5 hit points (wound) · fall~~"
        " → Ysa −3 hit points (wound) · fall",
        "#17 [secret, for Ysa] D'Arç watches the half-orc",
        "#18 [voided by #19] ~~Noé −2 hit points (wound)~~",
    ):
        assert line in lines
    assert lines[-1] == read(evening, "replay").lines[-1] == "#20 [overruled] Ysa −1 rope"


@pytest.mark.parametrize(
    ("correction", "line"),
    [
        ("undo", "#2 [voided by #3] ~~Ysa · 1d6 · 4 = 4~~"),
        ("fix 2 dice=5", "#2 [fixed by #3] ~~Ysa · 1d6 · 4 = 4~~ → Ysa · 1d6 · 5 = 5"),
    ],
)
def test_a_session_opened_by_a_struck_line_heads_it(table, read, correction, line):
    table.play("pc Ysa hp=10", "roll Ysa 1d6 dice=4", correction)
    heading, struck = read(table, "log").lines[2:4]
    assert heading.startswith("Session 1 · ")
    assert struck == line


def test_an_overruling_that_a_fix_took_back_stays_in_the_struck_text(table, read):
    table.play("pc Ysa hp=10", "spend Ysa item=rope overrule", "fix 2 gain Ysa item=rope")
    assert read(table, "log").lines[1] == (
        "#2 [fixed by #3] ~~rule overruled by the GM · Ysa −1 rope~~ → Ysa +1 rope"
    )


def test_json_is_one_entry_a_line(evening, read):
    for audience in ("gm", "players", "Ysa"):
        lines = read(evening, f"log --json --as {audience}").lines
        assert list(map(json.loads, lines)) == list(evening.campaign.entries(audience))


@pytest.mark.parametrize(
    ("options", "entries"),
    [
        ("--who noe", [2, 13, 18]),
        ("--type roll", [7, 14]),
        ("--type jets", [7, 14]),
        ("--type roll.made --who Garde1", [14]),
        ("--type blessure --who Ysa --as players", [8, 10, 11]),
        ("--type voided", [18]),
        ("--type secret", [4, 17]),
        ("--session 1 --type scene", [6]),
    ],
)
def test_filters(evening, read, options, entries):
    assert read(evening, f"log --json {options}").entries == entries


def test_an_unknown_type_or_session_is_refused(evening, read):
    assert "Did you mean note" in read(evening, "log --type notte", 1).err
    assert "no session 9" in read(evening, "log --session 9", 1).err


@pytest.mark.parametrize("text", ["gaia", "COEUR", "cœur gaï", "Gaïa, cœur!"])
def test_search_is_blind_to_case_and_accents(evening, read, text):
    assert read(evening, ["search", text, "--json"]).entries == [6]


@pytest.mark.parametrize("text", ["D'Arç", "d’arc", "half-orc", "-orc", '"watches', "(half*"])
def test_search_reads_through_punctuation(evening, read, text):
    assert read(evening, ["search", text, "--json"]).entries == [17]


@pytest.mark.parametrize("text", ['"', "'", "*", "", "NEAR(", "words:x", "x OR", "%", "_", "\\"])
def test_nothing_typed_is_query_syntax(evening, read, text):
    assert read(evening, ["search", text]).lines == ["No entry matches."]


def test_search_finds_a_word_in_a_script_without_spaces(table, read):
    table.play("note 彼は東京へ行った")
    assert read(table, "search 東京 --json").entries == [1]


def test_each_audience_searches_what_it_knows_today(evening, read):
    def found(audience):
        return read(evening, f"search watches --json --as {audience}").entries

    assert (found("players"), found("Noé"), found("Ysa")) == ([], [], [17])
    evening.play("reveal 17")
    assert found("players") == found("Noé") == [17]
    evening.play("hide 17")
    assert (found("players"), found("Ysa"), found("gm")) == ([], [], [17])


def test_players_cannot_search_the_secret_part_of_a_public_entry(evening, read):
    assert 13 in read(evening, "search assassin --json").entries
    assert read(evening, "search assassin --json --as players").entries == []


def test_search_follows_a_rename(evening, read):
    read(evening, "search ysa")
    evening.play("rename Ysa Maud")
    assert read(evening, "search maud climbing --json").entries == [7]


def test_imported_history_is_listed_at_its_own_date(table, read, import_rolls):
    table.play("session start date=2024-01-01", "session start date=2026-01-01", "session end")
    import_rolls(table, "2020-05-01 20:00,Bob,old,1d6,3,3", "2025-05-01 20:00,Bob,mid,1d6,4,4")
    assert read(table, "log --json").entries == [4, 1, 5, 2, 3, 6]
    assert read(table, "replay --json").entries == [4, 1, 5, 2, 3, 6]


def test_a_control_sequence_never_reaches_the_terminal(table, read):
    table.campaign.record(lambda scribe: scribe.emit(NoteWritten, text="a\x1b[2Jb\n#9 forged"))
    for line in ("log", "replay", "audit 1", "search forged"):
        shown = read(table, line).out
        assert "a\ufffd[2Jb" in shown and "\n#9" not in shown
