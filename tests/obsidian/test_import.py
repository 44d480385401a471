"""`journal import VAULT`."""

import json
import os
import unicodedata

import pytest

RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)


def codes(report, key="skipped"):
    return {one["place"]: one["code"] for one in report[key]}


def test_each_note_is_a_page_that_players_do_not_see(desk):
    report = desk.take({"Tungour.md": "# Tungour\nA port.", "Lore/2024.md": "", "GM.md": "Hush."})
    assert report["added"] == 3 and desk.names() == {"Tungour", "2024", "GM"}
    assert desk.page("Tungour").description == "A port."
    assert desk.names("players") == set() and desk.table.status()["session"] is None
    assert [entry["entry"] for entry in desk.table.campaign.entries("players")] == []


def test_the_kind_comes_from_the_type_then_the_tags_then_the_folder(desk):
    kinds = {
        "Lieux/A.md": ("---\ntype: Faction\ntags: [quest]\n---\n", "faction"),
        "Lieux/B.md": ("---\ntags: lore, quête\n---\n", "quest"),
        "02_Lieux 🗺️/Nord/C.md": ("We met a #faction here.", "place"),
        "Locations/Tungour/NPCs/D.md": ("", "page"),
        "E.md": ("#guilde #nord\nText.", "faction"),
        "F.md": ("---\ntags: [npc, location/Tungour]\n---\n", "page"),
        "G.md": ("---\ntags:\n  - location/city\n---\n", "place"),
        "Factions/Factions.md": ("", "page"),
        "The Thieves' Guild/I.md": ("", "page"),
        "Promesses/H.md": ("", "promise"),
    }
    report = desk.take({path: text for path, (text, _) in kinds.items()})
    found = {page["files"][0]: desk.page(page["name"]).subject.kind for page in report["pages"]}
    assert found == {path: kind for path, (_, kind) in kinds.items()}


def test_a_finished_quest_is_not_open(desk):
    desk.take(
        {"Quêtes/Mila.md": "---\nstatut: Terminée\n---\n", "Quêtes/Or.md": "---\nstatus: x\n---"}
    )
    assert [desk.page(name).subject.state for name in ("Mila", "Or")] == ["done", "open"]


@pytest.mark.parametrize(
    ("front", "aliases"),
    [
        ("aliases: [Le Borgne, 007, No]", ("Le Borgne", "007", "No")),
        ("aliases:\n\t- 'Orsk, the Old'\n\t- \"[[One-Eye]]\"", ("Orsk, the Old", "One-Eye")),
        ("Alias: Borgne, Vieux", ("Borgne", "Vieux")),
        ("aliases:", ()),
        ("mort: -\nmotto: a: b: [\naliases:\n- Borgne", ("Borgne",)),
        ("x: !!python/object/apply:os.getcwd []\naliases: Borgne", ("Borgne",)),
    ],
)
def test_aliases_as_people_write_them(desk, front, aliases):
    desk.take({"Orsk.md": f"---\n{front}\n---\nText."})
    assert (desk.page("Orsk").subject.aliases, desk.page("Orsk").description) == (aliases, "Text.")


def test_every_form_of_link_becomes_the_journals(desk):
    links = {
        "[[Le Port]]": "[[Le Port]]",
        "[[le port.md]]": "[[Le Port|le port]]",
        "[[Nord/Le Port|the docks]]": "[[Le Port|the docks]]",
        "[[Le Port#Quays]]": "[[Le Port|Le Port › Quays]]",
        "[[Le Port#Secrets]]": "[[Le Port]]",
        "[[Le Port#^ab12]]": "[[Le Port]]",
        "[docks](Lieux/Nord/Le%20Port.md#Quays)": "[[Le Port|docks]]",
        "[docks](<./Lieux/Nord/Le Port.md>)": "[[Le Port|docks]]",
        "| [[Le Port\\|docks]] |": "| [[Le Port|docks]] |",
        "![[Le Port]]": "[[Le Port]]",
        "[[#Below]]": "Below",
        "[[Gone/Nowhere]]": "[[Nowhere]]",
        "[[rules.pdf|the rules]]": "the rules",
        "[site](https://example.org/a.md)": "[site](https://example.org/a.md)",
        "`[[Nord/Le Port]]`": "`[[Nord/Le Port]]`",
    }
    desk.take({"A.md": "\n\n".join(links), "Lieux/Nord/Le Port.md": "## Quays\na\n## Secrets\nb"})
    assert desk.page("A").description.split("\n\n") == list(links.values())


def test_styling_goes_and_line_ends_stay(desk):
    desk.take({"A.md": '<font color="red">Age</font>: ==3== ^id1\nRace: elf,\nof old. <script>'})
    assert desk.page("A").description == "Age: **3**  \nRace: elf,\nof old. <script>"


@pytest.mark.parametrize(
    ("path", "head"),
    [
        ("Privé/Plot.md", ""),
        ("Campaign/00 - DM Notes/Acts/Plot.md", ""),
        ("Plot (MJ).md", ""),
        ("Plot.md", "---\ntags: [gm-only]\n---\n"),
        ("Plot.md", "---\npublish: false\n---\n"),
        ("Plot.md", "---\nbroken: [\nprivate: true\n---\n"),
        ("Plot.md", "#secret\n"),
    ],
)
def test_a_private_note_is_all_the_gms(desk, path, head):
    [page] = desk.take({path: f"{head}POISON"})["pages"]
    name = page["name"]
    assert page["private"]
    assert desk.page(name).description == "" and "POISON" in desk.notes(name)


def test_a_folder_or_a_title_may_speak_of_a_secret_without_being_one(desk):
    desk.take({"Secret Isles/The Hidden Cove.md": "# The Hidden Cove\nSand."})
    assert desk.page("The Hidden Cove").description == "Sand."


def test_a_private_note_joins_the_open_one_of_its_name(desk):
    desk.take(
        {
            "Privé/Orsk.md": "---\naliases: [Traître]\n---\nPOISON",
            "Public/Orsk.md": "Innkeeper.\n\n![[Privé/Orsk]]",
            "Privé/Plot.md": "x",
            "A.md": "[[Orsk]] and [[Privé/Orsk|he]], [[Plot|a rumour]].",
        }
    )
    assert desk.names() == {"Orsk", "Plot", "A"}
    assert desk.page("Orsk").description == "Innkeeper." and "POISON" in desk.notes("Orsk")
    assert desk.page("A").description == "[[Orsk]] and [[Orsk|he]], a rumour."
    assert desk.page("Orsk").subject.aliases == () and "Traître" in desk.notes("Orsk")
    assert desk.notes("A") == "[[Plot|a rumour]]"


@pytest.mark.parametrize("settings", [{}, {".obsidian/app.json": "{}"}])
def test_a_private_folder_imported_by_itself_is_still_private(desk, settings):
    desk.write({"Public/Orsk.md": "Innkeeper.", "Privé/Orsk.md": "POISON", **settings})
    for folder in ("Public", "Privé"):
        desk.run("import", desk.vault / folder)
    assert desk.page("Orsk").description == "Innkeeper." and desk.notes("Orsk") == "POISON"


def test_namesakes_get_their_folders_name_and_keep_their_pages(desk):
    desk.take({"North/Inn.md": "Cold.", "South/Inn.md": "Warm.", "South/Map.md": "[[Inn]]"})
    assert desk.page("Map").description == "[[Inn (South)|Inn]]"
    assert desk.take({"East/Inn.md": "Dry."})["added"] == 1
    texts = {name: desk.page(name).description for name in desk.names() - {"Map"}}
    assert texts == {"Inn": "Cold.", "Inn (South)": "Warm.", "Inn (East)": "Dry."}


def test_an_alias_never_takes_another_notes_text(desk):
    desk.take({"A.md": "---\naliases: [B, C]\n---\nOne.", "B.md": "Two."})
    desk.take({"C.md": "Three."})
    assert desk.take()["already_present"] == 3
    texts = {name: desk.page(name).description for name in desk.names()}
    assert texts == {"A": "One.", "B": "Two.", "C (2)": "Three."}


def test_a_note_named_like_a_character_joins_their_page_in_secret(desk):
    desk.play("pc Ysa hp=9 : A pilot.")
    desk.write({"Lieux/Ysa.md": "Born at sea. %%POISON%%"})
    assert "Players know this name already" in desk.run("import", desk.vault)
    assert desk.page("Ysa").description == "A pilot.\n\nBorn at sea."
    assert desk.page("Ysa", "players").description == "A pilot."
    desk.play("reveal Ysa")
    assert desk.page("Ysa", "players").description == "A pilot.\n\nBorn at sea."


def test_importing_again_adds_only_what_changed(desk):
    desk.take({"A.md": "One. %%old%% ![[a.png]]", "B.md": "[[A]]", "a.png": RED})
    desk.play("rename A Alpha")
    head = desk.table.view().head
    (desk.vault / "Moved").mkdir()
    (desk.vault / "B.md").rename(desk.vault / "Moved/B.md")
    assert "nothing new" in desk.run("import", desk.vault) and desk.table.view().head == head
    report = desk.take({"A.md": "Two. %%new%% ![[a.png]]", "C.md": ""})
    counts = [report[key] for key in ("added", "changed", "already_present", "pictures")]
    assert counts == [1, 1, 1, 0] and desk.names() == {"Alpha", "B", "C"}
    assert (desk.page("Alpha").description, desk.notes("Alpha")) == ("Two.", "new")


def test_a_change_to_a_revealed_page_waits_for_another_reveal(desk):
    desk.take({"Port.md": "Busy."})
    desk.play("reveal Port")
    desk.take({"Port.md": "Burnt. ![[a.png]]", "a.png": RED})
    assert (desk.page("Port", "players").description, desk.colours("Port", "players")) == (
        "Busy.",
        "",
    )
    desk.play("reveal Port")
    assert (desk.page("Port", "players").description, desk.colours("Port", "players")) == (
        "Burnt.",
        "r",
    )


def test_pictures_come_out_with_their_page_unless_they_lie_in_a_secret(desk):
    note = "![[a.png|100]] Busy. ![POISON](img/b%20b.jpg) ![[gone.png]]\n\n> [!gm]\n> ![[c.webp]]"
    pictures = {"img/a.png": RED, "img/b b.jpg": GREEN, "c.webp": BLUE, "unused.png": BLUE}
    report = desk.take({"Port.md": note, **pictures})
    assert codes(report) == {"unused.png": "unused-picture"}
    assert codes(report, "warnings") == {"Port.md": "missing-pictures"}
    desk.play("reveal Port")
    assert (desk.colours("Port"), desk.colours("Port", "players")) == ("rgb", "rg")
    assert desk.page("Port", "players").description == "Busy."


def test_a_picture_moved_into_a_comment_stays_behind(desk):
    desk.take({"Port.md": "---\nimage: '[[b.png]]'\n---\n![[a.png]]", "a.png": RED, "b.png": BLUE})
    closing = desk.take({"Port.md": "---\nimage: b.png\n---\n%% ![[a.png]] %%"})["void"]
    desk.play(f"void {closing}", "undo", "reveal Port")
    assert desk.colours("Port", "players") == "b"


def test_one_void_takes_it_all_back_and_it_can_come_again(desk):
    report = desk.take({"A.md": "![[a.png]]", "B.md": "Two.", "a.png": RED})
    desk.play(f"void {report['void']}")
    assert desk.names() == set() and desk.table.view().album.all == []
    assert desk.take()["added"] == 2 and desk.colours("A") == "r"
    desk.take({"B.md": "Three."})
    desk.play("undo")
    assert desk.page("B").description == "Two."
    assert json.loads(desk.run("verify", "--json"))["ok"]


def test_taking_a_vault_back_names_the_pages_that_players_keep(desk):
    report = desk.take({"Mill.md": "Old.", "Well.md": "Deep."})
    shown = desk.table.play("reveal Mill").entry
    (warning,) = desk.table.play(f"void {report['void']}").warnings
    assert "Mill" in warning["message"] and warning["message"].endswith(f"hide {shown}")
    desk.play(f"hide {shown}")
    assert "Old." not in str(list(desk.table.campaign.entries("players")))


def test_the_log_gives_a_page_one_line_and_search_reads_all_of_it(desk):
    desk.take({"Port.md": "## Look\nBusy, by [[Inn|the inn]].\n\nTarred. %%Old.\n\nPoisoned.%%"})
    desk.play("reveal Port")
    for word, audience in [("tarred", "players"), ("poisoned", "gm")]:
        [line] = desk.run("search", word, "--as", audience).splitlines()
        assert "· Busy, by the inn. …" in line
    assert desk.run("search", "poisoned", "--as", "players", "--json").strip() == ""


def test_a_dry_run_gives_the_same_report_and_writes_nothing(desk):
    tried = desk.take({"A.md": "![[a.png]]", "a.png": RED, "b.pdf": "x"}, "--dry-run")
    assert desk.table.view().head == 0 and tried["dry_run"]
    done = desk.take()
    assert [tried[key] == done[key] for key in ("added", "pictures", "skipped")] == [True] * 3


def test_the_report_accounts_for_every_file_and_no_bad_one_stops_it(desk):
    report = desk.take(
        {
            "Good.md": "![[fake.png]] %% unclosed",
            "Bad yaml.md": "---\na: [\n---\nText.",
            "Binary.md": bytes(range(256)) * 9,
            "Huge.md": "x" * 1_000_001,
            "Map.excalidraw.md": "---\nexcalidraw-plugin: parsed\n---\n",
            "fake.png": "not a picture",
            "song.mp3": "x",
            ".obsidian/templates.json": '{"folder": "Moules"}',
            ".trash/Old.md": "x",
            "Journal/.journal-vault.json": "{}",
            "Moules/NPC.md": "x",
            "z_Templates/NPC.md": "<% tp.file.title %>",
        }
    )
    assert [page["files"] for page in report["pages"]] == [["Bad yaml.md"], ["Good.md"]]
    assert codes(report) == {
        ".obsidian/": "hidden",
        ".trash/": "hidden",
        "Journal/": "published",
        "Moules/": "templates",
        "z_Templates/": "templates",
        "Binary.md": "not-text",
        "Huge.md": "too-long",
        "Map.excalidraw.md": "drawing",
        "fake.png": "not-a-picture",
        "song.mp3": "other-file",
    }
    assert codes(report, "warnings") == {"Bad yaml.md": "bad-properties", "Good.md": "open-comment"}


@pytest.mark.skipif(os.name != "posix", reason="links and pipes")
def test_nothing_outside_the_vault_is_read(desk, tmp_path):
    desk.write({"A.md": "![](../out/a.png) ![[b.png]]", "../out/a.png": RED, "../out/B.md": "x"})
    for name, target in {"B.md": "out/B.md", "b.png": "out/a.png", "out": "out"}.items():
        (desk.vault / name).symlink_to(tmp_path / target)
    os.mkfifo(desk.vault / "Pipe.md")
    report = desk.take()
    assert codes(report) == {
        "B.md": "link",
        "b.png": "link",
        "out/": "link",
        "Pipe.md": "other-file",
    }
    assert (report["added"], report["pictures"]) == (1, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_note_reads_the_same_however_it_was_saved(desk, encoding):
    text = "---\r\naliases: [Été]\r\n---\r\n> [!privé]\r\n> POISON\r\n\r\nÀ l'[[Église]]."
    name = unicodedata.normalize("NFD", "Église.MD")
    desk.take({name: text.encode(encoding)})
    page = desk.page("Été")
    assert (page.subject.name, page.description) == ("Église", "À l'[[Église]].")


def test_a_vault_with_nothing_to_read_is_refused(desk):
    desk.write({"Templates/A.md": "x"})
    error = json.loads(desk.run("import", desk.vault, "--json", code=1))["error"]
    assert error["code"] == "empty" and error["hint"]


def test_the_summary_in_french(new_desk):
    desk = new_desk("fr")
    desk.write({"Lieux/Le Port.md": "Animé. ![[a.png]]", "Orsk.md": "", "a.png": RED, "b.pdf": ""})
    assert desk.run("import", desk.vault).splitlines()[:5] == [
        "Coffre Obsidian : 2 pages préparées. Les joueurs n'en voient rien.",
        "1 autre page · 1 lieu · 1 image",
        "1 élément ignoré :",
        "  b.pdf : ni une note, ni une image PNG, JPEG ou WebP",
        'Pour lire une page, puis la montrer : fiche "Le Port", revele "Le Port"',
    ]


def test_a_note_may_be_named_after_a_picture(desk):
    note = "![[a.png]] [[a.png.md|note]] ![[b.png]] [[c.jpg.md]]"
    report = desk.take(
        {"A.md": note, "a.png.md": "", "b.png.md": "", "img/a.png": RED, "c.jpg": RED}
    )
    assert desk.colours("A") == "r" and codes(report, "warnings") == {"A.md": "missing-pictures"}
    assert desk.page("A").description == "[[a.png|note]] [[c.jpg]]"


def test_properties_say_where_a_page_is_in_whatever_order_the_notes_come(desk):
    def within(name, audience="gm"):
        return [one.name for one in desk.page(name, audience).parents]

    desk.play("faction Guard", "npc Orsk")
    desk.take(
        {
            "Orsk.md": "---\nlieu: [[Inn]]\nregion: Port\n"
            "faction:\n- '[[Ashes|them]]'\n- Guard\n---\nOld.",
            "Lieux/Inn.md": "---\nlocation: '[[Lieux/Port#Quays]]'\nfaction: Nobody\n---\n",
            "Lieux/Port.md": "",
            "Lieux/Egg.md": "---\nparent: Hen\n---\n",
            "Lieux/Hen.md": "---\nparent: Egg\n---\n",
            "Factions/Ashes.md": "",
        }
    )
    assert (within("Orsk"), within("Inn")) == (["Inn", "Ashes", "Guard"], ["Port"])
    assert [one.name for one in desk.page("Inn").members] == ["Orsk"]
    assert len(within("Egg") + within("Hen")) == 1
    assert desk.take()["changed"] == 0
    desk.take({"Factions/Nobody.md": ""})
    assert within("Inn") == ["Port", "Nobody"]
    desk.play("reveal Orsk", "reveal Inn")
    assert within("Orsk", "players") == []
    desk.play("set Orsk in=Port")
    assert within("Orsk") == ["Port", "Ashes", "Guard"]
