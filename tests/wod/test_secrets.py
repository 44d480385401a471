import pytest

from projections.echo import recall


def seen(table):
    view = table.view("players")
    after_the_sheets = view.entries(first=4)
    return "\n".join(recall(view, entry) for entry in after_the_sheets)


def test_players_see_what_an_npc_takes_but_not_the_sheet(table):
    table.play("set Garde1 kind=vampire", "damage Garde1 6 bashing soak=7,7", "heal Garde1 1")
    table.play("wound Garde2 7")
    text = seen(table)
    assert "Garde1 takes 2 bashing" in text
    assert "Garde2 is out" in text
    assert [word for word in ("Stamina", "halved", "blood") if word in text] == []
    assert "wounds" not in table.status("players")["characters"]["Garde1"]


def test_what_follows_from_a_secret_roll_is_secret(table):
    table.play("session start")
    before = seen(table)
    table.play("secret attack Garde1 Max =3", "dodge Max", "damage Max 2")
    table.play("secret roll Léa extended=9 =2", "roll Léa extended =1", "roll Max against=Léa =1")
    assert seen(table) == before


def test_an_open_attack_does_not_show_a_secret_initiative(table):
    played = table.play("initiative Léa 4", "secret initiative Garde1 1", "attack Léa Garde1")
    assert (played.roll["bonus"], played.warnings[0]["code"]) == (0, "secret-lead")


def test_a_hidden_attacker_does_not_start_a_secret_fight(table):
    table.play("secret npc Ombre astuce=3")
    assert table.refusal("surprise Ombre").code == "no-fight"
    table.play("combat start")
    before = seen(table)
    table.play("surprise Ombre", "attack Max =1")
    assert seen(table) == before
    assert "Ombre" not in before


@pytest.mark.parametrize("passing", [[], ["next"]])
def test_a_hidden_surprise_does_not_announce_round_one_again(table, passing):
    table.play("secret npc Ombre astuce=3", "combat start", "surprise Ombre", "attack Max =1")
    table.play(*passing, "initiative Max 3 Léa 2")
    assert "Round" not in seen(table)
    assert [table.status(who)["combat"]["round"] for who in ("gm", "players")] == [1, 1]
    assert table.status("players")["combat"]["active"] == "Max"


@pytest.mark.parametrize("successes", [0, 3])
def test_damage_does_not_tell_whether_a_secret_attack_hit(table, successes):
    table.play("session start")
    before = seen(table)
    table.play(f"secret attack Garde1 Max ={successes}", "damage Max 2 lethal")
    assert seen(table) == before
    table.play("damage Max 1 lethal")
    assert "Max takes 1 lethal" in seen(table)
