"""Who has which picture, as the GM adds, corrects, reveals and shows them."""

import pytest

from journal import Refusal
from projections.preparation import waiting
from projections.world import atlas_of
from tests.pictures.files import plain, prepared


def on_screen(table, audience="players"):
    shown = table.view(audience).album.on_screen
    return shown and shown[1].entry


def test_the_files_name_is_the_gms_alone(table, seen):
    assert table.echo("picture Ysa file=red.png : young") == "#5 Picture of Ysa · young"
    assert seen(table) == ["red"] and "red.png" not in str(list(table.campaign.entries("players")))


def test_a_character_called_image_still_rolls(table, seen):
    table.play("pc Image")
    assert table.play("image 1d6 4").roll["total"] == 4
    table.play("picture Image file=red.png")
    assert seen(table) == ["red"]


@pytest.mark.parametrize("line", ["wound Ysa 1 ; picture red.png", "picture red.png ; wound Ysa 1"])
def test_revealing_a_picture_can_open_nothing_else(table, line):
    assert table.refusal(line).code == "stands-alone"


@pytest.mark.parametrize("line", ["picture file=red.png", "image Ysa red.png", "screen off"])
def test_a_player_may_not(table, line):
    with pytest.raises(Refusal) as caught:
        table.campaign.play(line, player="Ysa")
    assert caught.value.code == "not-allowed"


@pytest.mark.parametrize("opening", ["secret", "prep", "secret to=Kor"])
def test_a_secret_picture_waits_for_its_reveal(table, seen, opening):
    table.play(f"{opening} picture file=red.png")
    assert (seen(table), seen(table, "Ysa"), seen(table, "gm")) == ([], [], ["red"])
    assert seen(table, "Kor") == ["red"] * ("Kor" in opening)
    table.play("reveal 5")
    assert seen(table) == ["red"]
    table.play("undo")
    assert seen(table) == []


@pytest.mark.parametrize("correction", ["hide 5", "void 5", "undo"])
def test_a_picture_is_taken_back_and_restored(table, seen, correction):
    table.play("picture file=red.png", correction)
    assert seen(table) == []
    table.play("void 6")
    assert seen(table) == ["red"]


@pytest.mark.parametrize(
    ("change", "subject", "caption"),
    [(": old", "c1", "old"), ("Kor", "c2", "young"), ("picture : a map", None, "a map")],
)
def test_a_fix_does_not_read_the_file_again(table, tmp_path, seen, change, subject, caption):
    table.play("picture Ysa file=red.png : young")
    (tmp_path / "red.png").unlink()
    assert "file" not in table.refusal("fix 5").hint
    table.play(f"fix 5 {change}")
    (picture,) = table.view("players").album.all
    assert (picture.entry, picture.subject, picture.caption) == (5, subject, caption)
    assert seen(table) == ["red"]


def test_a_fix_that_names_the_file_reads_it(table, tmp_path, seen):
    table.play("picture Ysa file=red.png : young")
    (tmp_path / "red.png").write_bytes(plain("blue"))
    assert table.play("fix 1 hp=12").as_json()["consequences"]["others"] == []
    assert seen(table) == ["red"]
    table.play("fix 5 file=red.png")
    assert seen(table) == ["blue"] and table.view().album.at(5).caption == "young"
    table.play("fix 5 secret picture Ysa file=green.png")
    assert (seen(table), seen(table, "gm")) == ([], ["green"])
    assert table.refusal("screen 5").code == "secretly-fixed"


def test_pictures_follow_a_rename_and_a_merge(table):
    table.play("picture Ysa file=red.png", "picture Kor file=blue.png", "rename Kor Korrigan")
    table.play("merge Ysa Korrigan")
    album = table.view("players").album
    assert [one.entry for one in album.of("c1")] == [one.entry for one in album.of("c2")] == [5, 6]
    assert album.portrait("c2").entry == 6


def test_a_hidden_characters_picture_reaches_nobody(table, seen):
    table.play("picture Orsk file=red.png", "secret to=Ysa picture Orsk file=blue.png")
    for line in ("reveal 5", "reveal 5 to=Ysa", "screen 5", "secret to=Ysa screen 6"):
        assert table.refusal(line).code == "subject-is-hidden"
    assert seen(table) == seen(table, "Ysa") == []


def test_a_portrait_comes_out_with_the_true_name_unless_it_is_a_secret_of_its_own(table, seen):
    table.play("picture Orsk file=red.png : grim", "secret picture Orsk file=blue.png")
    table.play("reveal Orsk as=Mask")
    assert seen(table) == []
    assert "players now read #5: Picture of Orsk · grim" in table.echo("reveal Orsk")
    assert seen(table) == ["red"]


def test_a_prepared_portrait_brings_nobody_on_and_waits_for_the_gm(table, seen):
    table.play("prep npc Wolf hp=3", "prep picture Wolf file=red.png", "picture Wolf file=blue.png")
    assert "Wolf" not in table.status("players")["characters"]
    table.play("wound Wolf 1")
    assert seen(table) == [] and table.refusal("screen Wolf").code == "only-secret"
    table.play("screen 6")
    assert seen(table) == ["red"]


def test_a_secret_merge_does_not_bring_a_portrait_out(table, seen):
    table.play("secret npc Spy", "reveal Spy as=Mask", "picture Orsk file=red.png : Orsk's face")
    table.play("merge Orsk Spy", "reveal Spy")
    assert "face" not in str(list(table.campaign.entries("players")))


def test_hiding_a_character_takes_their_pictures(table, seen):
    table.play("picture Orsk file=red.png : grim", "reveal Orsk", "picture Orsk file=blue.png")
    table.play("screen Orsk", "hide 6")
    assert seen(table) == [] and not on_screen(table)
    assert "picture." not in str(list(table.campaign.entries("players")))
    table.play("undo")
    assert seen(table) == ["red", "blue"]


def test_showing_reveals_and_lasts_until_it_is_taken_down(table, seen):
    table.play("prep picture file=red.png", "picture Ysa file=blue.png")
    assert not on_screen(table)
    table.play("screen 5")
    assert seen(table) == ["red", "blue"] and on_screen(table) == 5
    table.play("screen Ysa", "note x")
    assert on_screen(table) == 6
    table.play("screen off")
    assert not on_screen(table)
    table.play("undo")
    assert on_screen(table) == 6
    table.play("session end")
    assert not on_screen(table)


def test_a_picture_is_shown_to_one_phone(table, seen):
    table.play("secret picture file=red.png", "secret to=Ysa screen 5")
    assert (on_screen(table, "Ysa"), on_screen(table, "Kor"), on_screen(table)) == (5, None, None)
    assert (seen(table, "Ysa"), seen(table, "Kor")) == (["red"], [])


def test_what_cannot_be_shown_is_refused(table):
    table.play("picture file=red.png", "hide 5")
    lines = ("screen", "screen 1", "screen Kor", "screen 5", "secret screen 5", "screen 5 off")
    assert [table.refusal(line).code for line in lines] == [
        *("which-picture", "none-at", "none-of", "taken-back", "shown-to-nobody", "which-picture")
    ]


def test_a_page_has_maps(table, seen):
    table.play("place Tungour", "place Mine", "picture Ysa file=blue.png")
    assert table.echo("picture tung file=red.png : old") == "#8 Picture of Tungour · old"
    table.play("fix 7 Mine", "merge Mine Tungour", "screen Tungour")
    assert [one.entry for one in atlas_of(table.view("players")).dossier("p5").pictures] == [7, 8]
    assert on_screen(table) == 8
    table.play("fix 8 Kor")
    assert table.view().album.portrait("c2").caption == "old"


@pytest.mark.parametrize("opening", ["secret", "prep"])
@pytest.mark.parametrize("reveal", ["reveal Crypt", "reveal 5"])
def test_a_secret_pages_map_comes_out_with_it(table, seen, opening, reveal):
    table.play(f"{opening} place Crypt", "picture Crypt file=red.png")
    table.play("secret picture Crypt file=blue.png")
    assert seen(table) == [] and table.refusal("screen 6").code == "subject-is-hidden"
    table.play(reveal)
    assert seen(table) == ["red"]
    table.play("hide 8")
    assert seen(table) == ["red"] * (reveal == "reveal 5")  # what is revealed by number stays so
    table.play("hide 5")
    assert "picture." not in str(list(table.campaign.entries("players")))


@pytest.mark.parametrize(("made", "used"), [("npc X hp=3", "wound X 1"), ("place X", "place X")])
def test_what_came_on_under_its_name_alone_is_revealed_for_its_pictures(table, seen, made, used):
    table.play(f"prep {made}", "prep picture X file=red.png", used)
    assert seen(table) == [] and 6 in [entry.number for entry in waiting(table.view())]
    table.play("reveal X")
    assert seen(table) == ["red"] and table.refusal("reveal X").code == "not-hidden"


def test_about_lists_what_its_reader_has(table):
    table.play("picture Ysa file=red.png : young", "secret picture Ysa file=blue.png")
    assert "Pictures\n  #5 young · 60 × 40\n  #6 [secret] 60 × 40" in table.run("about", "Ysa").out
    hash = prepared("red").hash
    assert table.run("about", "Ysa", "--as", "players", "--json").json["pictures"] == [
        {"entry": 5, "hash": hash, "file": f"{hash}.webp", "caption": "young"}
        | {"width": 60, "height": 40}
    ]


def test_a_public_picture_after_the_session_is_warned_of(table):
    table.play("session end")
    assert table.warnings("picture file=red.png") == ["after-the-session"]
