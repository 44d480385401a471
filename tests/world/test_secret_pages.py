import pytest

from journal.table.world.importing import Draft, imported_pages, prepare_page

PREPARED = [
    "prep place Well aka=Pit : Mila lies there.",
    "prep note [[Well]] is [[Ysa]]'s grave.",
    'prep quest "Save Mila" : Before dawn.',
]


def imported(table, **keys):
    draft, view = Draft(**{"source": "a.md", "digest": "1", "name": "Orsk"} | keys), table.view()
    earlier = imported_pages(view.history, view.head).get(draft.source)
    table.campaign.record(lambda scribe: prepare_page(scribe, draft, earlier and earlier.page))


@pytest.mark.parametrize(
    "lines",
    [
        ["set Well aka=Hole", "rename Well Shaft", "set Shaft : Deep."],
        ["secret place Well : Dry.", "secret set Ysa in=Well", "secret quest Mila done"],
        ["prep npc Ghost in=Well", "prep place Cave in=Well", "place Pit : By its secret name."],
        ["secret faction Cult", "set Ysa in=Cult", "place Well in=Cult", "faction Cult : Again."],
    ],
)
def test_what_waits_leaves_no_trace_for_players(table, lines):
    before = table.seen()
    table.play(*PREPARED, *lines)
    assert table.seen() == before
    assert table.shell("search", "Mila", "--as", "players", "--json") == ""
    assert table.shell("quests", "--as", "players") == "No quest yet.\n"


@pytest.mark.parametrize("line", ["place Well", "set Ysa in=Well", "place Stairs in=Well"])
def test_a_prepared_page_comes_on_under_its_name_alone(table, line):
    table.play(*PREPARED)
    said = table.echo(line)
    assert "players learn of Well (place)" in said and "reveal Well" in said
    found = table.about("Well", "players")
    assert (found["description"], found["aka"]) == ("", []) and "notes" not in found
    assert not any(word in table.seen() for word in ("Mila", "Pit", "grave"))
    assert table.warnings("undo") == ["struck-secret-name"] and table.about("Well")["prepared"]
    assert "Well" not in table.shell("about", "--as", "players")


def test_a_mention_brings_nothing_on_and_is_warned_of(table):
    table.play(*PREPARED, 'secret faction "The Grey Ashes"')
    for text in ("to the [[Well]]", "a deep Pit", "men of the Grey Ashes", "they must save Mila"):
        assert table.warnings(f"note {text}") == ["secret-name"], text
    assert table.warnings("note Save the grey horse from the ashes.") == []
    assert table.shell("about", "--as", "players") == "Characters\n  Ysa\n"


def test_a_reveal_shows_the_text_that_it_opens_and_leaves_the_notes(table):
    table.play(*PREPARED, "place Well")
    assert "Mila lies there." in table.echo("reveal Well")
    assert table.about("Well", "players")["description"] == "Mila lies there."
    assert "grave" not in table.seen() and "Pit" not in table.seen()
    for name in ("Well", "Ysa"):
        assert table.about(name)["notes"] == [{"entry": 4, "text": "[[Well]] is [[Ysa]]'s grave."}]
    assert table.refusal("reveal Well").code == "not-hidden"
    assert "also goes by Pit" in table.echo("reveal 3")


def test_a_prepared_characters_text_opens_after_they_come_on(table):
    table.play("prep npc Spectre : The sister.", "prep npc Hound pv=6 : A beast.")
    assert "reveal Spectre" in table.echo("quote Spectre : Boo.")
    table.play("npc Wolf count=2 like=Hound")
    assert not any(word in table.seen() for word in ("sister", "Hound", "beast"))
    assert "The sister." in table.echo("reveal Spectre")
    assert table.about("Spectre", "players")["description"] == "The sister."
    assert table.refusal("reveal Spectre").code == "not-hidden"


def test_a_public_text_keeps_the_prepared_one_as_a_note(table):
    table.play(PREPARED[0], "place Well : An old well.")
    assert table.about("Well")["notes"] == [{"entry": 3, "text": "Mila lies there."}]
    assert table.refusal("reveal Well").code == "not-hidden" and "Mila" not in table.seen()


@pytest.mark.parametrize(
    "lines",
    [
        ["secret place Inn : Warm.", "secret place Inn : A trap."],
        ["secret place Inn : Warm.", "secret to=Ysa place Inn : A trap."],
        ["secret place Inn : Warm.", "place Inn : A trap.", "hide 4"],
        ["place Inn : Warm.", "secret fix 3 : A trap."],
        ["place Inn : Warm.", "fix 3 : A trap.", "hide 4"],
        ["place Inn : A trap.", "hide 3"],
    ],
)
def test_a_text_that_is_a_secret_of_its_own_stays_behind(table, lines):
    table.play(*lines, "reveal Inn as=Tavern", "reveal Inn")
    assert table.about("Inn", "players")["name"] == "Inn" and "trap" not in table.seen()


def test_under_another_name_the_true_one_and_its_texts_stay_secret(table):
    table.play("secret place Lair : The Lair of Vorn.", "reveal Lair as=Farm : A farm.")
    table.play(
        "set Ysa in=Lair", "place Lair : Vorn sleeps.", "set Lair aka=Den", "rename Lair Nest"
    )
    assert table.about("Farm", "players")["members"] == ["Ysa"]
    assert not any(word in table.seen() for word in ("Lair", "Vorn", "Den", "Nest"))
    assert table.refusal("reveal 3").code == "reveal-by-name"
    assert table.about("Nest")["players_read"] == "A farm."
    assert table.echo("reveal Nest").startswith("#9 Farm turns out to be Nest · Vorn sleeps.")


def test_a_secret_merge_keeps_what_is_said_through_it(table):
    table.play("faction Guild", "faction Cult", "secret merge Cult Guild", "set Ysa in=Cult")
    assert table.about("Ysa", "players")["in"] == [] and table.about("Ysa")["in"] == ["Guild"]
    table.play("secret faction Ring")
    assert table.refusal("merge Guild Ring").code == "merge-into-secret"


@pytest.mark.parametrize("word", ["Dragon", "Nid", '"nid d argent"', "Ni"])
def test_any_part_of_a_secret_alias_makes_the_line_secret(table, word):
    table.play("faction Guild", 'secret set Guild aka="Nid d\'Argent du Dragon"')
    assert "[secret]" in table.echo(f"set Ysa in={word}")


def test_hiding_a_creation_takes_all_that_was_written_on_the_page(table):
    table.play('quest "Slay Vorn" : Soon.', "quest Vorn : A map.", "note Slay Vorn, they said.")
    assert table.warnings("hide 3") == ["still-named"]
    table.play("quest Vorn done")
    assert not any(word in table.seen() for word in ("Soon", "map", "done"))
    table.play("reveal 3")
    assert [one["text"] for one in table.about("Vorn", "players")["steps"]] == ["A map."]


def test_a_step_revealed_before_its_quest_is_kept_for_it(table):
    table.play('secret quest "Slay Vorn"', "quest Vorn : A map.", "quest Vorn failed", "reveal 4")
    assert "Vorn" not in table.seen()
    table.play("reveal Vorn")
    found = table.about("Vorn", "players")
    assert (found["state"], len(found["steps"])) == ("failed", 1)


def test_prep_lists_a_page_until_players_have_its_text(table):
    def waiting():
        return [line.split()[0] for line in table.shell("prep").splitlines()]

    table.play(*PREPARED)
    imported(table)
    assert table.shell("prep").endswith("Before dawn.\n1 imported page: Orsk\n")
    table.play("place Well", "reveal Mila", "reveal Orsk")
    assert waiting() == ["#3", "#4"]
    table.play("reveal Well", "prep place Well : Flooded.")
    assert waiting() == ["#4", "#11"]


def test_no_reveal_opens_the_gms_part_of_an_import(table):
    imported(table, text="Innkeeper.", notes="A spy.", aliases=["Ysa", "One-Eye"])
    table.play("reveal Orsk", "reveal 3")
    imported(table, digest="2", text="Mayor.", notes="A double spy.")
    assert not any(word in table.seen() for word in ("spy", "Mayor", "a.md"))
    found = table.about("Orsk")
    assert [found["description"], found["players_read"]] == ["Mayor.", "Innkeeper."]
    assert found["notes"] == [{"entry": 6, "text": "A double spy."}] and found["aka"] == ["One-Eye"]


def test_a_plain_page_becomes_a_place_or_a_characters_own(table):
    imported(table, text="Innkeeper.")
    imported(table, source="b.md", name="Mine", text="Deep.")
    table.play("npc Orsk : Tall.", "place Mine")
    assert table.about("Mine", "players")["kind"] == "place"
    assert table.about("Orsk")["description"] == "Tall.\n\nInnkeeper."
    assert table.about("Orsk", "players")["description"] == "Tall."
    assert "Innkeeper." in table.echo("reveal Orsk")
    assert table.about("Orsk", "players")["description"] == "Tall.\n\nInnkeeper."


def test_no_prose_is_in_the_state(table):
    imported(table, text="Innkeeper.", notes="A spy.")
    table.play('quest "Find Mila" : Lost.', "quest Mila : A scarf.")
    state = str(table.view().now.as_json())
    assert "Find Mila" in state
    assert not any(word in state for word in ("Innkeeper", "spy", "Lost", "scarf"))
