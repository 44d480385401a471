"""What a fight cost, wherever its scenes and its end were typed."""

import pytest

FIGHT = ("pc Ysa hp=20", "npc Guard count=2 hp=6", "initiative Ysa 9 Guard1 7 Guard2 6")


def fights(recap):
    return [block for scene in recap.scenes for block in scene.blocks if block.kind == "fight"]


def test_a_fight_says_what_it_cost_each_pc_and_the_healing_follows(scripted):
    read = scripted("troll-mahamoth", "fr")
    assert read.story(2)[1:] == [
        "Ysa, Kor et Noé font face au Troll.",
        "Ysa terrasse le Troll.",
        "Le groupe l'emporte en quatre rounds.",
        "Au total, Kor subit 5 points de dégâts et termine avec 8 points de vitalité sur 13.",
        "Noé encaisse 9 points de dégâts et termine avec 1 point de vitalité sur 10.",
        "Ysa en sort indemne.",
        "Noé récupère 9 points de vitalité.",
        "Kor récupère 5 points de vitalité.",
    ]
    recap = read.recap(2)
    cost = fights(recap)[0].blocks[-1].sentences[2]
    lines = {line.entry: line.text for line in recap.log}
    assert ["Noé −5" in lines[cost.entry], "Noé −4" in lines[cost.sources[0]]] == [True, True]
    assert [one.sessions for one in read.summary().party if one.name == "Lia"] == [[1, 3]]


def test_a_change_of_scene_keeps_the_casualties_and_a_forgotten_end_settles_nothing(scripted):
    read = scripted("troll-mahamoth")
    _, stairs, cellar = fights(read.recap(3))
    assert [one.name for one in stairs.fallen] == ["Guard1", "Guard2"]
    story = read.story(3)
    assert story[3:6] == [
        "The party wins.",
        "The first guard is out of action.",
        "The second guard is dead.",
    ]
    assert story[-4:] == [
        "The party wins.",
        "Ysa comes out unhurt.",
        "A falling beam: Kor takes 6 damage.",
        "Beer.",
    ]
    assert (cellar.title, read.recap(3).threads) == ("The rat", [])


def test_the_dead_are_called_so_and_attend_no_later_session(scripted):
    read = scripted("ghouls-wod", "fr")
    assert "Zoé encaisse 12 points de dégâts létaux et y laisse la vie." in read.story(1)
    for number in (2, 3):
        recap = read.recap(number)
        assert "Zoé" not in [one.name for one in (*recap.present, *recap.characters)]
    assert [one.sessions for one in read.summary().party if one.name == "Zoé"] == [[1]]


def test_nobody_is_out_of_danger_after_a_last_breath(french):
    story = french("blessure Kor 14", "blessure Kor 20", "soin Kor 21 overrule")
    assert "dernier souffle" in story and story.endswith("et survit finalement.")


def test_a_labelled_roll_is_told_in_a_fight(table, read):
    table.play(*FIGHT, *(f"roll Ysa 1d20 dc=10 dice={n} : lever {n}" for n in range(5, 15)))
    assert read.story()[1:11] == [
        f"Lever {n}: Ysa {'succeeds' if n >= 10 else 'fails'}." for n in range(5, 15)
    ]


@pytest.mark.parametrize(("after", "open"), [([], 1), (["note They flee."], 0), (["scene Inn"], 0)])
def test_a_fight_is_open_only_if_the_session_stops_in_it(table, read, after, open):
    table.play(*FIGHT, "wound Ysa 3", *after, "session end")
    assert [one.text for one in read.recap().threads] == ["The fight is not over."] * open


def test_a_new_fight_after_a_forgotten_end_has_none_of_the_old_ones_fallen(table, read):
    table.play(*FIGHT, "wound Guard1 Guard2 6", "session start", "npc Rat hp=2")
    table.play("initiative Rat 3", "wound Rat 2")
    (fight,) = fights(read.recap())
    assert (fight.title, [one.name for one in fight.fallen]) == ("A fight", ["Rat"])


def test_blows_traded_with_no_initiative_are_summed(table, read):
    table.play("pc Ysa hp=20", "npc Ogre hp=30")
    for harm in (2, 3, 4):
        table.play("attack Ogre Ysa 1d20 dice=9", f"damage Ysa {harm}")
        table.play("attack Ysa Ogre 1d20 dice=9", "damage Ogre 1")
    assert read.story() == ["The Ogre deals 9 damage to Ysa.", "Ysa deals 3 damage to the Ogre."]


def test_one_line_that_hurts_or_heals_everyone_is_one_sentence(table, read):
    table.play("pc Ysa hp=9", "pc Kor hp=9", "session start", "wound all 2 : a flood", "heal all 5")
    assert read.story() == [
        "A flood: Ysa and Kor each take 2 damage.",
        "Ysa and Kor recover 2 hit points.",
    ]


def test_a_cost_that_counts_a_secret_blow_is_the_gms_alone(table, read):
    table.play(*FIGHT, "wound Ysa 3", "secret wound Ysa 5", "combat end")
    costs = {
        who: fights(read.recap(audience=who))[0].blocks[-1].sentences[-1]
        for who in ("gm", "players")
    }
    assert (costs["gm"].secret, costs["players"].secret) == (True, False)
    assert "3 damage" in costs["players"].text and "17 hit points" in costs["players"].text


@pytest.mark.parametrize(
    ("system", "lines", "is_averted"),
    [
        ("mahamoth", ["attack Guard Ysa 54", "parry Ysa 55"], True),
        ("mahamoth", ["attack Guard Ysa 54", "parry Ysa 12"], False),
        ("mahamoth", ["attack Guard Ysa 54", "parry Ysa 12", "fix 5 55"], True),
        ("wod", ["attack Guard Ysa total=2", "dodge Ysa total=2"], True),
        ("wod", ["attack Guard Ysa total=3", "dodge Ysa total=2"], False),
    ],
)
def test_a_blow_that_is_warded_off_is_no_hit(new_table, reader_of, system, lines, is_averted):
    table = new_table(system)
    table.play("pc Ysa", "npc Guard", "session start", *lines)
    told = "attacks Ysa, but the blow does not land" if is_averted else "hits Ysa"
    assert reader_of(table).story()[0].startswith(f"The Guard {told}")


@pytest.mark.parametrize("damage", ["6", "1d6+5"])
def test_a_blow_on_the_line_of_its_attack_has_its_author(new_table, reader_of, damage):
    table = new_table("mahamoth")
    table.play("pc Ysa", "npc Guard vitality=6", "initiative Ysa 9 Guard 5")
    table.play(f"attack Ysa Guard 55 ; damage Guard {damage}")
    (fall,) = [one for one in reader_of(table).story() if "Guard" in one][1:]
    assert fall.startswith("Ysa ")
