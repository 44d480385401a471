"""Places, factions, quests and pictures on the site."""

import re
from contextlib import closing
from functools import partial

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from journal.web.app import live_app
from projections.site.world import in_short
from tests.pictures.files import draw
from tests.site.test_pages import broken_links, everything, read, texts
from tests.web.servers import InProcess

WORLD = """
pc Ysa hp=9
place Tungour aka=Port : A **mining** town, held by [[the Ashes]].
faction "The Ashes" : Smugglers.
npc Orsk in=Tungour : The innkeeper.
session start date=2026-03-14 : The bell
place Tungour
scene At the inn
quote Orsk : Ask [[the Ashes|them]] about Tungour.
quest "Find Mila" : She went down the mine.
promise "Repay the smith" : Ten credits.
roll Ysa 1d6 : haggling with [[Orsk]]
note Ysa dislikes the Port.
session end
prep note [[Tungour]] is CANARY.
prep place "CANARY Cove" : Under [[Tungour]].
session start date=2026-03-28
quest Mila : Her scarf, by the well.
promise smith done
"""


@pytest.fixture
def world(table, tmp_path):
    table.campaign.play = partial(table.campaign.play, files=tmp_path)
    draw(tmp_path, "red", "blue", "green", "grey")
    table.play(*WORLD.strip().split("\n"))
    return table


def addresses(page, selector):
    return [one.attributes["href"] for one in page.css(selector)]


def test_a_place_has_its_text_names_members_and_every_mention(world, published):
    site = published(world)
    page = read(site / "page-p2.html")
    assert texts(page, "h1, .title .meta") == ["Tungour", "Other name: Port"]
    assert texts(page, ".lead strong") == ["mining"]
    assert addresses(page, ".lead a, .roster a") == ["page-p3.html", "character-c4.html"]
    assert texts(page, ".mentions a") == ["#6", "#8", "#12", "#2", "#4"]
    assert "Ask them about Tungour." in texts(page, ".mentions span")[1]
    assert addresses(read(site / "page-p3.html"), "main > p a") == ["page-p2.html"]
    assert list(broken_links(site)) == []


def test_a_list_gives_only_the_opening_of_a_long_text(world):
    view = world.view()
    assert in_short(view, "# Inn\n- run by [[orsk]]\n- *cheap*\n\nMore.") == "run by Orsk · cheap"
    assert in_short(view, "word " * 99) == "word " * 31 + "…"


def test_a_long_entry_is_cut_down_to_the_words_around_the_name(world, published):
    world.play(f"note {'before ' * 99}Orsk left {'after ' * 99}")
    excerpt = texts(read(published(world) / "character-c4.html"), ".mentions span")[0]
    assert re.fullmatch("… (before ){9,14}Orsk left (after ){25,35}…", excerpt)


def test_a_characters_page_has_their_place_and_what_is_said_of_them(world, published):
    site = published(world)
    orsk, ysa = read(site / "character-c4.html"), read(site / "character-c1.html")
    assert addresses(orsk, ".title a, blockquote a") == ["page-p2.html", "page-p3.html"]
    assert texts(orsk, ".mentions a") == ["#8", "#11", "#4"]
    assert texts(ysa, ".mentions a") == ["#12"]


def test_links_lead_to_pages_wherever_they_are_written(world, published):
    site = published(world)
    assert addresses(read(site / "replay-1.html"), "#e8 .quote a") == ["page-p3.html"]
    assert addresses(read(site / "replay-0.html"), "#e2 .told a") == [
        "page-p3.html",
        "page-p2.html",
    ]
    pages = ("replay-0.html", "replay-1.html", "page-p2.html", "world.html", "timeline.html")
    assert [name for name in pages if "[[" in (site / name).read_text("utf-8")] == []


def test_the_home_page_has_the_open_quests_with_their_latest_step(world, published):
    world.play('prep quest "Later" : Not yet.')
    site = published(world, "gm")
    assert texts(read(site / "index.html"), "#quests li > *") == [
        *("Find Mila", "Her scarf, by the well.")
    ]
    assert texts(read(site / "page-p9.html"), ".moments li") == [
        "Session 2 · #17Her scarf, by the well."
    ]
    assert texts(read(site / "world.html"), "#closed + ul h3") == ["Repay the smith kept"]


def test_the_timeline_tells_where_they_went_whom_they_met_and_what_they_undertook(world, published):
    world.play("session end", "quest Mila failed : Too late.", "scene Mistake", "undo")
    page = read(published(world, "gm") / "timeline.html")
    assert texts(page, "main :is(h2, li)") == [
        *("The bell", "Place Tungour", "Scene At the inn", "Enter Orsk"),
        *("New quest Find Mila", "Promise Repay the smith"),
        *("Session 2", "Progress Find Mila · Her scarf, by the well."),
        "Promise kept Repay the smith",
        *("Between sessions", "Failed Find Mila · Too late."),
    ]
    assert "Mistake" not in page.text() and "CANARY" not in page.text()


def test_the_timeline_names_a_place_once_when_it_is_found_and_then_entered(world, published):
    world.play('reveal "CANARY Cove"', 'place "CANARY Cove"', "place Mine", "place Mine")
    world.play("place Tungour", "place Mine")
    assert texts(read(published(world) / "timeline.html"), "main li")[-5:] == [
        "Promise kept Repay the smith",
        *("Place CANARY Cove", "Place Mine", "Place Tungour", "Place Mine"),
    ]


def test_the_table_serves_the_worlds_pages_as_they_are_published(world, published):
    world.play("picture Tungour file=blue.png")
    site, (town,) = published(world), world.view().album.all
    with closing(InProcess(world.folder)) as server:
        get = server.seat("Ysa").get
        for name in ("world.html", "timeline.html", "page-p2.html", "page-p9.html"):
            served = LexborHTMLParser(get(f"/{name}").text)
            assert served.css_first("main").html == read(site / name).css_first("main").html
        assert get(f"/{town.file_name}").data == (site / town.file_name).read_bytes()
        assert get("/page-p15.html").status_code == 404


def test_the_gms_notes_and_preparation_are_in_the_gms_edition_alone(world, published):
    site = published(world, "gm")
    assert texts(read(site / "page-p2.html"), ".backstage .prose") == ["Tungour is CANARY."]
    assert texts(read(site / "page-p15.html"), ".title .tag") == ["in preparation"]
    for audience in ("Ysa", "players"):
        assert "CANARY" not in everything(published(world, audience))
        assert not (site / "page-p15.html").exists()


def test_a_picture_is_a_file_for_as_long_as_its_audience_sees_it(world, published):
    world.play("picture Orsk file=red.png : At the bar", "picture Tungour file=blue.png")
    world.play("picture file=green.png : The letter", "secret picture Orsk file=grey.png")
    portrait, town, letter, secret = (one.file_name for one in world.view().album.all)
    site = published(world, "gm")
    assert (site / secret).is_file()
    published(world)
    assert {path.name for path in site.glob("*.webp")} == {portrait, town, letter}
    for name, shown in {
        "character-c4.html": [portrait],
        "characters.html": [portrait],
        "page-p2.html": [town, portrait],
        "world.html": [town, letter],
        "replay-2.html": [portrait, town, letter],
    }.items():
        assert [one.attributes["src"] for one in read(site / name).css("main img")] == shown
    with live_app(world.folder, "en", "players", "127.0.0.1", print) as app:
        get = app.test_client().get
        assert get(f"/{portrait}").data == (site / portrait).read_bytes()
        assert get("/page-p2.html").text.count(town) == 2
        world.play("hide 19")
        refused = (portrait, secret, "page-p15.html")
        assert [get(f"/{name}").status_code for name in refused] == [404] * 3
    published(world)
    assert not (site / portrait).exists() and portrait[:-5] not in everything(site)


def test_search_puts_a_page_first_and_its_picture_loads(world, published, visit):
    world.play("picture Tungour file=blue.png : The map")
    page = visit(published(world) / "search.html")
    page.get_by_role("searchbox").fill("ashes")
    expect(page.locator("#results a").first).to_have_text("The Ashes · faction")
    page.get_by_role("searchbox").fill("promise")
    expect(page.locator("#results li > *").nth(0)).to_have_text("Repay the smith · promise")
    expect(page.locator("#results li > *").nth(1)).to_have_text("Ten credits.")
    page.get_by_role("searchbox").fill("port")
    page.locator("#results a").first.click()
    expect(page.locator("h1")).to_have_text("Tungour")
    expect(page.get_by_alt_text("The map")).to_have_js_property("naturalWidth", 60)


@pytest.mark.long
def test_axe_finds_nothing_on_the_worlds_pages(world, published, visit):
    world.play("picture Tungour file=blue.png", "picture Ysa file=red.png", "wound Ysa 2")
    site = published(world, "gm")
    page = visit(site / "index.html", viewport={"width": 360, "height": 740})
    for name in ("index", "world", "timeline", "page-p2", "page-p9", "character-c1", "dice"):
        page.goto((site / f"{name}.html").as_uri())
        page.evaluate(Axe().axe_script)
        run = "axe.run({resultTypes: ['violations'], preload: false}).then(it => it.violations)"
        assert [(one["id"], one["nodes"][0]["html"]) for one in page.evaluate(run)] == [], name
