"""Links, Back and the keys in the replay, and what a step shows."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.test_pages import read, texts

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}


@pytest.mark.long
def test_links_and_back_keep_to_the_viewer_and_the_step(story, published, visit):
    story.play("dispute 12 : the armour")
    site = published(story)
    page = visit(site / "replay-1.html", viewport=LAPTOP)
    step = page.locator("#permalink")
    page.locator("#e12 > a").click()
    step.click()
    expect(page.locator("#stage")).to_be_in_viewport(ratio=1)
    page.go_back()
    expect(step).to_have_text("#4")
    page.get_by_role("slider").fill("3")
    # Both at once, before the address has had time to follow.
    page.evaluate("next.click(), document.querySelector('#stage .meta a').click()")
    expect(page).to_have_url(re.compile("rolls-1.html#e7$"))
    page.go_back()
    expect(step).to_have_text("#7")
    page.goto((site / "replay-2.html").as_uri() + "#e21")
    page.locator("#stage").get_by_role("link", name="#12").click()
    expect(page).to_have_url(re.compile("replay-1.html#e12$"))


def test_a_link_to_an_entry_without_a_step_says_so(story, published, visit):
    page = visit((published(story) / "replay-1.html").as_uri() + "#e900")
    expect(page.get_by_role("alert")).to_have_text(re.compile("#900 has no step.*This is #17"))
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_space_plays_after_a_click_and_presses_a_button_reached_by_tab(story, published, visit):
    page = visit(published(story) / "replay-1.html")
    page.clock.install()
    for control in ("#next", "#slider"):
        page.locator(control).click()
        position = page.locator("#position").inner_text()
        for label in ("Pause", "Play"):
            page.keyboard.press("Space")
            expect(page.locator("#play")).to_have_text(label)
        expect(page.locator("#position")).to_have_text(position)
    page.get_by_role("slider").fill("1")
    page.locator("#play").press("Tab")
    page.keyboard.press("Space")
    expect(page.locator("#position")).to_have_text("2 / 14")


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.long
def test_a_long_step_is_whole_and_the_card_that_changes_is_in_view(
    new_table, published, visit, viewport
):
    table = new_table("wod")
    party = [f"pc {name} strength=3 dexterity=4 brawl=4 stamina=2" for name in "ABCDE"]
    table.play(*party, "pc Zoé stamina=3", "session start", "rule lead=no", "initiative A 9 Zoé 1")
    table.play("attack A Zoé dice=7,8,9,7,8,9,7,8")
    table.play("damage Zoé dice=6,7,8,2,2,2,2,2,2 soak=2,3,2")
    page = visit(published(table) / "replay-1.html", viewport=viewport)
    for _ in range(4):
        page.locator("#next").click()
    expect(page.locator(".card.changed h3")).to_contain_text("Zoé")
    for part in (".card.changed", "#next", "#stage .moved"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
    assert page.locator(".stage").evaluate("it => it.scrollHeight <= it.clientHeight")


def test_a_correction_shows_before_and_after_and_leads_to_its_entry(story, published):
    story.play("fix 12 wound Kor 1", "fix 12 wound Kor 2", "void 7")
    site = published(story)
    first, second = read(site / "replay-1.html"), read(site / "replay-2.html")
    assert texts(first, "#e12 .was") == ["was: Kor −4 hit points (wound)"]
    assert first.css_first("#e12 a.entry").attributes["href"] == "replay-2.html#e22"
    assert texts(second, "#e22 :is(.was, .now)") == [
        "was: Kor −1 hit points (wound)",
        "now: Kor −2 hit points (wound)",
    ]
    assert second.css_first("#e22 a.entry").attributes["href"] == "replay-1.html#e12"
    assert texts(second, "#e23 .was")[0].startswith("struck: Ysa · haggling")


def test_the_loser_of_a_contest_gets_no_success(new_table, published):
    table = new_table("wod")
    table.play("pc Léa", "pc Max", "roll Léa pool=3 dice=7,8,9")
    table.play("roll Max pool=3 against=Léa dice=7,2,2")
    assert texts(read(published(table) / "replay-1.html"), "#e4 .bad .outcome") == ["loses"]


def test_the_scenes_and_fights_are_listed_and_lead_to_their_steps(story, published, visit):
    site = published(story)
    page = visit(site / "replay-1.html", viewport=PHONE)
    page.get_by_text("Go to a scene or a fight").click()
    expect(page.locator("#landmarks a")).to_have_text(["Chez Gaïa", "A fight begins"])
    page.locator("#landmarks a").last.click()
    expect(page.locator("#permalink")).to_have_text("#10")
    expect(page.locator("#stage")).to_be_in_viewport(ratio=1)
    page.goto((site / "replay-2.html").as_uri())
    expect(page.locator("#landmarks")).to_be_hidden()


def test_the_rolls_open_on_those_that_were_disputed_or_fixed(story, published):
    story.play("dispute 8 : cocked", "fix 12 wound Kor 1")
    site = published(story)
    assert texts(read(site / "rolls-1.html"), "#contested") == ["Disputed or fixed: #8 #12"]
    assert texts(read(site / "rolls-2.html"), "#contested") == []


def test_a_phones_board_keeps_to_its_column_when_a_fighter_is_down(new_table, published, visit):
    table = new_table("mahamoth", lang="fr")
    table.play("pj Ysa pv=4", "pj Kor", "seance debut", "initiative Ysa 9 Kor 3", "blessure Ysa 4")
    page = visit((published(table) / "replay-1.html").as_uri() + "#e5", viewport=PHONE)
    expect(page.locator("#fight .tag")).to_have_text("hors de combat")
    assert page.locator("#viewer").evaluate("it => it.scrollWidth <= it.clientWidth")
