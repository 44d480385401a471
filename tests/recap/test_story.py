import pytest

FIGHT = (
    *("pc Ysa hp=20", "pc Kor hp=20", "npc Guard count=2 hp=6", "combat start : at the gate"),
    "initiative Ysa 9 Kor 8 Guard1 7 Guard2 6",
)


def test_routine_rolls_fold_away_and_a_natural_twenty_does_not(table, read):
    table.play("pc Ysa", "scene The well", *["roll Ysa 1d20 dice=11"] * 40)
    table.play("roll Ysa 1d20 dice=20 : the last leap", "roll Ysa 1d6 dice=6")
    (scene,) = read.recap().scenes
    assert read.story() == ["The last leap: Ysa rolls a natural 20."]
    assert (scene.title, scene.routine.text) == ("The well", "41 routine rolls")


def test_a_label_that_is_a_sentence_takes_no_colon(table, read):
    table.play("pc Ysa", "roll Ysa 1d20 dice=20 : “Hold the line.”")
    assert read.story() == ["“Hold the line.” Ysa rolls a natural 20."]


def test_a_fight_is_told_in_brief(table, read):
    table.play(*FIGHT)
    for harm in (1, 1, 3, 1, 4, 2):
        table.play("attack Guard1 Kor 1d20 dice=12", f"damage Kor {harm}", "next")
    table.play("attack Ysa Guard1 1d20 dice=15", "damage Guard1 6", "leave Guard2 : runs off")
    table.play("combat end")
    assert read.story() == [
        "Ysa and Kor face two guards.",
        "Ysa brings down the first guard.",
        "The second guard leaves the fight: runs off.",
        "The fight ends after two rounds.",
        "In all, Kor takes 12 damage and is left with 8 hit points out of 20.",
        "Ysa comes out unhurt.",
    ]
    (fight,) = read.recap().scenes[0].blocks
    assert (fight.title, fight.rounds) == ("At the gate", 2)
    assert [one.name for one in (*fight.fallen, *fight.left)] == ["Guard1", "Guard2"]


def test_an_ally_is_not_called_a_foe(table, read):
    table.play(*FIGHT, "npc Linden", "initiative Linden 3", "wound Guard1 1")
    assert read.story()[0] == "Ysa and Kor face two guards; Linden is in the fray too."


def test_a_forgotten_fight_does_not_swallow_the_next_scene(table, read):
    table.play(*FIGHT, "scene The inn", "note Soup.")
    assert [block.kind for block in read.recap().scenes[1].blocks] == ["note"]


def test_a_fight_goes_on_in_the_next_session(table, read):
    table.play(*FIGHT, "session start", "next", "wound Guard1 6", "combat end")
    assert read.recap().scenes[0].blocks[0].title == "The fight goes on"
    assert read.summary().fights == 1


@pytest.mark.parametrize("format", ["md", "html", "discord"])
def test_only_the_corrected_story_is_told(table, read, format):
    table.play("pc Ysa hp=9", "pc Kor hp=9", "session start", "note A dragon!", "undo")
    wrong = table.play("wound Ysa 9 : a landslide").entry
    table.play("note Later.", f"fix {wrong} wound Kor 2 : a pebble")
    assert read.story() == ["A pebble: Kor takes 2 damage.", "Later."]
    assert "dragon" not in read.text(format) and "landslide" not in read.text(format)


def test_a_fall_that_a_correction_takes_back_is_not_told(table, read):
    table.play("npc Orc hp=6", "session start", "wound Orc 3", "wound Orc 3", "void 3")
    assert read.story() == read.story(audience="gm") == ["The Orc takes 3 damage."]


@pytest.mark.parametrize("format", ["md", "html", "discord"])
def test_an_overruled_entry_is_marked(table, read, format):
    table.play("pc Ysa", "session start", "spend Ysa item=rope overrule")
    assert "overruled by the GM" in read.text(format).partition("<details")[0]


def test_notes_between_sessions_always_have_one_place(table, read):
    table.play("note Prologue.", "session start", "note One.", "session end", "note A letter.")
    assert read.story() == ["Prologue.", "One.", "A letter."]
    table.play("session start", "note Two.", "note session=1 Afterthought.")
    assert read.story(1) == ["Prologue.", "One.", "Afterthought."]
    assert read.story(2) == ["A letter.", "Two."]


def test_notes_with_no_session_yet_are_in_the_summary(table, read):
    table.play("note The world is flat.")
    assert "The world is flat." in read.text(whole=True)


def test_attendance_loot_and_each_character_before_and_after(table, read):
    table.play("pc Ysa hp=9", "pc Kor hp=9", "gain Ysa item=boots", "session start absent=Kor")
    table.play("wound Ysa 4", "gain Ysa item=torch 2", "gain party counter=gold 30 : a bribe")
    table.play("pc Noé hp=5", "roll Noé 1d6", "session end", "heal Ysa 4", "summary : Old.")
    table.play("summary : New.")
    recap = read.recap()
    assert [[one.name for one in group] for group in (recap.present, recap.absent)] == [
        ["Ysa", "Noé"],
        ["Kor"],
    ]
    assert [(haul.holder.name, haul.changes[0].text) for haul in recap.loot] == [
        ("The party", "+30 gold (a bribe)"),
        ("Ysa", "torch\u00a0×2"),
    ]
    figures = {one.name: one.figures[0][2:] for one in recap.characters}
    assert figures == {"Ysa": (9, 5, 9), "Noé": (5, 5, 5)}
    assert recap.summary.markdown == "New." and "Old." not in read.text()


def test_french_agrees_elides_and_spaces(new_table, reader_of):
    table = new_table(lang="fr")
    table.play("secret pnj Ombre", "pj Kor pv=9", "seance debut date=2026-05-01")
    table.play("renomme Ombre Élise", "revele Élise comme=Masque", "revele Élise")
    table.play("blessure Kor 1 : chute", "blessure Kor 2")
    read = reader_of(table)
    assert read.story() == [
        "Masque apparaît.",
        "Masque n'est autre qu'Élise.",
        "Chute\u00a0: Kor encaisse 1 point de dégâts.",
        "Kor subit 2 points de dégâts.",
    ]
    assert "vendredi 1er mai 2026" in read.text()


@pytest.mark.parametrize("format", ["md", "html", "discord"])
def test_secret_entries_change_nothing_but_the_numbers(new_table, reader_of, format):
    texts = []
    for name, face in (("Vipère", 20), ("Corbeau", 3)):
        table = new_table()
        table.play(*FIGHT, f"secret npc {name} hp=3 : lurks", f"initiative {name} 12")
        table.play(f"roll {name} 1d20 dice={face}", f"secret to=Ysa note {name} waves.")
        table.play(f"secret summary : {name} wins.", f"secret gain Kor item={name}", "wound Kor 2")
        read = reader_of(table)
        both = read.text(format) + read.text(format, whole=True)
        texts.append(both.replace(table.folder.name, ""))
    assert texts[0] == texts[1]
    assert "Corbeau waves." in read.text(format, audience="Ysa")
    assert "Corbeau wins." not in read.text(format, audience="Ysa")
    assert "holds secrets" in read.text(format, audience="gm")


def test_imported_sessions_sort_by_date_and_fold_their_chat(table, read, tmp_path):
    table.play("session start date=2026-03-14", "session end")
    sheet = tmp_path / "rolls.csv"
    sheet.write_text("date,character,formula,total\n2020-01-05,Bob,1d20,7\n2020-01-05,Bob,1d20,9\n")
    table.run("import", sheet)
    assert [chapter.number for chapter in read.summary().sessions] == [2, 1]
    assert read.story(2) == ["At the dice: Bob (2 rolls)."]
    assert read.recap().number == 1


def test_the_latest_recap_reads_no_more_of_a_long_campaign(new_table, reader_of, monkeypatch):
    def rows_read(sessions):
        table = new_table()
        table.play("pc Ysa")
        for _ in range(sessions):
            table.play("session start", *["note Rain."] * 77, "session end", "note Dusk.")
        rows, stream = [], table.campaign.stream
        decode = stream._decode
        monkeypatch.setattr(stream, "_decode", lambda *row: rows.append(row) or decode(*row))
        assert len(reader_of(table).story()) == 79
        return len(rows)

    assert rows_read(12) <= 1.1 * rows_read(3)
