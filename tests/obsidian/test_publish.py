"""`journal publish DIR --format markdown`, and the way back."""

import json
import os
import posixpath
import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)
EVENING = [
    "pc Ysa hp=9 aka=Pilot : Knows [[Tungour]].",
    "place Tungour : A port, home of [[Les Cendres|a gang]] and of [[Nobody]].",
    'faction "Les Cendres" in=Tungour aka=Ashes : Smugglers.',
    "session start : Landfall",
    "note Ysa lands at Tungour and meets [[Les Cendres]].",
    'quest "Find Mila" : She left [[Tungour]].',
    "quest Mila done : Found.",
    "session end",
]


def links_of(path, text):
    tokens = (child for token in MarkdownIt().parse(text) for child in token.children or ())
    addresses = (token.attrs.get("href") or token.attrs.get("src") for token in tokens)
    folder = posixpath.dirname(path)
    return {posixpath.normpath(posixpath.join(folder, unquote(one))) for one in addresses if one}


def assert_all_linked(files):
    linked = {one for path in files if path.endswith(".md") for one in links_of(path, files[path])}
    assert linked == files.keys() - {"Home.md", ".journal-vault.json"}


def test_each_thing_has_a_file_and_every_link_leads_to_one(desk, tmp_path):
    desk.play(*EVENING)
    files = desk.publish(tmp_path / "out")
    assert sorted(files) == [
        ".journal-vault.json",
        "Characters/Ysa.md",
        "Factions/Les Cendres.md",
        "Home.md",
        "Places/Tungour.md",
        "Quests/Find Mila.md",
        "Sessions/Session 1.md",
    ]
    assert_all_linked(files)
    assert files["Characters/Ysa.md"].startswith("---\naliases:\n- Pilot\ntype: pc\n---\n\nKnows [")
    assert (
        "home of [a gang](../Factions/Les%20Cendres.md) and of Nobody."
        in files["Places/Tungour.md"]
    )
    assert "  - Ysa lands at Tungour and meets Les Cendres." in files["Places/Tungour.md"]
    assert "status: done" in files["Quests/Find Mila.md"]


def test_file_names_are_safe_on_windows_and_names_come_back(desk, new_desk):
    names = ["CON", "../Up", "a:b?", "a*b", "A b", ".hidden.", "Home", "#1 (old) 50%", "é" * 200]
    desk.play(*(f'place "{name}" : Text.' for name in names))
    other = new_desk()
    files = desk.publish(other.vault)
    assert_all_linked(files)
    stems = [path.removeprefix("Places/")[:-3] for path in files if path.startswith("Places/")]
    assert len({stem.lower() for stem in stems}) == len(names) and "CON" not in stems
    assert not [stem for stem in stems if re.search(r'[<>:"/\\|?*#%]|^\.|[. ]$|.{101}', stem)]
    other.take()
    assert other.names() >= set(names)


def test_users_text_stays_text(desk, tmp_path):
    text = "<script>x</script> %%a%% #tag ![](https://example.org/a.png) [b](javascript:x)"
    desk.play(
        f'place "<b>[[x" aka="a: [b" : {text}', "session start", f"note {text}", f"scene {text}"
    )
    files = desk.publish(tmp_path / "out")
    for path in (path for path in files if path.endswith(".md")):
        body = files[path].split("---\n", 2)[2]
        assert not re.search(r"<script|<b>|%%| #tag|(?<!\\)!\[|\[\[", body), path
        assert "javascript" not in str(links_of(path, body))


def test_what_is_hidden_later_disappears_and_the_users_files_stay(desk, tmp_path):
    out = tmp_path / "out"
    desk.write({"a.png": RED})
    entry = desk.play("faction Cabal : Plotters.").entry
    desk.table.campaign.play("picture Cabal file=a.png", files=desk.vault)
    assert (
        len([path for path in desk.publish(out) if re.fullmatch(r"pictures/\w{64}.webp", path)])
        == 1
    )
    (out / "Factions/Mine.md").write_text("mine")
    desk.play(f"hide {entry}")
    files = desk.publish(out)
    assert sorted(files) == [".journal-vault.json", "Factions/Mine.md", "Home.md"]
    assert "Cabal" not in str(files) and not (out / "pictures").exists()


@pytest.mark.parametrize(("path", "code"), [("Places/New.md", "not-ours"), ("Home.md", "edited")])
def test_a_file_that_is_not_as_we_left_it_stops_everything(desk, tmp_path, path, code):
    out = tmp_path / "out"
    desk.play("place Old")
    desk.publish(out)
    (out / path).write_text("mine")
    desk.play("place New", "place Newer")
    said = desk.run("publish", out, "--format", "markdown", "--json", code=1)
    assert json.loads(said)["error"]["code"] == code
    assert (out / path).read_text() == "mine" and not (out / "Places/Newer.md").exists()


@pytest.mark.skipif(os.name != "posix", reason="links")
def test_neither_a_link_nor_a_manifest_leads_out_of_the_folder(desk, tmp_path):
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    desk.play("place Port")
    digests = json.loads(desk.publish(elsewhere)[".journal-vault.json"])["files"]
    out.mkdir()
    forged = {f"../elsewhere/{name}": digest for name, digest in digests.items()}
    (out / ".journal-vault.json").write_text(json.dumps({"files": forged}))
    (out / "Places").symlink_to(elsewhere)
    assert "in the way" in desk.run("publish", out, "--format", "markdown", code=1)
    (out / "Places").unlink()
    desk.publish(out)
    assert (elsewhere / "Home.md").exists() and not (elsewhere / "Port.md").exists()


def test_a_round_trip_keeps_pages_aliases_links_and_secrets(desk, new_desk):
    desk.play(*EVENING)
    note = "![[a.png]]\n\n## Look\nNear [[Tungour]].\n\n> [!secret]\n> POISON ![[b.png]]"
    desk.take({"Places/Cove.md": note, "a.png": RED, "b.png": BLUE})
    other = new_desk()
    assert_all_linked(desk.publish(other.vault, "--as", "gm"))
    other.take()
    for name in ("Tungour", "Les Cendres", "Find Mila", "Cove"):
        assert other.page(name).subject[1:5] == desk.page(name).subject[1:5]
    assert other.page("Pilot").description == "Knows [[Tungour]]."
    assert "[[Les Cendres|a gang]]" in other.page("Tungour").description
    other.play("reveal Cove")
    assert other.page("Cove", "players").description == "## Look\n\nNear [[Tungour]]."
    assert "POISON" in other.notes("Cove")
    assert (other.colours("Cove"), other.colours("Cove", "players")) == ("rb", "r")


def test_vaults_that_differ_only_in_secrets_give_players_the_same(new_desk, tmp_path, monkeypatch):
    monkeypatch.setattr("journal.campaign.local_time", lambda: "2026-03-14T21:00:00+01:00")
    outputs = []
    # Both sort after Port: entries are numbered in one series, so a number shows how many precede.
    for secret, colour in [("Venom", GREEN), ("Treason", BLUE)]:
        desk = new_desk()
        desk.table.campaign.entropy = bytes  # the same seeds
        port = f"""---\naliases: [{secret} Bay]\nruler: "[[{secret}]]"\n---\n![[a.png]]
Busy. %%{secret}%% <!-- {secret} --> Ask [[Inn#Secret {secret}|around]], or [[{secret}|not]].

![[{secret}]]

> [!tip] Rumour
> > [!gm] {secret}
> > ![{secret}](s.png)

## {secret}
%% {secret} %%"""
        desk.take(
            {
                "Public/Port.md": port,
                "Privé/Port.md": secret,
                f"Privé/{secret}.md": f"Under the [[Port]] lies {secret}.",
                "Inn.md": f"Warm.\n## Secret {secret}\nx",
                "Unrevealed.md": f"[[Port]] {secret}",
                "a.png": RED,
                "s.png": colour,
            }
        )
        desk.play("pc Ysa", "session start", "reveal Port", "reveal Inn", "note We reach the Port.")
        commands = [["about", "Port"], ["log"], ["recap"], ["search", "venom"], ["quests"]]
        said = [
            desk.run("--as", "players", *one, *flag)
            for one in commands
            for flag in ([], ["--json"])
        ]
        files = desk.publish(tmp_path / secret)
        assert "Busy." in files["Pages/Port.md"] and secret in desk.notes("Port")
        outputs.append([*said, files])
    for first, second in zip(*outputs, strict=True):
        assert first == second
