"""Copies of a sheet, and a character's gender, other names and player."""

import pytest

from journal import Refusal

SHEETS = [
    ("mahamoth", "melee=2 vitality=3 career=pisteur:2", "wound Chien 2"),
    ("wod", "strength=3 willpower=4 gift=flair:2", "wound Chien 2 lethal"),
    ("generic", "hp=7 ac=15", "wound Chien 2"),
]


def seen_by_players(table):
    return [one["events"] for one in table.campaign.entries("players")], table.status("players")


@pytest.mark.parametrize(("system", "sheet", "wound"), SHEETS)
def test_copies_have_the_sheet_and_start_unhurt(new_table, system, sheet, wound):
    table = new_table(system)
    table.play(f"npc Chien {sheet}")
    fresh = table["Chien"]
    table.play(wound, "npc Chien count=2", "pnj Loup modele=chien", "npc Chien")
    assert table["Chien"] != fresh
    assert table["Chien1"] == table["Chien2"] == table["Loup"] == fresh
    assert table["Chien3"]["sheet"] == fresh["sheet"]


def test_the_line_comes_on_top_of_the_template(new_table):
    table = new_table("mahamoth")
    table.play('npc "Chien de soute" melee=2 vitality=3 career=pisteur:2')
    played = table.play("npc Loup count=2 like=soute vitality=5 career=chef")
    assert 'like="Chien de soute"' in played.understood
    assert (table["Loup2"]["vitality"], table["Loup2"]["sheet"]["melee"]) == (5, 2)
    assert table["Loup2"]["sheet"]["careers"] == {"pisteur": 2, "chef": 1}


@pytest.mark.parametrize(("system", "sheet", "wound"), SHEETS)
def test_players_learn_nothing_of_a_secret_template(new_table, monkeypatch, system, sheet, wound):
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    copied, plain = new_table(system), new_table(system)
    copied.play(f"secret npc Chien {sheet} gender=f aka=Bête : CANARY", wound)
    assert copied.warnings("npc Loup count=2 like=Chien") == []
    assert copied.warnings("npc Chien count=1") == []
    plain.play("secret note one", "secret note two", "npc Loup count=2", "npc Chien count=1")
    assert list(copied.status("players")["characters"]) == ["Loup1", "Loup2", "Chien1"]
    assert seen_by_players(copied) == seen_by_players(plain)


@pytest.mark.parametrize("system", ["mahamoth", "wod", "generic"])
def test_gender_aka_and_player(new_table, system):
    table = new_table(system, "fr")
    table.play("pj Ysa genre=f joueur=Marc")
    played = table.play("fixe Ysa dit=Comète joueur=Léa : une pilote")
    assert played.understood == "fixe Ysa dit=Comète joueur=Léa : une pilote"
    ysa = table.status("players")["characters"]["Ysa"]
    assert (ysa["gender"], ysa["player"], ysa["aka"]) == ("f", "Léa", ["Comète"])
    assert ysa["description"] == "une pilote"
    assert table.play("citation comete : oui").understood == "citation Ysa : oui"
    assert table.refusal("pnj Kor dit=Comète").code == "name-taken"
    table.play("void 2")
    assert table.refusal("citation comete : oui").code == "unknown-name"


def test_status_shows_them(table):
    table.play("pc Ysa gender=f player=Marc aka=Comet")
    assert "also called Comet · feminine · played by Marc" in table.run("status", "comet").out


def test_released_keys_keep_their_meaning(new_table):
    table = new_table("mahamoth")
    table.play("npc Rat genre=pietaille", "npc Chef gen=rival")
    assert (table["Rat"]["sheet"]["kind"], table["Chef"]["sheet"]["kind"]) == ("rabble", "rival")
    table = new_table("generic")
    table.play("npc Bot player=2 like=3")
    assert table["Bot"]["counters"] == {"player": 2, "like": 3}
    table = new_table("wod")
    table.play("pc Max prayer=2")
    assert table["Max"]["sheet"]["ability:prayer"] == 2


@pytest.mark.parametrize(
    "secret", [["secret set Sarn aka=Masque"], ["set Sarn aka=Masque", "hide 2"]]
)
def test_an_aka_is_as_secret_as_its_line(table, secret):
    table.play("npc Sarn", *secret)
    told = table.play("quote Masque : one").entry
    assert told not in [entry["entry"] for entry in table.campaign.entries("players")]
    assert "Masque" not in str(seen_by_players(table))
    told = table.play("reveal 2", "quote Masque : two").entry
    assert told in [entry["entry"] for entry in table.campaign.entries("players")]


@pytest.mark.parametrize(
    "lines",
    [
        [
            "npc Mason",
            "retire Mason",
            "npc Sarn",
            "secret set Sarn aka=Masque",
            "quote mas : CANARY",
        ],
        ["place Détour", 'secret set Détour aka="Tour Noire"', "set tour : CANARY"],
    ],
)
def test_part_of_a_secret_aka_is_secret_though_a_public_name_holds_those_letters(table, lines):
    table.play(*lines)
    assert "CANARY" in str(list(table.campaign.entries()))
    assert "CANARY" not in str(list(table.campaign.entries("players")))


def test_a_player_gives_no_name(table):
    table.play("pc Ysa")
    table.campaign.play("set gender=f", player="Ysa")
    assert table["Ysa"]["gender"] == "f"
    with pytest.raises(Refusal) as caught:
        table.campaign.play("set aka=Comet", player="Ysa")
    assert caught.value.code == "not-allowed"


def test_a_secret_aka_that_becomes_the_name_is_secret_no_more(table):
    table.play("npc Sarn", "secret set Sarn aka=Masque", "rename Sarn Masque", "quote Masque : one")
    assert [entry["entry"] for entry in table.campaign.entries("players")] == [1, 3, 4]
    assert table.refusal("set Masque aka=,").code == "reserved-name"


def test_secret_forms_make_no_difference_to_players(new_table, monkeypatch):
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    seen = []
    for word, number in (("Poison", 2), ("Trahison", 7)):
        table = new_table("mahamoth")
        table.play("pc Ysa", "pc Kor", "gain Ysa xp 20", f'secret npc "Dame {word}" melee={number}')
        table.play(f"secret set Kor aka=Ami{word} player={word} melee={number} xp+={number}")
        table.play(f"give Ysa {word} xp {number}", f"whisper Kor : {word}", f"quote Ami{word} : x")
        table.play(f"npc Loup like={word}", "set Kor melee+=1 xp+=1", "give Ysa Kor xp 3")
        seen.append(seen_by_players(table))
    assert seen[0] == seen[1] and len(seen[0][0]) == 6
