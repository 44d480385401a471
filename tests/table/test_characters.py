def test_a_later_count_goes_on_from_the_same_sheet(table):
    table.play("npc Garde count=2 pv=6", "wound Garde2 5", "npc garde count=2")
    hit_points = {name: one["hp"] for name, one in table.status()["characters"].items()}
    assert hit_points == {"Garde1": 6, "Garde2": 1, "garde3": 6, "garde4": 6}


def test_a_rename_shows_everywhere_and_the_old_name_still_works(table):
    table.play("pc Isa pv=10", "rename Isa Ysa")
    assert table.echo("wound Isa 1").startswith("#3 Ysa −1")
    assert list(table.status(at=1)["characters"]) == ["Ysa"]


def test_the_retired_leave_the_status_and_the_fight_until_they_return(table):
    table.play("pc Ysa", "npc Sarn", "initiative Ysa 3 Sarn 5", "retire Sarn")
    assert list(table.status()["characters"]) == ["Ysa"]
    assert table.status()["combat"]["order"] == [{"name": "Ysa", "initiative": 3}]
    assert table.refusal("npc Sarn").code == "name-retired"
    table.play("return Sarn")
    assert list(table.status()["characters"]) == ["Ysa", "Sarn"]


def test_a_merge_keeps_one_character_with_both_names_and_all_belongings(table):
    table.play("pc Ysa pv=10", "pc Isa", "gain Isa item=corde", "merge Isa Ysa", "wound Isa 2")
    assert list(table.status()["characters"]) == ["Ysa"]
    assert (table["Ysa"]["hp"], table["Ysa"]["items"]) == (8, {"corde": 1})


def test_set_means_the_current_value_and_max_the_maximum(table):
    table.play("pc Ysa pv=10", "set Ysa pv=4", "set Ysa pv.max=12")
    assert table["Ysa"]["hp"] == 4
    table.play("heal Ysa 20")
    assert table["Ysa"]["hp"] == 12
    assert table.refusal("set Ysa pv=13").code == "beyond-pool"


def test_items_and_counters_are_blind_to_case_and_accents(table):
    table.play("pc Ysa", 'gain Ysa item="Clé de jade" 2', 'spend Ysa item="cle de JADE"')
    table.play("gain party counter=Crédits 200", "depense groupe credits 50", "gain Ysa px 3")
    assert (table["Ysa"]["items"], table["Ysa"]["counters"]) == (
        {"Clé de jade": 1},
        {"experience": 3},
    )
    assert table.status()["party"]["counters"] == {"Crédits": 150}


def test_spending_what_one_lacks_is_a_breach_that_the_gm_may_overrule(table):
    table.play("pc Ysa", "gain Ysa counter=or 5")
    assert "overrule" in table.refusal("spend Ysa or 8").hint
    assert table.play("spend Ysa or 8 outre").as_json()["overruled"]
    assert table["Ysa"]["counters"] == {"or": -3}


def test_a_counter_named_in_a_roll_is_added_to_it(table):
    table.play("pc Bob force=3")
    assert table.play("roll Bob 1d20 force dice=11").roll["total"] == 14
