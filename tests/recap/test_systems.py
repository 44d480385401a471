"""What the two rulebooks add to a story, and whole evenings."""

from pathlib import Path

import pytest

from journal.script import play_script

EXAMPLES = sorted((Path(__file__).parents[2] / "campaigns/examples").glob("*.txt"))


@pytest.fixture
def table(new_table):
    table = new_table("mahamoth")
    table.play("pc Ysa agilite=2", "npc Orc vitalite=9", "npc Ogre vitalite=9 defense=5")
    return table


def test_a_roll_is_told_once_as_it_finally_stood(table, read):
    table.play("roll Ysa agilite dice=1,3 : the leap", "hero Ysa reroll dice=5,4")
    last = table.play("hero Ysa upgrade").entry
    (sentence,) = read.recap().turning_points
    assert (sentence.entry, sentence.turning_point, read.recap().rolls) == (last, "triumph", 1)
    assert sentence.text == (
        "The leap: Ysa falls short, spends 2 points of heroism on a second try,"
        " and pulls off a heroic success."
    )
    table.play("undo", "undo")
    assert read.story() == ["The leap: Ysa fails."]


def test_long_odds_beaten_and_a_point_spent_on_luck_are_turning_points(table, read):
    table.play("roll Ysa -3 dice=6,5", "roll Ysa -2 dice=6,5", "hero Ysa : a rope lies there")
    assert [(one.turning_point, one.text) for one in read.recap().turning_points] == [
        ("odds", "Ysa succeeds, with only one chance in 12."),
        ("points", "Ysa spends a point of heroism: a rope lies there."),
    ]


def test_a_labelled_roll_is_told(table, read):
    table.play("roll Ysa dice=2,3 : the lock", "quote Ysa : It was rusty.")
    assert read.story() == ["The lock: Ysa fails.", "It was rusty."]


def test_an_attack_on_several_names_only_those_hit_and_a_parry_follows_it(table, read):
    table.play("attack Ysa Orc Ogre melee multiple danger dice=4,4", "parry Orc dice=6,5")
    assert read.story()[0] == "Ysa attacks the Orc, but the blow does not land."
    assert read.story()[1].startswith("Parry: the Orc succeeds")


def test_the_summary_picks_turning_points_of_different_kinds(table, read):
    table.play("roll Ysa dice=1,1", *["roll Ysa dice=6,6"] * 5, "wound Orc 9")
    (chapter,) = read.summary().sessions
    assert [one.turning_point for one in chapter.turning_points] == ["disaster", "triumph", "fall"]


def test_a_night_of_darkness(new_table, reader_of):
    table = new_table("wod", "fr")
    table.play("pc Max willpower=4", "roll Max dice=1,1,9 : crocheter", "wound Max 2 aggravated")
    table.play("heal Max 1 : un garrot", "spend Max willpower : tenir bon")
    assert [line.replace("\u00a0", " ") for line in reader_of(table).story()] == [
        "Max tente de crocheter et essuie un échec critique.",
        "Max encaisse 2 points de dégâts aggravés.",
        "Max récupère 1 niveau de santé : un garrot.",
        "Max dépense un point de Volonté : tenir bon.",
    ]


def test_a_rule_system_tells_its_own_deeds(new_table, reader_of):
    table = new_table("wod")
    table.play("pc Max willpower=4", "roll Max extended=lock target=3 dice=7,8")
    assert reader_of(table).story() == []
    table.play("roll Max extended dice=7")
    assert reader_of(table).story() == ["Max sees it through (“lock”)."]


def test_a_power_is_told(table, read):
    table.play("session start", 'power Ysa "chant de pierre" overrule : the wall hums')
    assert "Ysa calls on “chant de pierre”: the wall hums." in read.story()


def test_the_first_evening(new_table, reader_of, scripts):
    table = new_table("mahamoth", "fr")
    play_script(table.campaign, (scripts / "first-evening.txt").read_text("utf-8"))
    read = reader_of(table)
    kinds = [one.turning_point for one in read.recap().turning_points]
    assert kinds == ["triumph", "points", "disaster", "triumph", "fall"]
    assert "un point d'héroïsme" in read.text()
    assert "gardien" not in read.text() and "gardien" in read.text(audience="gm")


@pytest.mark.parametrize("script", EXAMPLES, ids=lambda path: path.stem)
def test_every_sentence_of_an_example_has_its_line_in_the_log(new_table, reader_of, script):
    table = new_table(*script.stem.split("."))
    play_script(table.campaign, script.read_text("utf-8"), files=script.parent)
    for number in table.view().now.sessions:
        recap = reader_of(table).recap(number)
        assert recap.turning_points
        assert {one.entry for one in recap.turning_points} <= {line.entry for line in recap.log}
    assert "`#" not in reader_of(table).text() + reader_of(table).text(whole=True)
