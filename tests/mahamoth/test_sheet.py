import pytest


def test_what_a_silent_sheet_gets(table):
    table.play("pc Noé", "npc Rat")
    assert (table["Ysa"]["vitality"], table["Ysa"]["heroism"]) == (11, 5)
    assert (table["Rat"]["vitality"], table["Rat"]["heroism"]) == (10, 0)
    assert table.play("roll Noé esprit tir 45").roll["total"] == 9
    table.play("attack Noé Rat 55")
    assert table.play("damage Rat dice=4").roll["formula"] == "1d6"
    assert table["Rat"]["vitality"] == 6


def test_a_pool_is_a_maximum_at_creation_and_a_current_value_after(table):
    table.play("pc Noé vitalite=14 heroisme=3", "set Noé vitalite=4 heroisme.max=6", "heal Noé 99")
    table.play("refresh")
    assert (table["Noé"]["vitality"], table["Noé"]["heroism"]) == (14, 6)


def test_creation_points_are_mentioned_only_on_a_full_sheet(table):
    full = "vigueur=2 agilite=2 melee=3 tir=1 career=pilote:2,marin:2"
    assert table.warnings(f"pc Ana {full}") == []
    assert table.warnings(f"pc Bel {full} aura=1") == ["creation-points"]
    assert table.warnings("pc Cyr vigueur=4 melee=3 tir=1 career=a:3,b:1") == ["creation-points"]
    assert table.warnings("pc Dan vigueur=9") == []
    assert table.warnings("pc Eve vigueur=1 agilite=2 melee=2 career=pilote:2") == []


@pytest.mark.parametrize(
    ("size", "faces", "damage", "vitality"),
    [
        ("minuscule", "", 1, 1),
        ('"très petite"', "dice=3", 3, 2),
        ("petite", "dice=2,5", 2, 5),
        ("moyenne", "dice=5", 5, 10),
        ("grande", "dice=2,5", 5, 20),
        ("tres-grande", "dice=2,5", 5, 30),
        ("énorme", "dice=4", 8, 40),
        ("massive", "dice=2,5", 10, 50),
        ("gigantesque", "dice=1,2,3", 6, 70),
        ("immense", "dice=1,2,3", 8, 85),
        ("colossale", "dice=1,2,3,4", 10, 100),
    ],
)
def test_size_gives_damage_and_vitality(table, size, faces, damage, vitality):
    table.play(f"npc Bête size={size}", "attack Bête Ysa 56", f"damage Ysa {faces}")
    assert (11 - table["Ysa"]["vitality"], table["Bête"]["vitality"]) == (damage, vitality)


def test_kinds(table):
    table.play(
        "npc Sbire kind=piétaille", "npc Brute kind=coriace", "npc Orsk kind=rival vigueur=2"
    )
    pools = [(table[one]["vitality"], table[one]["heroism"]) for one in ("Sbire", "Brute", "Orsk")]
    assert pools == [(3, 0), (9, 0), (12, 5)]
    table.play("wound Sbire 5")
    assert table["Sbire"]["state"] == "out"
    assert table.warnings("npc Gros kind=rabble vitality=8") == ["unusual-vitality"]


def test_lists_are_added_to_and_taken_from(table):
    table.play("set Ysa career=pilote:2 flaw=ivrogne", "set Ysa carriere=marin:1,Pilote:3")
    table.play("set Ysa flaw=-ivrogne")
    assert table["Ysa"]["sheet"]["careers"] == {"marin": 1, "Pilote": 3}
    assert table["Ysa"]["sheet"]["flaws"] == {}
    assert table.refusal("set Ysa career=tir:2").code == "reserved-word"


def test_experience_is_a_counter(table):
    table.play("gain Ysa xp 3", "spend Ysa experience 2 : Agilité")
    assert table["Ysa"]["counters"] == {"experience": 1}


def test_the_books_phrases_need_no_quotes(table):
    table.play("npc Rat size=très petite flaw=ivrogne,paralysie de combat")
    assert table["Rat"]["vitality"] == 2
    assert list(table["Rat"]["sheet"]["flaws"]) == ["drunkard", "paralysis"]
    assert table.play("attack Ysa Rat range=très longue 45").roll["total"] == 9
