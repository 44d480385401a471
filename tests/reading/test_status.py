def test_the_party_comes_first_then_the_fight(evening, read):
    assert read(evening, "status").lines == [
        "campaign0 · Session 1 · 2026-03-14 · Les soutes",
        "",
        "The party",
        "  Ysa  hit points 7/10 · force 2",
        "  Noé  hit points 8/8",
        "",
        "Fight, round 1 · Assassin's turn",
        "  10 Ysa",
        "   7 Garde1    out · hit points −1/6",
        "▶  5 Assassin  hit points 9/9 · [secret]",
        "   3 Noé",
        "",
        "Others",
        "  Garde2  hit points 6/6",
    ]


def test_players_see_who_fell_but_no_npc_sheet(evening, read):
    shown = read(evening, "status --as players").out
    assert "Garde1  out\n" in shown
    assert "Assassin" not in shown and "/6" not in shown


def test_it_stays_short_among_many_npcs(table, read):
    table.play("pc Ysa", "npc Rat count=200 hp=1")
    lines = read(table, "status").lines
    assert len(lines) < 15
    assert "…and 194 more" in lines[-1]


def test_the_past_reads_as_played_or_as_corrected(evening, read):
    def hit_points(options):
        return read(evening, f"status --json {options}").json["characters"]["Ysa"]["hp"]

    assert (hit_points("--at 10"), hit_points("--at 10 --corrected")) == (5, 7)
    assert "[after #10, as played]" in read(evening, "status --at 10").out


def test_a_name_gives_the_whole_sheet(evening, read):
    evening.play('gain Ysa item="clé de jade"')
    assert read(evening, "status ys").lines == [
        "Ysa · PC · fit",
        "  A pilot",
        "  hit points 7/10",
        "  In the fight, with initiative 10",
        "  force 2 · clé de jade",
    ]
    assert list(read(evening, "status noe --json").json["characters"]) == ["Noé"]


def test_someone_not_yet_created_is_refused(evening, read):
    assert read(evening, "status Noé --at 1 --json", 1).json["error"]["code"] == "not-yet"


def test_a_hidden_name_is_refused_like_an_unknown_one(evening, read):
    for line in ("status {}", "audit {} hp", "log --who {}"):
        hidden = read(evening, f"{line.format('Assassin')} --as players", 1).err
        unknown = read(evening, f"{line.format('Tisserand')} --as players", 1).err
        assert hidden.replace("Assassin", "Tisserand") == unknown
        assert "Assassin" not in read(evening, f"{line.format('Asassin')} --as Noé", 1).err


def test_status_and_audit_never_wait_for_the_views(evening, read):
    read(evening, "status --at 3")
    read(evening, "audit 7")
    assert not (evening.folder / "views.db").exists()
