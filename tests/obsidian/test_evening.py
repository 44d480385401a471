"""Playing with a vault's notes: who they are about, and what comes out of them."""

import pytest

RED = (200, 0, 0)
NOTE = "---\nplan: POISON\n---\nThey land. %%POISON%%\n\n> [!gm]\n> POISON\n\n![[POISON.png]]"


def for_players(desk):
    return desk.run("export") + desk.run("log", "--json", "--as", "players")


def test_a_label_does_not_carry_a_secret_name_to_players(desk):
    text = "[[POISON|The abbot]], [[Gone POISON|a ghost]], [[Ysa|she]], [[Ireena Kol|Ireena]]."
    desk.play("pc Ysa")
    report = desk.take(
        {"Abbey.md": text, "POISON.md": "x", "Ireena Kol.md": "---\nalias: Ireena\n---"}
    )
    entry = report["pages"][0]["entry"]
    assert desk.table.refusal(f"reveal {entry}").code == "secret-target"
    desk.play("reveal Abbey")
    told = "The abbot, a ghost, [[Ysa|she]], [[Ireena]]."
    assert desk.page("Abbey", "players").description == told
    assert "POISON" not in for_players(desk)
    page = desk.page("Abbey")
    assert (page.description, page.players_read, page.notes) == (text, None, [])
    assert "Abbey" not in desk.run("prep")


@pytest.mark.parametrize("first", ["secret npc", "prep npc", "prep place", "prep quest"])
def test_nor_does_a_label_that_the_gm_typed(desk, first):
    desk.play("prep npc POISON", f"{first} Orsk : Serves [[POISON|the abbot]].", "reveal Orsk")
    assert desk.page("Orsk", "players").description == "Serves the abbot."
    assert "POISON" not in for_players(desk)


@pytest.mark.parametrize(
    "lines", [["secret npc Orsk : Tall."], ["prep npc Orsk : Tall.", "quote Orsk : Hello."]]
)
def test_one_reveal_opens_a_character_and_their_note(desk, lines):
    desk.take({"Orsk.md": "Innkeeper. ![[a.png]] %%POISON%%", "a.png": RED})
    desk.play(*lines, "reveal Orsk")
    assert desk.page("Orsk", "players").description == "Tall.\n\nInnkeeper."
    assert desk.colours("Orsk", "players") == "r" and "POISON" not in for_players(desk)
    assert desk.table.refusal("reveal Orsk").code == "not-hidden"


@pytest.mark.parametrize("line", ["reveal Orsk as=Stranger", "reveal Orsk : A stranger."])
def test_the_note_waits_if_the_gm_gives_another_name_or_text(desk, line):
    desk.take({"Orsk.md": "POISON"})
    desk.play("secret npc Orsk", line)
    assert "POISON" not in for_players(desk)


def test_a_disguise_does_not_open_the_note_that_has_it_as_an_alias(desk):
    desk.take({"POISON.md": "---\nalias: Vasili\n---\nA vampire."})
    assert "rename Vasili POISON" in desk.run("secret", "npc", "Vasili")
    desk.play("reveal Vasili")
    assert "POISON" not in for_players(desk) and "vampire" not in for_players(desk)


@pytest.mark.parametrize("line", ["initiative Orsk 10", "attack Ysa Orsk", "damage Orsk 3"])
def test_a_note_that_is_made_to_fight_says_how_to_give_it_a_sheet(desk, line):
    desk.take({"Master Orsk.md": "Innkeeper."})
    desk.play("pc Ysa", "combat start")
    refusal = desk.table.refusal(line)
    assert refusal.code == "unknown-name" and refusal.hint.endswith('npc "Master Orsk"')


@pytest.mark.parametrize("verb", ["note", "summary"])
def test_a_file_is_read_without_its_secrets(desk, verb):
    desk.write({"a.md": f"{NOTE}\n\n[[POISON|He]] waits.", "b.md": "%%POISON%%"})
    desk.play("session start")
    assert "4 passages of" in desk.run(verb, f"file={desk.vault / 'a.md'}")
    assert "They land.\\n\\nHe waits." in for_players(desk) and "POISON" not in for_players(desk)
    assert "holds only" in desk.run(verb, f"file={desk.vault / 'b.md'}", code=1)


def test_revealing_a_secret_file_does_not_open_its_comments(desk):
    desk.write({"a.md": NOTE})
    desk.run("secret", "note", f"file={desk.vault / 'a.md'}")
    desk.play(f"reveal {desk.table.view().head}")
    assert "They land." in for_players(desk) and "POISON" not in for_players(desk)


def test_the_terminal_shows_no_mark_of_a_callout(desk):
    note = "> [!info]- Rumour\n> [[Orsk]] sings.\n\n## Quays\n> [!tip]\n> Wet.\n\n> [!gm]\n> Hush."
    desk.take({"Port.md": note, "Orsk.md": ""})
    shown = desk.run("about", "Port")
    assert "> Rumour\n  > Orsk sings." in shown and "> Hush." in shown and "[!" not in shown
    assert "Rumour Orsk sings. Quays Wet." in desk.run("about", "Orsk")


def test_a_picture_waits_on_the_line_of_its_page(desk):
    desk.take({"Port.md": "Busy. %%![[a.png]]%%", "a.png": RED})
    assert desk.run("prep").splitlines() == ["1 imported page: Port"]
    desk.play("reveal Port")
    assert desk.run("prep").startswith("#2 ")
