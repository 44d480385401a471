"""Lines that could be read in a way that nobody means."""

import pytest

from journal import Refusal
from journal.table.grammars import grammar_of
from projections.odds import odds


def rolls(played):
    return [event["roll"] for event in played.events if "roll" in event]


def test_set_shows_the_value_that_it_replaces(new_table):
    table = new_table("mahamoth")
    table.play("pc Kor melee=2")
    assert "melee 2 → 1" in table.echo("set Kor melee=+1")
    assert "melee 1 → 3" in table.echo("set Kor melee+=2")


@pytest.mark.parametrize("line", ["damage Ysa 3 +1d6 dice=4", "roll 3 + 1d6 dice=4"])
def test_a_number_before_dice_is_added_to_them(table, line):
    assert table.play("pc Ysa hp=9", line).roll["total"] == 7


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("qui Garde", "reading-command"),
        *((line, "whole-verb") for line in ("quitt Garde", "reti Garde", "rev Assassin", "inv 1")),
        *((line, "whole-name") for line in ("reveal ass", "retire le garde", "merge le garde")),
    ],
)
def test_a_prefix_removes_and_reveals_nobody_by_surprise(table, line, code):
    table.play("pc Léa", "npc Garde", "secret npc Assassin", "initiative Garde 3")
    assert table.refusal(line).code == code


def test_an_article_is_not_one_of_several_names(table):
    table.play("pc Léa hp=9", "npc Garde hp=9")
    with pytest.raises(Refusal) as caught:
        grammar_of(table.campaign.system).read(table.view().now, "wound le garde 3")
    assert caught.value.code == "whole-name"


def test_an_article_is_not_the_start_of_a_name(table):
    table.play("pc Léa", "npc Garde")
    assert table.play("wound le garde 3").understood == "wound Garde 3"


def test_a_word_of_a_name_is_no_prefix(table):
    table.play('secret npc "Dame Séverine"', "reveal Dame")
    assert "Dame Séverine" in table.status("players")["characters"]


def test_a_prefix_that_became_a_verb_still_rolls(table):
    table.play("pc Ysa", "npc Whisperer")
    assert table.play("whisper 1d6").understood == "roll Whisperer 1d6"
    assert table.play("whisper Ysa : psst").understood == "secret to=Ysa note : psst"


@pytest.mark.parametrize(("amount", "warned"), [(34, True), (17, False), (5, False)])
def test_an_amount_that_could_be_the_weapons_faces_warns(new_table, amount, warned):
    table = new_table("mahamoth")
    table.play("pc Kor weapon=2d6", "npc Ogre vitality=50", "attack Kor Ogre 55")
    assert table.warnings(f"damage {amount}") == ["amount-or-faces"] * warned
    assert table["Ogre"]["vitality"] == 50 - amount


@pytest.mark.parametrize(
    ("weapons", "warned"), [("axe:2d6", True), ("2d6,axe:3", False), ("1d6,axe:2d6", True)]
)
def test_the_faces_in_doubt_are_those_of_the_weapon_that_hit(new_table, weapons, warned):
    table = new_table("mahamoth")
    table.play(f"pc Kor weapon={weapons}", "npc Ogre vitality=50", "attack Kor Ogre axe 55")
    assert table.warnings("damage 34") == ["amount-or-faces"] * warned


def test_common_experience_and_a_second_purse_warn(table):
    table.play("pc Ysa", "gain Ysa counter=crédits 5", "gain Ysa item=corde")
    assert table.warnings("gain party xp 2") == ["common-experience"]
    assert table.status()["party"]["counters"] == {"experience": 2}
    for line in ("gain Ysa counter=credit 1", "gain Ysa item=cordes", "set Ysa credist=1"):
        assert table.warnings(line) == ["near-twin"]
    assert table["Ysa"]["counters"] == {"crédits": 5, "credit": 1, "credist": 1}
    assert table.warnings("gain Ysa counter=gold 1") == []


@pytest.mark.parametrize("dice", ["5d10!>=9", "1d20>=15 +5", "1d20>=15+5", "+d20"])
def test_notation_that_other_tools_read_otherwise_warns_once(table, dice):
    (code,) = table.warnings(f"roll {dice}")
    assert code.startswith("doubt-")


@pytest.mark.parametrize("mark", "\u202e\u202b\u2067\u200f\u061c")
def test_marks_of_direction_are_removed(table, mark):
    played = table.play(f"{mark}roll 2d6 : a{mark}b")
    assert played.understood == "roll 2d6 : ab" and mark not in repr(played.events[0]["text"])


@pytest.mark.parametrize("system", ["mahamoth", "wod", "generic"])
def test_a_repeated_roll_is_several_in_one_entry(new_table, system):
    table = new_table(system)
    thrown = rolls(table.play("pc Ysa", "roll Ysa 6#4d6k3 : scores"))
    assert [(roll["formula"], len(roll["faces"])) for roll in thrown] == [("4d6kh3", 4)] * 6
    assert [roll["proof"]["count"] for roll in thrown] == [1, 2, 3, 4, 5, 6]
    fixed = rolls(table.play("fix 2 +1"))
    assert [roll["total"] - 1 for roll in fixed] == [roll["total"] for roll in thrown]


def test_typed_faces_and_odds_of_a_repeated_roll(table):
    assert [roll["total"] for roll in rolls(table.play("roll 2#1d6! dice=6,2,3"))] == [8, 3]
    assert [roll["total"] for roll in rolls(table.play("roll 2#1d6 45"))] == [4, 5]
    assert table.refusal("roll 2#1d6 dice=1,2,3").code == "too-many-faces"
    found = odds(table.view(), "6#2d6").as_json()
    assert (found["formula"], found["repeats"], found["mean"]) == ("2d6", 6, 7)


@pytest.mark.parametrize("system", ["mahamoth", "wod", "generic"])
def test_decimals_order_an_initiative(new_table, system):
    table = new_table(system)
    table.play("pc Ana", "pc Bob", "pc Cid", "initiative Ana 18.0 Bob 18.15 Cid 18.2")

    def order():
        return [(one["name"], one["initiative"]) for one in table.status()["combat"]["order"]]

    assert repr(order()) == "[('Cid', 18.2), ('Bob', 18.15), ('Ana', 18)]"
    table.play("fix 4 Ana 18.3", "initiative Bob +3")
    assert order() == [("Bob", 21.15), ("Ana", 18.3), ("Cid", 18.2)]


def test_a_rolled_tiebreaker_orders_an_initiative(table):
    table.play("pc Ana", "pc Bob", "initiative Ana 1d20+3 dice=15 Bob 1d20+3.15 dice=15")
    assert table.status()["combat"]["order"][0] == {"name": "Bob", "initiative": 18.15}
    assert table.run("verify").code == 0


@pytest.mark.parametrize("word", ["18.15", "6#4d6k3", "2d", "3pv", "1d6", "4,5", "+2x", "party"])
def test_no_hint_advises_a_character_named_like_a_number(table, word):
    for line in (f"rename {word} Bob", f"quote {word} : hello"):
        assert f"pc {word}" not in table.refusal(line).hint
