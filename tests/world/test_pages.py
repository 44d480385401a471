import json

import pytest

from journal import Refusal
from projections.next_words import complete


def test_a_page_is_created_then_described_again(table):
    assert table.echo("place Tungour : A town.") == "#3 Tungour (place) · A town."
    table.play("lieu tungour : A mining town.")
    found = table.about("Tungour", "players")
    assert (found["kind"], found["description"]) == ("place", "A mining town.")
    assert table.echo("place Tungour") == "#5 Place: Tungour"


@pytest.mark.parametrize(
    ("line", "understood"),
    [
        ("lieu La Tour Noire : haute", 'place "La Tour Noire" : haute'),
        ("faction Cendres dans=Tun dit=Gris", "faction Cendres in=Tungour aka=Gris"),
        ("quete Lûn : la voir", 'quest "Lûn" : la voir'),
        ("quete mila finie", 'quest "Retrouver Mila" done'),
        ('quest "Retrouver" : autre', 'quest "Retrouver" : autre'),
        ("promesse Mila rompue : trop tard", 'promise "Retrouver Mila" failed : trop tard'),
        ("quete Retrouver Lûn", 'quest "Retrouver Lûn"'),
        ("quete finie Mila", 'quest "Retrouver Mila" done'),
        ("quest Open the gate", 'quest "Open the gate"'),
        ("fixe Ysa dans=Tungour", "set Ysa in=Tungour"),
        ("renomme Tung Port", "rename Tungour Port"),
    ],
)
def test_a_line_reads_back_as_it_was_understood(table, line, understood):
    table.play("place Tungour", 'quest "Retrouver Mila"')
    assert table.campaign.preview(line) == understood == table.campaign.preview(understood)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("place Ysa", "name-taken"),
        ("npc Tungour", "name-taken"),
        ("set Ysa aka=Tungour", "name-taken"),
        ("place 12", "reserved-name"),
        ("place : nowhere", "missing-name"),
        ("faction", "missing-name"),
        *((line, "runs-on") for line in ("place une bombe", "place Tungour A town")),
        *((line, "runs-on") for line in ("quest Mila done yesterday", "quest Mila A scarf")),
        ("faction Tungour : x", "other-kind"),
        ("quest Lûn done", "unknown-quest"),
        ("quest Mila open", "already-so"),
        ("quest Mila", "nothing-new"),
        ("place Inn in=Nowhere", "unknown-place"),
        ("set Ysa in=Mila", "unknown-place"),
        ("place Tungour in=Well", "within-itself"),
        ("set Ysa out=Well", "not-in"),
        ("merge Tungour Mila", "unlike"),
        ("merge Tungour Ysa", "unlike"),
        ("prep quest Mila done", "not-preparation"),
        ("void 3", "others-depend"),
        ("fix 3 Well", "others-depend"),
    ],
)
def test_what_cannot_be_is_refused(table, line, code):
    table.play("place Tungour", "place Well in=Tungour", 'quest "Find Mila"')
    assert table.refusal(line).code == code


@pytest.mark.parametrize("change", ["+1", "5", "1d6", "yesterday"])
def test_a_stray_word_in_a_fix_makes_no_new_page(table, change):
    table.play("secret quest Vorn", "secret to=Ysa quest Vorn done", "place Inn", "place Inn")
    assert table.refusal(f"fix 4 {change}") and table.refusal(f"fix 6 {change}")


def test_released_lines_keep_their_meaning(table):
    table.play("place Tungour", "set Ysa in=3 dans=2", "npc Quest", "npc Lieutenant")
    assert table["Ysa"]["counters"] | {"pv": 10} == {"in": 3, "dans": 2, "pv": 10}
    assert table.play("quest 1d6").understood == "roll Quest 1d6"
    assert table.play("lieu 1d6").understood == "roll Lieutenant 1d6"
    assert table.play("lieu Mine").understood == "place Mine"


def test_a_quest_is_opened_advanced_closed_and_reopened(table):
    table.play('quest "Find Mila" : Lost.', "quest Mila : A scarf.", "quest Mila failed : Late.")
    table.play('promise "Repay Orsk"', 'quest "Avenge Mila"', "quest Mila dropped")
    lines = map(json.loads, table.shell("quests", "--json").splitlines())
    assert [(one["name"], one["state"]) for one in lines] == [
        *(("Find Mila", "failed"), ("Repay Orsk", "open"), ("Avenge Mila", "dropped"))
    ]
    assert table.refusal("quest Mila open").code == "ambiguous"
    table.play("quest Find open")
    steps = [(one["entry"], one["text"], one["state"]) for one in table.about("Find")["steps"]]
    assert steps == [(4, "A scarf.", None), (5, "Late.", "failed"), (9, "", "open")]


def test_one_place_holds_you_and_any_number_of_factions(table):
    table.play("place Inn", "place Mine", "faction Ashes", "faction Guild")
    table.play("npc Orsk in=Inn in=Ashes", "set Orsk in=Mine in=Guild")
    assert table.about("Orsk")["in"] == ["Mine", "Ashes", "Guild"]
    assert table.about("Inn")["members"] == [] and table.about("Mine")["members"] == ["Orsk"]
    table.play("set Orsk out=Mine out=Ashes")
    assert table.about("Orsk", "players")["in"] == ["Guild"]


@pytest.mark.parametrize("line", ["rename Lair Den", "merge Lair Cave"])
def test_a_former_name_is_told_only_to_those_who_know_it(table, line):
    lair = table.play("secret place Cave", "secret place Lair").entry
    assert table.refusal(f"secret to=Ysa {line}").code == "name-unknown-to"
    table.play(f"reveal {lair} to=Ysa", f"secret to=Ysa {line}")
    assert "Lair" in table.run("log", "--as", "Ysa").out.splitlines()[-1]


def test_rename_and_merge_keep_every_name_text_and_member(table):
    table.play("place Tungour : A town.", "place Tungur : A port.", "set Ysa in=Tungur")
    table.play("note Back to Tungur.", "merge Tungur Tungour", "rename Tungour Port-Tungour")
    found = table.about("Tungur", "players")
    assert (found["name"], found["description"]) == ("Port-Tungour", "A town.\n\nA port.")
    assert found["members"] == ["Ysa"] and found["mentions"] == [3, 4, 5, 6, 7, 8]
    table.play("undo", "undo")
    assert table.about("Tungur")["description"] == "A port."


@pytest.mark.parametrize(
    ("fix", "name", "key", "value"),
    [
        ("fix 3 : A city.", "Tungour", "description", "A city."),
        ("fix 3 Tungour la Haute", "Tungour", "name", "Tungour la Haute"),
        ("fix 3 faction Tungour", "Tungour", "kind", "faction"),
        ("fix 6 failed", "Mila", "state", "failed"),
        ("fix 6 Orsk", "Mila", "state", "open"),
        ("fix 6 Orsk", "Orsk", "state", "done"),
        ("void 6", "Mila", "steps", []),
    ],
)
def test_a_correction_reaches_a_page(table, fix, name, key, value):
    table.play(
        "place Tungour : A town.", 'quest "Find Mila"', 'quest "Pay Orsk"', "quest Mila done"
    )
    table.play(fix)
    assert table.about(name, "players")[key] == value


@pytest.mark.parametrize("line", ["place Inn", "set Ysa in=Tungour", "set Tungour aka=Home"])
def test_pages_are_the_gms_to_write(table, line):
    table.play("place Tungour")
    with pytest.raises(Refusal) as caught:
        table.campaign.play(line, player="Ysa")
    assert caught.value.code == "not-allowed"


def test_a_near_name_and_a_dead_link_are_warned_of(table):
    table.play('place "Tour du Mage"')
    assert table.warnings("place Mage : [[Tour du Mage]]") == ["near-name"]
    assert table.warnings("note [[Mage]], [[Nowhere]]") == ["dead-link"]


@pytest.mark.parametrize(
    ("before", "word", "audience", "offered"),
    [
        ("place ", "T", "gm", ["Tungour", "Tomb"]),
        ("quest ", "mi", "gm", ['"Find Mila"']),
        ("quest Mila ", "do", "gm", ["done"]),
        ("npc Orsk ", "in=tu", "gm", ["in=Tungour"]),
        ("reveal ", "To", "gm", ["Tomb"]),
        ("note to ", "[[T", "players", ["[[Tungour]]"]),
        ("note [[Find ", "M", "gm", ["Mila]]"]),
    ],
)
def test_completion_knows_pages(table, before, word, audience, offered):
    table.play("place Tungour", "prep place Tomb", 'quest "Find Mila"')
    found = complete(table.view(audience), before, word)
    assert [one for one in found if one != "to="] == offered


def test_a_place_is_not_made_twice_for_an_article_or_a_word(table):
    table.play('place "The Drowned Rat"', 'prep place "Le Phare éteint"')
    table.play("place Drowned Rat : An inn.", "place Rat")
    assert table.about("Rat")["description"] == "An inn."
    assert table.refusal("place Phare").code == "which-place"
    assert table.campaign.play('place "Phare"').understood == 'place "Phare"'


def test_a_word_stands_first_for_what_the_verb_names(table):
    table.play('quest "Find Mila"', 'promise "Bring Mila home"', "promise Mila kept")
    assert [table.about(one)["state"] for one in ("Find", "Bring")] == ["open", "done"]


def test_a_promise_is_kept_or_broken_where_a_quest_is_done_or_failed(table):
    table.play('quest "Find Mila"', 'promise "Repay Orsk"', 'promise "Spare Joss"')
    table.play("quest Mila done", "quest Repay done", "quest Spare failed")
    log = table.shell("log")
    assert all(one in log for one in ("Find Mila: done", "Orsk: kept", "Joss: broken"))
    assert "promise · kept" in table.shell("quests") and "done" not in table.shell("about", "Repay")
    assert table.about("Repay")["state"] == "done"


@pytest.mark.parametrize("name", ["Ives", '"Sister Ives"'])
def test_a_promise_made_to_someone_leaves_them_their_name(table, name):
    table.play('npc "Sister Ives"', f"promise {name} : we will bury the monks")
    assert table.about("Ives")["kind"] == "npc"
    assert "A promise is made to " in table.shell("recap")
    assert table.echo("promise Ives kept").endswith("Ives: kept")


def test_a_sign_tells_two_places_apart(table):
    table.play('place "Level 1" : Offices.', 'place "Level -1" : Cells.')
    table.play('place "The Port-Sel" : Wet.', 'place "Port Sel" : Dry.')
    texts = [table.about(one)["description"] for one in ("Level 1", "Level -1", "The Port-Sel")]
    assert texts == ["Offices.", "Cells.", "Dry."]


def test_a_page_shows_the_gm_its_asides(table):
    table.play('quest "Find Mila" : Lost. (GM: in the well)', "quest Mila : A scarf. (GM: planted)")
    assert all(one in table.shell("about", "Mila") for one in ("in the well", "planted"))
    assert "well" not in table.shell("about", "Mila", "--as", "players")


def test_a_fix_shows_the_name_that_a_page_had(table):
    table.play("place Inn : dark")
    assert "was: Inn (place)" in table.echo("fix 3 Tavern")


def test_someone_is_found_by_what_the_audience_knows_them_to_be(table):
    table.play("npc Orsk : the innkeeper", "npc Mila : the innkeeper's daughter")
    table.play("npc Lûn : son of the miller", "npc Joss : a miller", "prep npc Sarn : a spy")
    table.play("quote Sarn : Evening.")
    assert table.about("the miller")["name"] == "Joss"
    assert table.about("spy")["name"] == "Sarn"
    assert "No character" in table.shell("about", "spy", "--as", "players", code=1)
    assert "Orsk or Mila" in table.shell("about", "innkeeper", code=1)


def test_a_prepared_scene_waits_until_one_of_its_title_is_played(table):
    table.play("prep scene The cellar", "prep scene The loft", "scene the cellar", "scene The loft")
    table.play("undo")
    assert table.shell("prep").splitlines() == ["#4 Scene: The loft"]
