from itertools import product

import pytest

from projections.stats import statistics, stats_json

EVEN = "dice=" + ",".join("123456" * 10)
LOADED = "dice=" + ",".join("666612" * 10)


def stats(table, audience="gm"):
    return stats_json(statistics(table.view(audience)))


def counted(found, die="d6"):
    return found["dice"][die]["count"], found["dice"][die]["sum"]


def test_every_face_counts_under_its_own_die_and_its_roller(table):
    table.play("pc Ysa", "roll Ysa 3d6kh2+1d20+4 dice=2,5,6,17", "roll 1d6ro1+2dF dice=1,6,-1,0")
    found = stats(table)
    assert list(found["dice"]) == ["dF", "d6", "d20"]
    assert [counted(found, die) for die in found["dice"]] == [(2, -1), (5, 20), (1, 17)]
    assert [bar["observed"] for bar in found["dice"]["d6"]["histogram"]] == [1, 1, 0, 0, 1, 2]
    assert (found["dice"]["d6"]["verdict"], found["dice"]["d6"]["p_value"]) == ("too-few", None)
    by_roller = {name: counted(one) for name, one in found["characters"].items()}
    assert by_roller == {"Ysa": (3, 13), "GM": (2, 7)}


def test_declared_totals_and_voided_typos_are_left_out(table):
    table.play("roll 2d6 total=11", "roll 2d6 dice=6,6", "undo", "roll 2d6 dice=1,2")
    assert counted(stats(table)) == (2, 3)
    assert stats(table)["left_out"] == {"declared": 1, "voided": 1}


def test_a_voided_generated_roll_was_thrown_all_the_same(table):
    faces = table.play("roll 3d6").roll["faces"]
    table.play("undo")
    assert counted(stats(table)) == counted(stats(table, "players")) == (3, sum(faces))


def test_a_fixed_generated_roll_counts_once_whatever_befalls_it(table):
    played = table.play("roll 3d6")
    for line in (f"fix {played.entry} +1", f"fix {played.entry} +2", f"void {played.entry}"):
        table.play(line)
        assert counted(stats(table)) == (3, sum(played.roll["faces"]))


def test_a_fixed_typo_counts_as_corrected(table):
    table.play("pc Ysa", "pc Kor", "roll Ysa 2d6 dice=6,6", "fix 3 roll Kor 2d6 dice=1,2")
    assert list(stats(table)["characters"]) == ["Kor"]
    assert counted(stats(table)) == (2, 3)
    table.play("undo")
    assert counted(stats(table)["characters"]["Ysa"]) == (2, 12)


def test_renamed_and_merged_characters_keep_their_dice(table):
    table.play("pc Isa", "pc Yza", "roll Isa 1d6 dice=2", "roll Yza 1d6 dice=3")
    table.play("merge Yza Isa", "rename Isa Ysa")
    assert {name: counted(one) for name, one in stats(table)["characters"].items()} == {
        "Ysa": (2, 5)
    }


def test_one_skewed_origin_is_not_drowned_in_another(table):
    table.play(f"roll 60d6 {LOADED}", "roll 1000d6")
    d6 = stats(table)["dice"]["d6"]
    assert (d6["count"], d6["verdict"]) == (1060, "suspect")
    assert {origin: one["count"] for origin, one in d6["origins"].items()} == {
        "generated": 1000,
        "typed": 60,
    }
    assert d6["p_value"] == d6["origins"]["typed"]["p_value"]


def test_origins_are_not_pooled_to_reach_a_verdict(table):
    table.play("roll 20d6", "roll 20d6 dice=" + ",".join("6" * 20))
    assert stats(table)["dice"]["d6"]["verdict"] == "too-few"


def test_a_lone_roller_is_tested_once(table):
    table.play("pc Ysa", f"roll Ysa 60d6 {EVEN}")
    assert stats(table)["tests"] == 1


def test_asking_about_one_character_changes_no_verdict(table):
    table.play("pc Ysa", "pc Kor", f"roll Ysa 60d6 {LOADED}", f"roll Kor 60d6 {EVEN}")
    ysa = table.run("stats", "ysa", "--json").json
    assert ysa == stats(table)["characters"]["Ysa"]
    d6 = ysa["dice"]["d6"]
    assert d6["adjusted_p_value"] == pytest.approx(3 * d6["p_value"], abs=0)
    assert stats(table)["characters"]["Kor"]["dice"]["d6"]["verdict"] == "consistent"


def test_players_learn_nothing_of_secret_rolls(table):
    table.play("pc Ysa", f"roll Ysa 60d6 {EVEN}")
    before = stats(table, "players")
    table.play("secret npc Assassin", f"roll Assassin 60d6 {LOADED}", "secret roll total=3")
    table.play("secret roll Ysa 1d8 dice=1", "undo", "secret to=Ysa roll 1d20 dice=7")
    assert table.run("stats", "--as", "players", "--json").json == before
    assert list(stats(table, "Ysa")["dice"]) == ["d6", "d20"]
    assert counted(stats(table))[0] == 120
    table.run("stats", "Assassin", "--as", "players", code=1)


def test_the_report_in_french(new_table):
    table = new_table(lang="fr")
    table.play("pj Ysa", "jet Ysa 3d4 dice=1,4,4", "jet Ysa total=9")
    assert table.run("stats", "Ysa").out.splitlines() == [
        "Ysa",
        "",
        "d4 · dés physiques · 3 dés · somme 9 · moyenne 3,00 (attendu : 2,5)",
        "  1 | 1 █",
        "  2 | 0",
        "  3 | 0",
        "  4 | 2 ██",
        "  trop peu pour un test : il faut 20 dés",
        "",
        "Les dés sont-ils maudits ? Il est trop tôt pour le dire : aucun dé n'a été assez lancé.",
        "Hors décompte : 1 total donné sans les faces.",
    ]


def test_a_suspect_die_comes_with_its_innocent_causes(table):
    table.play(f"roll 60d6 {LOADED}")
    report = table.run("stats", "gm").out
    assert "suspect: too uneven to put down to chance (p < 0.0001" in report
    assert "about faces, not people" in report


def test_a_campaign_without_dice_says_so(table):
    assert table.run("stats").out == "No dice to count yet.\n"
    assert stats(table)["dice"] == {}


def test_imported_faces_need_a_known_die_and_are_not_pinned_on_the_gm(table, tmp_path):
    sheet = tmp_path / "faces.csv"
    sheet.write_text("1\n2\n6\n")
    table.run("import", sheet, "--die", "d6")
    sheet.write_text("Character,Natural Value,Total Value\nKor,12,15\n")
    table.run("import", sheet)
    found = stats(table)
    assert counted(found) == counted(found["characters"]["someone"]) == (3, 9)
    assert list(found["dice"]["d6"]["origins"]) == ["imported"]
    assert found["left_out"] == {"unknown_dice": 1}


def test_a_real_skewed_die_is_flagged_once_imported(table, shared):
    table.run("import", shared / "samples" / "biased-d6.csv", "--die", "d6")
    found = stats(table)
    assert (*counted(found), found["dice"]["d6"]["verdict"]) == (5000, 17636, "suspect")


def test_every_throw_once_gives_exactly_the_expected_successes(new_table):
    table = new_table("mahamoth")
    throws = (f"roll Ysa agilite dice={a},{b}" for a, b in product(range(1, 7), repeat=2))
    table.play("pc Ysa agilite=2", *throws, "roll Ysa total=12", "roll Ysa 1d20 dice=3")
    # 2d6+2 reaches 9 in 21 throws out of 36.
    exact = {"rolls": 36, "successes": 21, "expected": 21, "deviation": (21 * 15 / 36) ** 0.5}
    assert stats(table)["successes"] == {"typed": pytest.approx(exact)}
    assert "21 in 36 rolls (expected 21.0 ± 3.0)" in table.run("stats").out


def test_a_reroll_is_a_second_throw_and_an_upgrade_is_none(new_table):
    table = new_table("mahamoth")
    table.play("pc Ysa agilite=2", "roll Ysa agilite dice=1,2", "hero Ysa reroll dice=4,5")
    table.play("hero Ysa upgrade")
    found = stats(table)
    assert counted(found) == (4, 12)
    assert [found["successes"]["typed"][key] for key in ("rolls", "successes")] == [2, 1]
    assert table.run("stats", "--json").json == found
