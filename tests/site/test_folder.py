"""Publishing again, and the files that are not the site's."""

import json
import os
import subprocess
import sys
from hashlib import sha256

import pytest

from journal import Refusal
from projections.site.folder import MANIFEST

needs_symlinks = pytest.mark.skipif(os.name != "posix", reason="Windows restricts symbolic links")


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def refusal(published, table, folder):
    before = contents(folder)
    with pytest.raises(Refusal) as caught:
        published(table)
    assert contents(folder) == before
    return caught.value.code


def test_the_same_campaign_gives_the_same_bytes(story, tmp_path):
    for seed, zone in (("1", "Asia/Tokyo"), ("2", "America/Lima")):
        story.run("publish", tmp_path / seed, env={"PYTHONHASHSEED": seed, "TZ": zone})
        story.campaign.keep_snapshots(12)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_publishing_again_removes_its_own_old_pages_and_nothing_else(story, published):
    orsk = story.play("npc Orsk hp=3").entry
    site = published(story)
    (site / "CNAME").write_text("mine")
    (site / "session-9.html").write_text("mine too")
    story.play("undo")
    assert story.run("publish", site, "--json").json["removed"] == [f"character-c{orsk}.html"]
    mine = {"CNAME": b"mine", "session-9.html": b"mine too"}
    assert contents(site) == contents(published(story, name="fresh")) | mine


def test_an_unchanged_page_is_not_written_again(story, published):
    page = published(story) / "index.html"
    os.utime(page, (1, 1))
    published(story)
    assert page.stat().st_mtime == 1


def test_a_clash_is_refused_before_anything_is_written(story, published, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/verify.html").write_text("mine")
    assert refusal(published, story, tmp_path / "site") == "not-ours"


def test_an_edited_page_is_neither_replaced_nor_removed(story, published):
    orsk = story.play("npc Orsk hp=3").entry
    site = published(story)
    (site / f"character-c{orsk}.html").write_text("my own words")
    assert refusal(published, story, site) == "edited"
    story.play("undo")
    assert refusal(published, story, site) == "edited"


def test_a_checkout_with_windows_line_ends_is_still_ours(story, published):
    page = published(story) / "index.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    story.play("session start : A third evening")
    assert "A third evening" in (published(story) / "index.html").read_text("utf-8")


def test_a_manifest_cannot_lead_out_of_the_folder(story, published, tmp_path):
    site, outside = published(story), tmp_path / "outside.html"
    outside.write_bytes(b"mine")
    manifest = json.loads((site / MANIFEST).read_bytes())
    for name in ("../outside.html", str(outside)):
        manifest["files"][name] = [sha256(b"mine").hexdigest()]
    (site / MANIFEST).write_text(json.dumps(manifest))
    published(story)
    assert outside.read_bytes() == b"mine"


@pytest.mark.parametrize("damage", ["", "[]", '{"files": {"index.html": 3}}'])
def test_a_damaged_manifest_is_named(story, published, damage):
    site = published(story)
    (site / MANIFEST).write_text(damage)
    assert refusal(published, story, site) == "damaged-manifest"


@needs_symlinks
@pytest.mark.parametrize("name", ["index.html", MANIFEST])
def test_a_symbolic_link_is_not_followed(story, published, tmp_path, name):
    site = published(story)
    (site / name).rename(tmp_path / "elsewhere")
    (site / name).symlink_to(tmp_path / "elsewhere")
    story.play("note Something new.")
    assert refusal(published, story, site) == "not-ours"


def test_a_broken_template_leaves_the_old_site_whole(story, published):
    site = published(story)
    story.play("note Something new.")
    (story.folder / "templates/site").mkdir(parents=True)
    (story.folder / "templates/site/character.html").write_text("{{ no_such_thing }}")
    assert refusal(published, story, site) == "broken-template"


def test_an_interrupted_publication_is_mended_by_the_next(story, published, monkeypatch):
    site = published(story)
    story.play("session start : A third evening")
    replace = type(site).replace

    def fail_midway(path, target):
        if target.name == "session-3.html":
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(type(site), "replace", fail_midway)
        published(story)
    assert contents(published(story)) == contents(published(story, name="fresh"))


_KILLED = """
import os, sys
from journal.cli import main
from projections.site import pages
pages.Site._person = lambda *arguments: os._exit(9)
main(sys.argv[1:])
"""


def test_a_killed_publication_leaves_no_word_behind(story, tmp_path):
    story.play("note CANARY")
    command = [sys.executable, "-c", _KILLED, "-c", story.folder, "publish", tmp_path / "site"]
    assert subprocess.run(command, check=False).returncode == 9
    assert list((tmp_path / "site").iterdir()) == []


def test_drafts_left_by_an_earlier_publication_are_swept(story, published):
    site = published(story)
    before = contents(site)
    (site / ".journal-draft-x1").mkdir()
    for name in (".journal-draft-x1/index.html", ".journal-draft-42"):
        (site / name).write_text("CANARY")
    assert contents(published(story)) == before


def test_the_site_needs_a_folder_of_its_own(story, tmp_path):
    (tmp_path / "file").write_text("")
    for place, code in ((story.folder, "holds-campaign"), (tmp_path / "file", "cannot-write")):
        assert story.run("publish", place, "--json", code=1).json["error"]["code"] == code


@pytest.mark.parametrize("formats", [("html", "markdown"), ("markdown", "html")])
def test_a_folder_holds_one_format(table, tmp_path, formats):
    """Or the GM's edition would lie beside the players'."""
    table.play("pc Ysa", "secret note A trap.")
    table.run("publish", tmp_path / "out", "--as", "gm", "--format", formats[0])
    before = contents(tmp_path / "out")
    refused = table.run("publish", tmp_path / "out", "--format", formats[1], code=None)
    assert refused.code and "other format" in refused.err
    assert contents(tmp_path / "out") == before
