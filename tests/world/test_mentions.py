import json

import pytest

from journal import Refusal
from projections.world import mentions_in


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("maître orsk sert à boire", ["Maître Orsk"]),
        ("Chez Orsk, l'aubergiste.", ["Maître Orsk"]),
        ("[[Orsk|Il]] ment.", ["Maître Orsk"]),
        ("le borgne ricane", ["Maître Orsk"]),
        ("Maître Luc et Orskine", []),
        ("un homme des Cendres", ["Les Cendres"]),
        ("il reste des cendres", []),
        ("une pierre tombe", []),
        ("pierre tombe, et Mila aussi", ["Pierre", "Mila Morn"]),
    ],
)
def test_prose_names_by_name_alias_or_link_even_before_the_page(table, text, names):
    table.play(f"note {text}", 'npc "Maître Orsk" aka="Le Borgne"', 'faction "Les Cendres"')
    table.play("npc Pierre", 'npc "Mila Morn"')
    everyone = ["Maître Orsk", "Les Cendres", "Pierre", "Mila Morn"]
    assert [name for name in everyone if 3 in table.about(name)["mentions"]] == names


def test_a_character_appears_and_is_owed_a_promise(table):
    table.play(
        'npc "Old Orsk"', "roll Orsk 1d6", 'promise "Repay Orsk"', "quest Repay done", "note Rain."
    )
    found = table.about("Orsk")
    assert (found["mentions"], found["appearances"]) == ([3, 4, 5, 6], [3, 4])
    assert found["quests"] == ["Repay Orsk"]


def test_mentions_follow_corrections_and_disclosures(table):
    def mentions():
        found = table.about("Inn", "players")["mentions"]
        view = table.view("players")
        assert [one.entry for one in mentions_in(table.campaign, view).all()["p3"]] == found
        return found

    table.play("place Inn", "note The Inn burns.", "secret note The Inn is a trap.", "note Rain.")
    assert mentions() == [3, 4]
    for line, expected in [
        ("fix 6 : Rain on the inn.", [3, 4, 6]),
        ("void 4", [3, 6]),
        ("reveal 5", [3, 5, 6]),
        ("hide 5", [3, 6]),
    ]:
        table.play(line)
        assert mentions() == expected
    (table.folder / "views.db").unlink()
    assert mentions() == [3, 6]


def test_each_audience_finds_by_the_names_that_it_knows(table):
    table.play("place Inn", "note They speak of the Nest.", "secret set Inn aka=Nest")
    table.play("whisper Ysa : The Inn has a cellar.")
    found = [table.about("Inn", one)["mentions"] for one in ("gm", "Ysa", "players")]
    assert found == [[3, 4, 5, 6], [3, 6], [3]]
    with pytest.raises(Refusal, match="No character or page is called “Nest”"):
        table.about("Nest", "players")


@pytest.mark.parametrize(
    "words",
    [
        *(["about", "orsk"], ["fiche", "Maître", "Orsk"], ["fiche", "d'Orsk"], ["qui", "maît"]),
        *(["qui", "est", "Orsk", "?"], ["qui est Orsk ?"], ["who", "is", "Orsk?"], ["Orsk ?"]),
    ],
)
def test_about_is_asked_in_many_ways(table, words):
    table.play('npc "Maître Orsk" : Aubergiste.')
    found = json.loads(table.shell(*words, "--json"))
    assert [found[key] for key in ("name", "kind", "description", "mentions", "pictures")] == [
        *("Maître Orsk", "npc", "Aubergiste.", [3], [])
    ]


def test_other_questions_and_lines_keep_their_way(table):
    table.play('quest "Find Mila"', 'place "Les Halles"')
    assert table.shell("quêtes") == table.shell("les quêtes ?") == "Find Mila · quest · open\n"
    assert table.shell("c'est quoi les Halles ?").startswith("Les Halles · place")
    assert table.shell("qui", "joue", "?") == table.shell("status")
    assert "+10" in table.shell("fiche", "Ysa", "+10", "po")
    assert "Did you mean Les Halles?" in table.shell("about", "Les Hales", code=1)


def test_a_long_list_of_mentions_keeps_its_prose(table):
    table.play("note Ysa swears an oath.", *["roll Ysa 1d6"] * 20)
    shown = table.shell("about", "Ysa")
    assert "swears" in shown and "7 more: about Ysa --all" in shown
    assert table.shell("about", "Ysa", "--all").count("1d6") == 20
