import pytest

ROUND = ["next"] * 4


def test_initiative_and_its_ties(table, order):
    table.play("initiative Garde2 6 Garde1 6 Kor 5", "initiative Ysa dice=4")
    assert list(order(table).items()) == [("Ysa", 6), ("Garde2", 6), ("Garde1", 6), ("Kor", 5)]


def test_a_turn_holds_one_action_and_any_minor_ones(fight):
    assert fight.warnings("act minor : crie") == fight.warnings("roll agi minor 45") == []
    assert fight.warnings("act move") == []
    assert fight.warnings("attack Garde1 45") == ["acted-already"]
    fight.play("next", "effect Kor hâte actions=1", "roll vigueur unique 45")
    assert fight.warnings("attack Garde1 45") == ["acted-already"]


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("", 10),
        ("vigueur bagarre", 7),
        ("range=longue", 7),
        ("efficacite danger", 12),
        ("precise difficulte", 8),
    ],
)
def test_an_attack_is_the_roll_less_defense(fight, words, total):
    assert fight.play(f"a Garde1 {words} 34").roll["total"] == total


def test_full_defence_lasts_until_the_next_turn_and_needs_a_free_one(fight):
    fight.play("defend", *ROUND[:3])
    assert fight["Ysa"]["defense"] == 3
    fight.play("next", "attack Garde1 23")
    assert fight["Ysa"]["defense"] == 1
    assert fight.refusal("defend").code == "defence-needs-free-turn"


def test_a_parry_must_equal_the_attack_and_costs_the_next_action(fight):
    fight.play("attack Garde1 Kor 45")
    assert fight.play("parry Kor 33").roll["outcome"] == "failure"
    assert fight.refusal("parry Kor").code == "parried-already"
    assert fight.play("hero Kor reroll 34").roll["outcome"] == "success"
    assert fight.refusal("damage Kor 4").code == "attack-parried"
    fight.play("next")
    assert fight.warnings("attack Garde1 45") == ["acted-already"]
    fight.play(*ROUND)
    assert fight.warnings("attack Garde1 45") == []


@pytest.mark.parametrize(
    ("lines", "lost"),
    [
        (["a Kor Garde1 55", "d dice=4"], 4),
        (["a Kor Garde1 bagarre 55", "d dice=4"], 2),
        (["a Kor Garde1 tir 55", "d dice=4"], 2),
        (["set Kor weapon=2d6", "a Kor Garde1 55", "d dice=4,4"], 8),
        (["a Kor Garde1 55", "d 5"], 2),
        (["a Kor Garde1 55", "d 1"], 0),
        (["a Ysa Garde1 55", "next", "d 5 protection=0"], 5),
        (["a Kor Garde1 66", "d 5"], 8),
        (["a Kor Garde1 66", "d 5 effet"], 2),
        (["a Kor Garde1 66", "hero Kor upgrade", "d 5"], 14),
        (["rule heroic_damage=2", "a Kor Garde1 66", "d 5"], 4),
        (["a Kor Garde1 66", "d 5", "d Garde1 5"], 10),
        (["a Kor Garde1 precise risque 55", "d 5"], 3),
        (["a Kor Garde1 Garde2 multiple risque 55", "d Garde1 9"], 2),
        (["set Garde1 protection=d6", "a Kor Garde1 55", "d 5 armure=4"], 1),
        (["damage Garde1 2d6 dice=3,4 : un piège"], 4),
    ],
)
def test_damage(fight, lines, lost):
    fight.play(*lines)
    assert 20 - fight["Garde1"]["vitality"] == lost


def test_a_miss_does_no_damage(fight):
    assert fight.refusal("damage Garde1").code == "no-hit-to-land"
    fight.play("attack Garde1 dice=1,2")
    assert fight.refusal("damage Garde1 4").code == "attack-missed"
    assert fight.refusal("parry Garde1").code == "nothing-to-parry"


def test_one_roll_meets_each_defense(fight):
    assert fight.refusal("attack Ysa Garde1 Garde2").code == "one-target"
    fight.play("set Garde1 defense=3", "attack Ysa Garde1 Garde2 multiple risque 33")
    hits = fight.play("hero Ysa upgrade").roll["hits"]
    assert hits == [{"total": 7, "outcome": "failure"}, {"total": 9, "outcome": "heroic"}]
    assert fight.refusal("damage Garde1 4").code == "attack-missed"


@pytest.mark.parametrize(
    ("lines", "initiative"),
    [
        (["a Garde1 acceleration risque 55"], 13),
        (["a Garde1 acceleration risque 21"], 10),
        (["a Garde1 acceleration risque 21", "hero reroll 55"], 13),
        (["a Garde1 acceleration risque 55", "hero reroll 21"], 10),
    ],
)
def test_acceleration_waits_for_the_end_of_a_successful_turn(fight, order, lines, initiative):
    fight.play(*lines)
    assert order(fight)["Ysa"] == 10
    fight.play("next")
    assert order(fight)["Ysa"] == initiative
    fight.play(*ROUND)
    assert order(fight)["Ysa"] == initiative


def test_a_failed_acceleration_lapses_once(fight):
    fight.play("attack Garde1 acceleration risque 21")
    assert "Ysa: no acceleration" in fight.echo("next")
    assert "acceleration" not in fight.echo("next")


def test_slowdown_waits_for_the_next_round(fight, order):
    fight.play("attack Garde1 precise ralentissement 21", *ROUND[:3])
    assert order(fight)["Ysa"] == 10
    fight.play("next", *ROUND)
    assert order(fight)["Ysa"] == 7


@pytest.mark.parametrize(("words", "defense"), [("precise danger", 0), ("prudence risque", 2)])
def test_danger_and_caution_last_until_the_next_action(fight, words, defense):
    fight.play(f"attack Garde1 {words} 55", *ROUND)
    assert fight["Ysa"]["defense"] == defense
    fight.play("attack Garde1 55")
    assert fight["Ysa"]["defense"] == 1


def test_risk_brings_an_incident_only_on_a_failure(fight):
    assert fight.play("attack Garde1 precise risque 21").roll["incident"]
    assert not fight.play("hero reroll 55").roll["incident"]


def test_out_dying_stable_and_dead(fight):
    steps = [
        (["wound Kor 13", *ROUND[:3]], 0, "out"),
        (["wound Kor 1", *ROUND[:3]], -2, "dying"),
        (["stabilise Kor", *ROUND[:3]], -2, "out"),
        (["wound Kor 3"], -5, "dying"),
        ([*ROUND, *ROUND], -6, "dead"),
    ]
    for lines, vitality, state in steps:
        fight.play(*lines)
        assert (fight["Kor"]["vitality"], fight["Kor"]["state"]) == (vitality, state)
    assert fight.refusal("heal Kor 9").code == "dead"


def test_rest_returns_half_of_the_fights_loss_once(table):
    table.play("wound Kor 4", "initiative Kor 5", "wound Kor 5")
    assert table.refusal("rest").code == "rest-after-fight"
    table.play("combat end", "rest")
    assert table["Kor"]["vitality"] == 7
    assert table.refusal("rest Kor").code == "nothing-to-recover"


def test_an_action_owed_is_forgiven_when_the_fight_ends(fight):
    fight.play("wound Kor 3", "hero Kor shake")
    assert "Kor no longer owes an action" in fight.echo("combat end")
