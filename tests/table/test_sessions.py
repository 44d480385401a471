from journal import Campaign


def types(played):
    return [event["type"] for event in played.events]


def test_a_roll_or_a_fight_opens_a_session_but_a_note_or_a_sheet_does_not(table):
    table.play("pc Ysa", "note Avant de jouer.")
    assert table.status()["session"] is None
    table.play("roll 1d6")
    assert table.status()["session"] == 1
    table.play("session end", "combat start")
    assert table.status()["session"] == 2


def test_session_start_closes_the_open_one_and_reveals_its_seed(table):
    table.play("session start")
    assert types(table.play("session start"))[1:] == [
        "session.ended",
        "seed.revealed",
        "session.started",
        "seed.committed",
    ]


def test_undoing_the_end_commits_a_fresh_seed(table):
    table.play("session start", "session end")
    assert "seed.committed" in types(table.play("undo"))
    assert table.play("roll 1d6").roll["proof"]["seed"] == 2
    assert table.status()["session"] == 1


def test_an_undone_roll_cannot_be_had_again(table):
    table.play("roll 1d6", "undo")
    assert table.play("roll 1d6").roll["proof"]["count"] == 2


def test_phrases_are_frozen_at_the_first_generated_roll(table):
    table.play("pc Ysa", "roll 1d6 dice=3", "phrase Ysa : renard roux", "roll 1d6")
    assert table.refusal("phrase Ysa : trop tard").code == "seed-frozen"


def test_attendance_and_title_can_be_amended(table):
    table.play("pc Ysa", "pc Kor", "session start date=14/03/2026 absent=Kor")
    view = table.view()
    assert (view.session().date, [*map(view.name, view.session().absent)]) == (
        "2026-03-14",
        ["Kor"],
    )
    table.play("session present=Kor : Les soutes")
    session = table.view().session()
    assert (session.title, len(session.present), session.absent) == ("Les soutes", 2, [])


def test_a_late_summary_or_note_joins_the_session_that_it_names(table, tmp_path):
    table.play("session start", "session end", "session start", "session end")
    (tmp_path / "résumé.md").write_bytes("Une soirée\r\nde plus.".encode("cp1252"))
    summary = table.campaign.play("summary file=résumé.md", files=tmp_path).events[-1]
    assert (summary["session"], summary["text"]) == (2, "Une soirée\nde plus.")
    assert table.play("note session=1 Un oubli.").events[-1]["session"] == 1


def test_a_line_from_a_chat_cannot_read_files(table):
    table.play("session start")
    assert table.refusal("summary file=secrets.txt").code == "no-files"


def test_a_line_after_eight_hours_gets_a_warning(table):
    for time, expected in (("T10:00", []), ("T17:59", []), ("T23:00", [])):
        table.campaign.clock = lambda time=time: f"2026-03-14{time}:00+01:00"
        assert table.warnings("roll 1d6") == expected
    table.campaign.clock = lambda: "2026-03-15T07:00:00+01:00"
    assert table.warnings("roll 1d6") == ["long-gap"]


def test_the_python_api_is_enough_for_a_chat_bot(tmp_path):
    with Campaign.create(tmp_path / "bot", "generic", lang="fr") as campaign:
        campaign.play("pj Ysa pv=10")
        campaign.play("secret note Le gardien observe.")
    with Campaign.open(tmp_path / "bot") as campaign:
        first, again = (campaign.play("blessure Ysa 3", key="message-1") for _ in range(2))
        assert (first.entry, again.entry) == (3, 3)
        assert campaign.status()["characters"]["Ysa"]["hp"] == 7
        assert [entry["entry"] for entry in campaign.entries("players")] == [1, 3]


def test_an_amendment_says_who_is_there(table):
    table.play("pc Ysa", "pc Kor", "session start absent=Kor")
    assert table.echo("session present=Kor") == "#4 Session 1 amended · with Ysa and Kor"
