import pytest


def test_a_bought_heroic_success_goes_no_further(table):
    assert table.play("roll Ysa agilite 45", "hero Ysa upgrade").roll["outcome"] == "heroic"
    assert table.refusal("hero Ysa upgrade").code == "legendary-needs-double-six"


def test_a_double_six_becomes_legendary_only_if_it_was_heroic(table):
    assert table.play("roll Ysa 66", "ph Ysa ameliore").roll["outcome"] == "legendary"
    assert table.refusal("hero Ysa upgrade").code == "already-legendary"
    assert table.play("roll Ysa -4 66", "hero Ysa upgrade").roll["outcome"] == "heroic"
    assert table.refusal("hero Ysa upgrade").code == "legendary-needs-double-six"


@pytest.mark.parametrize(
    ("before", "line", "code"),
    [
        (["ysa 45", "hero Ysa upgrade"], "hero Ysa upgrade", "legendary-needs-double-six"),
        (["set Ysa heroisme=0"], "hero Ysa : une corde", "no-heroism-left"),
        (["set Ysa heroisme=0"], "spend Ysa heroisme", "no-heroism-left"),
        (["ysa 23"], "hero Ysa upgrade", "upgrade-needs-success"),
        (["ysa 23", "hero Ysa reroll 24"], "hero Ysa reroll", "reroll-stands"),
        (["ysa 23"], "attack Ysa Garde1 precise", "choc-needs-contrecoup"),
        (["ysa 23"], "attack Ysa Garde1 danger", "contrecoup-needs-choc"),
        (["ysa 23"], "hero Ysa defy", "defy-needs-dying"),
    ],
)
def test_a_breach_cites_its_rule_and_can_be_overruled(table, before, line, code):
    table.play(*before)
    refusal = table.refusal(line)
    assert refusal.code == code and "Source: the" in refusal.message
    assert table.play(line.replace(" Ysa", " Ysa overrule", 1)).as_json()["overruled"]
    assert table["Ysa"]["heroism"] >= 0


def test_a_reroll_keeps_the_modifiers_and_the_old_faces(table):
    first = table.play("roll Ysa agilite adv -1 556")
    again = table.play("hero Ysa reroll 123").roll
    assert (again["total"], again["outcome"], table["Ysa"]["heroism"]) == (6, "failure", 4)
    assert table.view().entry(first.entry).roll["faces"] == [5, 5, 6]


@pytest.mark.parametrize(("wound", "vitality"), [(12, 0), (16, 0), (17, -6)])
def test_defying_death(fight, wound, vitality):
    fight.play(f"wound Ysa {wound}", "hero Ysa defy", *["next"] * 4)
    assert (fight["Ysa"]["vitality"], fight["Ysa"]["state"]) == (vitality, "out")


def test_shaking_off_a_wound_costs_the_next_action(fight):
    fight.play("wound Kor 5", "wound Kor 2", "hero Kor shake dice=6")
    assert fight["Kor"]["vitality"] == 8
    assert fight.refusal("hero Kor shake").code == "no-wound-to-shake"
    fight.play("next")
    assert fight.warnings("attack Garde1 45") == ["acted-already"]


def test_points_come_back_with_the_adventure_not_the_session(table):
    table.play("session start", "hero Ysa : une corde traîne là", "session start")
    assert table["Ysa"]["heroism"] == 4
    table.play("refresh")
    assert table["Ysa"]["heroism"] == 5
    assert table.refusal("hero Ysa").code == "missing-use"
    assert table.refusal("hero Ysa reroll").code == "no-roll-yet"


def test_a_refresh_tells_no_gain_that_nobody_had(table):
    table.play("hero Ysa : une corde")
    assert table.echo("refresh") == (
        "#5 Ysa: heroism back to full (end of the adventure) · 4 → 5"
        " · Kor: heroism back to full (end of the adventure)"
    )
