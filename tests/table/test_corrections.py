import pytest


@pytest.fixture
def table(table):
    table.play("pc Ysa pv=10", "pc Kor pv=10", "npc Garde pv=6")
    return table


def test_at_nine_of_ten_healed_four_and_undone_is_nine(table):
    table.play("wound Ysa 1", "heal Ysa 4", "undo")
    assert table["Ysa"]["hp"] == 9


def test_undo_walks_back_past_earlier_undos(table):
    table.play("wound Ysa 1", "wound Ysa 2", "wound Ysa 4", "undo", "u")
    assert table["Ysa"]["hp"] == 9


def test_there_is_an_end_to_what_can_be_undone(table):
    table.play("undo", "undo", "undo")
    assert table.status()["characters"] == {}
    assert table.refusal("undo").code == "nothing-to-undo"


def test_a_voided_wound_stands_its_victim_up_for_the_players_too(table):
    table.play("wound Garde 3", "wound Garde 3")
    assert table.status("players")["characters"]["Garde"]["state"] == "out"
    table.play("void 4 : mauvaise cible")
    assert table.status("players")["characters"]["Garde"]["state"] == "fit"


def test_voiding_twice_is_refused_but_a_void_can_be_voided(table):
    table.play("wound Ysa 3", "void 4")
    assert table.refusal("void 4").hint == "To restore it: void 5"
    table.play("annule 5")
    assert table["Ysa"]["hp"] == 7


def test_a_fix_takes_effect_at_the_originals_place(table):
    table.play("wound Ysa 1", "heal Ysa 3", "wound Ysa 2", "fix 4 wound Ysa 5")
    assert table["Ysa"]["hp"] == 6
    view = table.view()
    as_played, corrected = (view.state(5, corrected=flag).named("Ysa") for flag in (False, True))
    assert (as_played.pools["hp"], corrected.pools["hp"]) == (10, 8)


def test_a_fix_says_what_it_changed(table):
    table.play("wound Ysa 3 : chute")
    assert table.echo("fix 4 Kor") == (
        "#5 fixes #4\n"
        "   was: Ysa −3 hit points (wound) · chute\n"
        "   Kor −3 hit points (wound) · chute\n"
        "   Ysa: hit points 7 → 10\n"
        "   Kor: hit points 10 → 7"
    )


def test_fixes_build_on_each_other_and_undo_one_at_a_time(table):
    table.play("wound Ysa 3", "fix 4 Kor", "fix 5 1")
    assert (table["Ysa"]["hp"], table["Kor"]["hp"]) == (10, 9)
    table.play("undo")
    assert table["Kor"]["hp"] == 7


def test_a_fixed_generated_roll_keeps_its_faces_and_proof(table):
    rolled = table.play("ysa 3d6 +1").roll
    fixed = table.play("fix 4 +4 : à la corde").roll
    assert (fixed["faces"], fixed["proof"]) == (rolled["faces"], rolled["proof"])
    assert fixed["total"] == rolled["total"] + 3


@pytest.mark.parametrize("change", ["Kor", "2d6", "4d6", "3d8", "dice=6,6,6", "=18", "note Rien."])
def test_a_fix_cannot_trade_generated_dice_for_others(table, change):
    table.play("roll Ysa 3d6")
    assert table.refusal(f"fix 4 {change}").code == "generated-dice-kept"


def test_a_fix_may_correct_typed_faces_but_never_rolls(table):
    table.play("roll Ysa 2d6 45", "wound Ysa 1")
    assert table.play("fix 4 dice=5,5").roll["total"] == 10
    assert table.refusal("fix 5 roll Ysa 1d6").code == "fix-never-rolls"


def test_a_fix_knows_todays_names(table):
    table.play("wound Ysa 1", "rename Kor Korrigan", "fix 4 wound Korrigan 2")
    assert table["Korrigan"]["hp"] == 8


def test_later_rolls_keep_their_verdict_and_are_reported(table):
    table.play("set Ysa force=3", "roll Ysa 1d20 force dice=10", "roll Kor 1d20")
    assert "#5 keeps its verdict, but its inputs would have differed: Ysa · 1d20+1 · 10 = 11" in (
        table.echo("fix 4 force=1")
    )
    assert table.view().entry(5).roll["total"] == 13


def test_a_later_line_that_no_longer_follows_is_reported(table):
    table.play("gain Ysa item=corde", "spend Ysa item=corde")
    assert table.play("void 4").as_json()["consequences"]["others"] == [5]


def test_what_follows_from_an_entry_falls_and_returns_with_it(table):
    table.play("combat start", "initiative Ysa 5 Kor 3", "next")
    assert table.play("void 4").as_json()["consequences"]["fallen"] == [5, 6]
    assert table.refusal("void 5").code == "fell-with-cause"
    assert table.play("undo").as_json()["consequences"]["restored"] == [4, 5, 6]
    assert table.status()["combat"]["active"] == "Kor"


@pytest.mark.parametrize("correction", ["void 1", "fix 1 note Personne.", "void 4"])
def test_what_others_cannot_exist_without_stays(table, correction):
    table.play("session start", "wound Ysa 1")
    refusal = table.refusal(correction)
    assert (refusal.code, refusal.message[-3:]) == ("others-depend", "#5.")


def test_a_character_cannot_come_back_under_a_name_since_reused(table):
    table.play("void 3", "npc Garde")
    assert table.refusal("void 4").code == "others-depend"


def test_a_fixed_sheet_flows_forward(table):
    table.play("wound Ysa 4", "fix 1 pv=14")
    assert table["Ysa"]["hp"] == 10


def test_a_correction_reaches_behind_snapshots(table):
    table.play("wound Ysa 3", *["note Rien."] * 170, "void 4")
    assert table.status("players")["characters"]["Ysa"]["hp"] == 10
    assert table.status(at=170)["characters"]["Ysa"]["hp"] == 7


def test_disputes_and_rulings_go_on_record(table):
    table.play("wound Ysa 3")
    assert table.echo("dispute 4 : l'armure") == "#5 Dispute over #4 · l'armure"
    assert table.echo("arbitrage #4 : maintenu") == "#6 Ruling on #4 · maintenu"
    assert table.refusal("dispute 99 : quoi").code == "unknown-entry"


@pytest.mark.parametrize(
    ("change", "order"),
    [
        ("Kor 12", [("Kor", 12), ("Ysa", 10)]),
        ("Garde 9", [("Ysa", 10), ("Garde", 9), ("Kor", 8)]),
        ("kor 2 ysa 1", [("Kor", 2), ("Ysa", 1)]),
    ],
)
def test_a_fix_of_one_fighters_initiative_leaves_the_others_theirs(table, change, order):
    table.play("initiative Ysa 10 Kor 8", f"fix 4 {change}")
    assert [tuple(one.values()) for one in table.status()["combat"]["order"]] == order


def test_a_fixed_note_may_begin_with_a_name(table):
    table.play("note Kor tombe.")
    assert table.play("fix 4 Ysa tombe.").events[-1]["text"] == "Ysa tombe."


def test_voiding_the_initiative_that_opened_a_fight_leaves_the_fight(table):
    table.play("initiative Ysa 10", "initiative Kor 8 Garde 12", "next")
    assert table.play("void 4").as_json()["consequences"]["fallen"] == []
    assert table.view().entry(4).voided
    for audience in ("gm", "players"):
        assert [one["name"] for one in table.status(audience)["combat"]["order"]] == [
            "Garde",
            "Kor",
        ]
    table.play("undo", "undo", "undo", "undo")
    assert table.status()["combat"] is None


def test_the_audit_of_a_first_initiative_does_not_tell_the_whole_fight(table):
    table.play("initiative Ysa 10 Kor 8", "next")
    for number in (4, 5):
        lines = table.run("audit", number, "--json").json["lines"]
        assert [line["kind"] for line in lines] == ["entry"]


def test_a_fix_does_not_pretend_to_move_a_summary_to_another_session(table):
    table.play("session start", "session start", "summary : Fin.", "note session=1 Avant.")
    assert table.refusal("fix 6 session=1").code == "fix-keeps-session"
    assert table.play("fix 7 Plus tôt.").events[-1]["session"] == 1
