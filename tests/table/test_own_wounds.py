"""Players know their own wounds, and the GM is told where their view of a PC is another."""

import json

import pytest

EVENINGS = {
    "mahamoth": ("pc Ysa vigor=1", "melee=2", "55", "damage 7 : CANARY", {"vitality": 4}),
    "generic": ("pc Ysa hp=11", "hp=5", "1d20", "damage Ysa 7 : CANARY", {"hp": 4}),
    "wod": ("pc Ysa", "force=2", "total=2", "damage 2 lethal : CANARY", {"penalty": -1}),
}


@pytest.fixture(params=EVENINGS)
def system(request):
    return request.param


def stab(table, system, attack="", damage=""):
    pc, sheet, dice, blow, hurt = EVENINGS[system]
    table.play(pc, f"secret npc Assassin {sheet}", "session start")
    table.play(f"{attack} attack Assassin Ysa {dice}")
    return table.play(f"{damage} {blow}"), hurt


def as_players_see(table):
    return table.status("players")["characters"]["Ysa"]


def is_in_step(table):
    return as_players_see(table).items() <= table["Ysa"].items()


def test_harm_from_a_hidden_character_shows_at_once_from_someone(new_table, system):
    table = new_table(system)
    played, hurt = stab(table, system)
    assert hurt.items() <= as_players_see(table).items() and played.warnings == []
    assert "from someone" in table.run("log", "--as", "players").out
    seen = json.dumps(list(table.campaign.entries("players")))
    assert "Assassin" not in seen and "CANARY" not in seen and '"c2"' not in seen
    table.play("reveal Assassin", "reveal 4")
    assert is_in_step(table) and "CANARY" in json.dumps(list(table.campaign.entries("players")))


@pytest.mark.parametrize("correction", ["void 4", "void 5", "undo"])
def test_players_see_such_a_wound_taken_back_and_restored(new_table, system, correction):
    table = new_table(system)
    _, hurt = stab(table, system)
    table.play(correction)
    assert is_in_step(table) and not hurt.items() <= table["Ysa"].items()
    table.play("void 6")
    assert is_in_step(table) and hurt.items() <= table["Ysa"].items()
    assert table.run("verify", "--as", "players", "--json").json["ok"]


@pytest.mark.parametrize(("fix", "left"), [("fix 4 21", 11), ("fix 5 2", 9)])
def test_players_see_such_a_wound_fixed(new_table, fix, left):
    table = new_table("mahamoth")
    stab(table, "mahamoth")
    assert table.warnings(fix) == []
    assert as_players_see(table)["vitality"] == table["Ysa"]["vitality"] == left
    assert "CANARY" not in json.dumps(list(table.campaign.entries("players")))


def test_players_see_her_bleed_and_be_saved(new_table):
    table = new_table("mahamoth")
    table.play("pc Ysa", "pc Kor", "secret npc Assassin", "initiative Kor 5 Ysa 3")
    table.play("attack Assassin Ysa 55", "damage 12", "next")
    assert (as_players_see(table)["vitality"], as_players_see(table)["state"]) == (-3, "dying")
    table.play("stabilise Ysa", "combat end", "rest")
    assert is_in_step(table)


@pytest.mark.parametrize(("attack", "damage"), [("secret", ""), ("", "secret")])
def test_a_blow_marked_secret_stays_so_and_the_gm_is_reminded(
    new_table, system, attack, damage, tmp_path
):
    table = new_table(system)
    played, _ = stab(table, system, attack, damage)
    assert not is_in_step(table)
    [warning] = played.warnings
    assert warning["code"] == "sheets-differ" and warning["message"].endswith("reveal 5")
    assert warning in table.play("session end").warnings
    assert warning["message"] in table.run("status").out
    assert warning["message"] in table.run("publish", tmp_path / "site").err
    assert "otherwise" not in table.run("status", "--as", "players").out
    table.play("reveal 5")
    assert is_in_step(table) and "otherwise" not in table.run("status").out


@pytest.mark.parametrize(
    ("lines", "entry"),
    [
        (["wound Ysa 3", "hide 2"], 2),
        (["wound Ysa 3", "secret void 2"], 3),
        (["secret gain Ysa item=ring"], 2),
        (["secret npc Sarn", "attack Sarn Ysa 1d20", "damage Ysa 1", "secret wound Ysa 1"], 5),
        (["secret wound Ysa 1", "wound Ysa 1"], 2),
    ],
)
def test_the_warning_names_the_entry_whose_reveal_ends_the_difference(table, lines, entry):
    [warning] = table.play("pc Ysa hp=9", *lines).warnings
    assert warning["message"].endswith(f"words included: reveal {entry}")
    table.play(f"reveal {entry}")
    assert is_in_step(table)


def test_a_secret_ring_is_not_recalled_at_every_wound(table):
    table.play("pc Ysa hp=9", "secret gain Ysa item=ring")
    assert table.warnings("wound Ysa 1") == []


def test_a_danger_that_a_secret_roll_ends_is_over_for_players_too(new_table):
    table = new_table("mahamoth")
    table.play("pc Kor defense=1", "npc Guard", "initiative Kor 9 Guard 5")
    table.play("attack Kor Guard efficiency danger 45", "secret roll Kor mind 56 : CANARY")
    assert table.status("players")["characters"]["Kor"]["effects"] == []
    table.play("hero Kor upgrade")
    seen = list(table.campaign.entries("players", first=5))
    assert [event["type"] for entry in seen for event in entry["events"]] == ["effect.ended"]


@pytest.mark.parametrize("line", ["secret effect Ysa cursed", "secret wound Ysa 2"])
def test_the_warning_names_no_secret_about_another_figure(new_table, line):
    table = new_table()
    table.play("pc Ysa hp=9", "secret gain Ysa item=ring", "secret set Ysa : a spy")
    (warning,) = table.play(line).warnings
    assert warning["message"].endswith("words included: reveal 4")
