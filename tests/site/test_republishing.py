"""Publishing again gives the bytes that publishing afresh would, and does less."""

import pickle
import re
import shutil
import sqlite3
import tempfile
import zlib
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from journal import Campaign, Refusal
from journal.rules import SYSTEMS
from projections import bookmarks
from projections.parts import shelf
from projections.site import pages, publish
from tests.hunt.evening import evening
from tests.hunt.lines import WATCHER, Step, Writer

EVENINGS = """
pc Ysa hp=11
pc Kor hp=13
npc "Sarn Voss" hp=9
secret npc Assassin hp=5
session start date=2026-03-01
note [[Sarn]] fears [[Brume]] and [[la Veuve]].
roll Kor 2d6 dice=3,4 : climbing
secret note The bell is cracked.
wound Ysa 2
session end
note Between two evenings.
session start date=2026-03-08
quote Sarn : That costs extra.
roll Ysa 1d20
session end
session start date=2026-03-15
roll Ysa 1d20
session end
session start date=2026-03-22
wound Kor 1
session end
"""
ANOTHER = "session start date=2026-04-01|npc Garde hp=3|roll Ysa 1d6|wound Kor 2|session end"
LATER = [
    *(ANOTHER, "rename Sarn Orla", "merge Sarn Kor", "fix 7 dice=6,6", "fix 9 5", "void 6"),
    *("void 9|undo", "void 20|void 21|void 19", "hide 6", "hide 13|reveal 13"),
    *("reveal 8", "reveal 8 to=Kor"),
    *("reveal Assassin as=Brume", "npc Brume", 'set Sarn aka="la Veuve"', 'npc "Sarn Tal"'),
    *("dispute 7 : cocked|ruling 7 : it stands|undo", "note session=1 Forgotten.|undo"),
    *("place Brume|rename Brume Tungour|undo", "secret place Brume|reveal Brume"),
    "quest Bell|quest Bell : Ask [[Sarn]].|rename Bell Brume|quest Brume done|hide 22",
    *("note Later still.", "retire Sarn", "rule game=d20", "fix 5 date=2026-03-20 : Moved"),
]
EACH_TIME = (
    *(ANOTHER, "rename Sarn Orla", "merge Sarn Kor", "fix 9 5", "void 9|undo", "hide 6"),
    *("reveal 8", "npc Brume", 'set Sarn aka="la Veuve"', "note session=1 Forgotten.|undo"),
    "rule game=d20",
)


@pytest.fixture
def evenings(table, monkeypatch):
    monkeypatch.setattr(bookmarks, "_LEAF", 4)
    table.play(*EVENINGS.strip().split("\n"))
    return table


@pytest.fixture
def made(monkeypatch):
    """The names of the pages that were set."""
    names, watched = [], pages.Site._make
    monkeypatch.setattr(
        pages.Site, "_make", lambda *given: names.append(given[1]) or watched(*given)
    )
    return names


def sessions_in(names):
    return {int(found[1]) for name in names if (found := re.search(r"-(\d+)\.html", name))}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def check_republishing(campaign, site, audience="players"):
    """Against a copy of the campaign that has no cache, published in an empty folder."""
    publish(campaign, audience, site)
    with tempfile.TemporaryDirectory() as scratch:
        copy, fresh = Path(scratch, "campaign"), Path(scratch, "site")
        shutil.copytree(campaign.folder, copy, ignore=shutil.ignore_patterns("views.db*"))
        with Campaign.open(copy, campaign.lang) as twin:
            publish(twin, audience, fresh)
        again, afresh = contents(site), contents(fresh)
    assert again.keys() == afresh.keys()
    assert [name for name in afresh if again[name] != afresh[name]] == []


@pytest.mark.parametrize(
    "lines",
    [pytest.param(one, marks=[] if one in EACH_TIME else pytest.mark.long) for one in LATER],
)
def test_after_any_kind_of_entry(evenings, published, lines):
    site = published(evenings)
    for line in lines.split("|"):
        evenings.play(line)
        if lines != ANOTHER or line == "session end":
            check_republishing(evenings.campaign, site)


def test_another_evening_works_out_only_its_own_pages_and_the_last_ones(evenings, published, made):
    published(evenings)
    evenings.play(*ANOTHER.split("|"))
    made.clear()
    published(evenings)
    assert sessions_in(made) == {4, 5}
    assert "character-c2.html" in made and "character-c3.html" not in made
    made.clear()
    published(evenings)
    assert made == []


def test_a_dispute_works_out_again_only_the_evening_that_it_is_about(evenings, published, made):
    published(evenings)
    evenings.play("session start", "dispute 7 : cocked")
    made.clear()
    published(evenings)
    assert sessions_in(made) == {1, 4, 5}


def test_after_a_change_of_audience_language_or_template(evenings, published):
    site = published(evenings, "gm")
    check_republishing(evenings.campaign, site)
    assert b"cracked" not in b"".join(contents(site).values())
    with Campaign.open(evenings.folder, "fr") as in_french:
        check_republishing(in_french, site)
    own = evenings.folder / "templates/site"
    own.mkdir(parents=True)
    (own / "mine.html").write_text("{% set last = site.entry %}")
    for heading in ("Up to", "As far as"):
        page = "{% from 'site/mine.html' import last %}" + heading + " {{ last }}"
        (own / "rolls.html").write_text(page)
        publish(evenings.campaign, "players", site)
        assert (site / "rolls-1.html").read_text() == f"{heading} 21"
    evenings.play("note One more.")
    publish(evenings.campaign, "players", site)
    assert (site / "rolls-2.html").read_text() == "As far as 22"


def test_a_characters_edition_takes_their_new_name_on_every_page(evenings, published):
    site = published(evenings, "Kor")
    evenings.play("rename Kor Korin")
    check_republishing(evenings.campaign, site, "Korin")


def test_another_version_takes_nothing_from_this_one(evenings, published, made, monkeypatch):
    published(evenings)
    everything = made[:]
    monkeypatch.setattr(shelf, "PRODUCT", "another")
    published(evenings)
    assert made == 2 * everything


def test_a_page_that_was_deleted_or_is_an_older_one_is_made_again(evenings, published, tmp_path):
    site = published(evenings)
    evenings.play("hide 6")
    published(evenings, name="elsewhere")
    (site / "replay-3.html").unlink()
    check_republishing(evenings.campaign, site)


def test_the_export_grows_only_from_the_one_that_was_written(evenings, published):
    site = published(evenings)
    script, export = site / "export.js", site / "export.jsonl"
    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))  # as git may check it out
    export.unlink()
    evenings.play("note One more.")
    check_republishing(evenings.campaign, site)
    export.write_bytes(export.read_bytes().replace(b"One more", b"One less"))
    with pytest.raises(Refusal) as refused:
        published(evenings)
    assert refused.value.code == "edited"
    export.unlink()
    evenings.play("hide 22")
    check_republishing(evenings.campaign, site)


def test_a_backup_that_went_another_way_takes_nothing_from_the_cache(evenings, tmp_path):
    shutil.copytree(evenings.folder, tmp_path / "other")
    evenings.play("fix 6 : One way.", "note On.")
    publish(evenings.campaign, "players", tmp_path / "site")
    shutil.copy(evenings.folder / "views.db", tmp_path / "other")
    with Campaign.open(tmp_path / "other") as other:
        for line in ("note Another way.", "note On.", "note And on."):
            other.play(line)
        check_republishing(other, tmp_path / "site")


def test_after_an_interruption(evenings, published, monkeypatch):
    site, replace, moved = published(evenings), Path.replace, []
    evenings.play("hide 6", "rename Ysa Ysoline")

    def fail_midway(path, target):
        moved.append(target)
        if len(moved) == 4:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", fail_midway)
        published(evenings)
    evenings.play("undo")
    check_republishing(evenings.campaign, site)


class _Call:
    def __init__(self, path):
        self._path = path

    def __reduce__(self):
        return Path.touch, (self._path,)


def test_the_cache_can_hold_only_data(evenings, published, tmp_path):
    site, packed = published(evenings), zlib.compress(pickle.dumps(_Call(tmp_path / "touched")))
    with closing(sqlite3.connect(evenings.folder / "views.db")) as views, views:
        sql = "UPDATE kept SET checksum = ?, contents = ?"
        assert views.execute(sql, [zlib.crc32(packed), packed]).rowcount == 1
    check_republishing(evenings.campaign, site)
    assert not (tmp_path / "touched").exists()


def play_and_republish(system, seed, rounds):
    random = Random(seed)
    audience = ("players", "gm", WATCHER)[seed % 3]
    with evening(system, seed) as played:
        writer = Writer(random, played)
        for step in writer.opening():
            played.play(step)
        for turn in range(-4, rounds):
            for _ in range(random.randint(1, 3) if turn >= 0 else 7):
                played.play(writer.next())
            if turn < 0 or random.random() < 0.3:
                played.play(Step(1000 + turn, random.choice(("session start", "session end"))))
                played.play(Step(2000 + turn, "session start"))
            known = played.campaign.view().now.named(WATCHER)
            if turn >= 0 and (known or audience != WATCHER):
                check_republishing(played.campaign, played.folder / "site", audience)


@pytest.mark.parametrize(("seed", "system"), list(enumerate(SYSTEMS)))
def test_through_random_evenings(system, seed, monkeypatch):
    monkeypatch.setattr(bookmarks, "_LEAF", 8)
    play_and_republish(system, seed, rounds=3)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3, 33))
@pytest.mark.parametrize("system", SYSTEMS)
def test_through_many_random_evenings(system, seed, monkeypatch):
    monkeypatch.setattr(bookmarks, "_LEAF", 8)
    play_and_republish(system, seed, rounds=20)
