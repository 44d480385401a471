import pytest


@pytest.mark.parametrize(
    ("words", "total", "outcome"),
    [
        ("agilite 34", 9, "success"),
        ("agility 33", 8, "failure"),
        ("agi melee -1 dice=3,3", 9, "success"),
        ("dis 256", 7, "failure"),
        ("avantage 256", 11, "success"),
        ("adv adv 1256", 11, "success"),
        ("adv dis 25", 7, "failure"),
        ("facile 44", 9, "success"),
        ("moyenne 44", 8, "failure"),
        ("délicate 44", 7, "failure"),
        ("difficile 44", 6, "failure"),
        ("très difficile 44", 5, "failure"),
        ("exigeante 44", 4, "failure"),
        ("range=courte 55", 10, "success"),
        ("portee=moyenne 55", 9, "success"),
        ("range=longue 55", 8, "failure"),
        ("range=tres-longue 55", 7, "failure"),
        ("range=extrême 55", 6, "failure"),
        ("-3 66", 9, "heroic"),
        ("-4 66", 8, "success"),
        ("+6 dice=1,1", 8, "catastrophic"),
        ("+7 dice=1,1", 9, "failure"),
        ("aura vs=Garde1.esprit 45", 8, "failure"),
        ("agilite contre=Garde1 44", 9, "success"),
        ("=11", 11, "success"),
        ("agilite total=8", 8, "failure"),
        ("3d6kh2+1 dice=1,2,3", 6, None),
    ],
)
def test_a_roll(table, words, total, outcome):
    roll = table.play(f"roll Ysa {words}").roll
    assert (roll["total"], roll["outcome"]) == (total, outcome)


def test_the_echo_shows_the_arithmetic(new_table):
    table = new_table("mahamoth", "fr")
    table.play("pj Kor vigueur=3", "seance debut")
    assert table.echo("kor vig adv difficile 256 : forcer l'écoutille") == (
        "#3 Kor · forcer l'écoutille · [2̶] 5 6 +3 Vigueur −2 difficile = 12 ≥ 9 · réussite"
    )


def test_bare_digits(table):
    assert table.warnings("ysa agi 12") == ["two-faces"]
    assert table.refusal("ysa agi 10").code == "faces-or-total"
    assert table.refusal("ysa agi 47").code == "impossible-face"
    assert table.refusal("ysa agi adv 45").code == "too-few-faces"


def test_a_career_counts_except_in_a_combat_roll(table):
    table.play('set Ysa career="pilote de chasse:2"')
    assert table.play("roll Ysa agilite pilote de chasse 23").roll["total"] == 9
    assert table.refusal("attack Ysa Garde1 pilote 45").code == "no-career-in-combat"
    assert table.refusal("roll Ysa agilite aura").code == "one-score-of-a-kind"


def test_a_catastrophe_by_choice_holds_from_the_rule_on(table):
    before = table.play("roll Ysa dice=1,1").entry
    assert table.refusal("roll Ysa catastrophe dice=1,1").code == "catastrophe-not-chosen"
    assert table.play("rule catastrophe=choice", "roll Ysa dice=1,1").roll["outcome"] == "failure"
    assert table.play("catastrophe Ysa").roll["outcome"] == "catastrophic"
    assert table.play("roll Ysa catastrophe dice=1,1").roll["outcome"] == "catastrophic"
    audit = table.run("audit", before, "--json").json
    assert (audit["roll"]["outcome"], audit["consistent"]) == ("catastrophic", True)


def test_in_a_fight_the_actor_may_be_left_out_but_plain_dice_are_the_gms(fight):
    assert "who" not in fight.play("roll 1d100").events[-1]
    assert fight.play("r agi 45").roll["total"] == 11
    assert fight.warnings("r agi 45") == ["acted-already"]
    assert fight.warnings("kor vig 45") == ["out-of-turn"]


def test_named_flaws_and_advantages_add_a_die(table):
    table.play("set Ysa flaw=infirmité:borgne,limitation,vertige advantage=souple")
    for flaw in ("borgne", "infirmite", "limitation", "vertige"):
        assert table.play(f"roll Ysa {flaw} 256").roll["kept"] == [2, 5]
    assert table.play("roll Ysa souple 256").roll["kept"] == [5, 6]
    assert table.warnings("roll Kor limitation 256") == ["not-on-sheet"]


def test_a_fix_judges_the_same_dice_again(table):
    first = table.play("roll Ysa agilite")
    fixed = table.play(f"fix {first.entry} -2").roll
    assert (fixed["faces"], fixed["total"]) == (first.roll["faces"], first.roll["total"] - 2)


def test_a_career_may_be_named_as_it_was_on_the_sheet(table):
    table.play("set Ysa career=pilote:2")
    assert table.play("roll Ysa agilite carrière=Pilote 34").roll["total"] == 11
    assert table.refusal("roll Ysa agilite career=marin 34").code == "unknown-choice"


def test_the_odds_of_a_bare_roll_need_no_words(table):
    assert table.run("odds", "--json").json["success"] == pytest.approx(5 / 18)
