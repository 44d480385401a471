"""The reference evenings through the real command, result by result."""

import pytest


@pytest.fixture
def evening(new_table, scripts):
    def play(name):
        table, script = new_table("mahamoth"), scripts / name
        lines = [one for one in script.read_text("utf-8").splitlines() if one and one[0] != "#"]
        results = table.run("play", script, "--json").json_lines
        assert [result["warnings"] for result in results] == [[]] * len(lines)

        def after(start, nth=0):
            result = [r for line, r in zip(lines, results, strict=True) if line.startswith(start)][
                nth
            ]
            status = table.status(at=result["entry"])
            return result["roll"], status["characters"], status["combat"]

        return table, after

    return play


def verdict(result):
    return result[0]["total"], result[0]["outcome"]


def test_the_first_evening(evening):
    table, after = evening("first-evening.txt")
    assert verdict(after("roll Ysa")) == (11, "success")
    assert verdict(after("roll Kor")) == (12, "success")
    assert after("roll Kor")[0]["kept"] == [5, 6]
    assert verdict(after("hero Kor")) == (12, "heroic")
    assert after("hero Kor")[1]["Kor"]["heroism"] == 4
    assert verdict(after("roll Noé")) == (7, "failure")
    assert verdict(after("hero Noé")) == (12, "success")
    assert verdict(after("roll Ysa", 1)) == (4, "catastrophic")
    assert after("roll Ysa", 1)[0]["kept"] == [1, 1]
    assert after("wound Ysa")[1]["Ysa"]["vitality"] == 8
    assert verdict(after("roll Ysa", 2)) == (15, "heroic")
    assert verdict(after("hero Ysa")) == (15, "legendary")
    assert after("wound Garde1")[1]["Garde1"]["state"] == "out"
    assert after("undo")[1]["Noé"]["vitality"] == 10
    assert after("next", 1)[2]["active"] == "Noé"
    assert {"name": "Noé", "initiative": 9} in after("next", 1)[2]["order"]
    declared = after("roll Noé", 1)[0]
    assert (declared["origin"], declared["outcome"], declared["faces"]) == (
        "declared",
        "success",
        [],
    )
    cast = table.run("status", "--json").json["characters"]
    final = [(cast[name]["vitality"], cast[name]["heroism"]) for name in ("Ysa", "Kor", "Noé")]
    assert final == [(11, 4), (9, 4), (10, 4)]


def test_the_fight(evening):
    table, after = evening("mahamoth-fight.txt")
    assert verdict(after("attack Ysa")) == (10, "success")
    assert after("damage Garde1")[1]["Garde1"]["vitality"] == 3
    assert verdict(after("attack Kor")) == (14, "heroic")
    assert after("attack Kor")[1]["Kor"]["defense"] == 0
    fallen = after("damage Garde2")[1]["Garde2"]
    assert (fallen["vitality"], fallen["state"]) == (-1, "dying")
    assert after("next", 1)[2]["order"][0] == {"name": "Kor", "initiative": 11}
    assert after("next", 1)[2]["active"] == "Garde1"
    assert verdict(after("attack Garde1")) == (9, "success")
    assert after("damage Kor")[1]["Kor"]["vitality"] == 9
    _, cast, combat = after("next", 2)
    order = [(one["name"], one["initiative"]) for one in combat["order"]]
    assert order[:3] == [("Kor", 11), ("Ysa", 7), ("Garde1", 7)]
    assert (combat["round"], combat["active"], cast["Garde2"]["vitality"]) == (2, "Kor", -2)
    assert after("defend")[1]["Kor"]["defense"] == 3
    assert verdict(after("attack Ysa", 1)) == (8, "failure")
    assert after("attack Ysa", 1)[0]["incident"]
    assert table.run("status", "--json").json["characters"]["Kor"]["vitality"] == 11
    assert table.run("verify", "--json").json["ok"]
