"""The replay, search and the table screen, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=20_000)  # a busy machine is no failure


def hit_points(page):
    return page.locator("#cards .meter b")


def test_scrubbing_the_replay_moves_dice_wounds_and_initiative(story, published, visit):
    page = visit(published(story) / "replay-1.html")
    slider, order = page.get_by_role("slider"), page.locator("#fight li")
    slider.fill("4")
    expect(page.locator("#stage span.die")).to_have_text(["5", "6"])
    expect(page.locator("#scene")).to_have_text("Chez Gaïa")
    slider.fill("9")
    expect(hit_points(page)).to_have_text(["11", "9"])
    expect(order).to_have_text(["10 Ysa", "8 Kor", "7 Sarn"])
    slider.fill("12")
    expect(order).to_have_text(["12 Sarn out", "10 Ysa", "8 Kor"])
    expect(page.locator("#fight [aria-current]")).to_have_text("8 Kor")
    slider.fill("2")
    expect(hit_points(page)).to_have_text(["11", "13"])
    expect(order).to_have_count(0)


def test_a_link_opens_any_step_and_the_keys_move_from_it(story, published, visit):
    page = visit((published(story) / "replay-1.html").as_uri() + "#e12")
    expect(hit_points(page)).to_have_text(["11", "9"])
    expect(page.locator("#player")).to_be_in_viewport()
    page.keyboard.press("ArrowLeft")
    expect(hit_points(page)).to_have_text(["11", "13"])
    expect(page).to_have_url(re.compile("#e11$"))
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator("#permalink")).to_have_text("#12")
    page.locator("#e7 > a").click()
    expect(page.locator("#stage")).to_contain_text("haggling")


def test_a_link_wins_over_an_address_change_that_was_pending(story, published, visit):
    page = visit(published(story) / "replay-1.html")
    page.evaluate("() => { location.hash = '#e7'; history.replaceState(null, '', '#e12') }")
    expect(page.locator("#stage")).to_contain_text("haggling")
    expect(page).to_have_url(re.compile("#e7$"))


def test_play_runs_to_the_end_and_pauses(story, published, visit):
    page = visit(published(story) / "replay-1.html")
    page.clock.install()
    page.keyboard.press("Space")
    page.clock.run_for(6_000)
    page.get_by_role("button", name="Pause").click()
    paused_at = page.locator("#position").inner_text()
    page.clock.run_for(60_000)
    assert page.locator("#position").inner_text() == paused_at != "1 / 14"
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(120_000)
    expect(page.locator("#position")).to_have_text("14 / 14")
    expect(page.locator("#play")).to_have_text("Play")


def test_the_replay_reads_without_javascript(story, published, visit):
    page = visit(published(story) / "replay-1.html", java_script_enabled=False)
    expect(page.get_by_text("Kor: hit points 13 → 9")).to_be_visible()
    expect(hit_points(page).last).to_be_visible()
    expect(page.get_by_role("slider")).to_be_hidden()


def test_search_is_blind_to_case_and_accents_and_leads_to_the_step(story, published, visit):
    story.play("secret note Gaïa ment.", "note `<img src=x onerror=alert(1)>`")
    page = visit(published(story) / "search.html")
    box, found = page.get_by_role("searchbox"), page.locator("#results p")
    for query, expected in {
        "GAIA": ["Scene: Chez Gaïa"],
        "onerror=": ["<img src=x onerror=alert(1)>"],
        "D'Arç (": [],
        "lôurd coeur": ["Sarn a le cœur lourd."],
    }.items():
        box.fill(query)
        expect(found).to_have_text(expected)
    page.locator("#results a").click()
    expect(page.locator("#stage")).to_have_text("Sarn a le cœur lourd.")


def test_the_table_screen_follows_the_gm(story, serve, visit):
    server = serve(story)
    page = visit(f"{server.url}table.html")
    story.play("combat start", "initiative Ysa 4 Kor 8")
    expect(page.locator("h1")).to_have_text("Kor's turn")
    story.play("attack Kor Ysa 1d20 dice=17 : <b>a swing", "damage Ysa 5", "next")
    expect(page.locator("h1")).to_have_text("Ysa's turn")
    expect(page.locator(".latest li").first).to_contain_text("<b>a swing")
    expect(page.locator(".card[aria-current] .meter b")).to_have_text("3")
    server.kill()
    expect(page.get_by_role("alert")).to_be_visible()


def test_a_screen_left_open_does_not_follow_the_gms_edition(story, serve, visit):
    story.play("secret roll Kor 1d6 : CANARY")
    server = serve(story)
    page = visit(f"{server.url}table.html")
    server.kill()
    server.wait()
    serve(story, "--as", "gm", "--port", str(server.port))
    expect(page.get_by_role("alert")).to_contain_text("another edition")
    assert "CANARY" not in page.content()
    tag = page.locator("#screen").get_attribute("data-tag")  # all that a page without scripts sends
    assert page.request.get(f"{server.url}table.html?after={tag}").status == 409
    page.reload()
    expect(page.locator("#screen")).to_contain_text("CANARY")
    expect(page.locator("#screen .edition")).to_be_hidden()
    page.get_by_role("button", name="Full screen").click()
    expect(page.locator("#screen .edition")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.long
def test_every_page_fits_a_phone_and_has_readable_colours(story, published, visit, scheme):
    story.play(f"note {'long' * 60}")
    site = published(story)
    page = visit(site / "index.html", viewport={"width": 320, "height": 640}, color_scheme=scheme)
    for path in site.glob("*.html"):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path.name

    def luminance(name):
        colour = page.evaluate(f"getComputedStyle(document.body).getPropertyValue('--{name}')")
        channels = (((one / 255 + 0.055) / 1.055) ** 2.4 for one in bytes.fromhex(colour[1:]))
        return sum(map(float.__mul__, channels, (0.2126, 0.7152, 0.0722))) + 0.05

    for ink in map(luminance, ("ink", "faint", "rubric", "good")):
        for ground in map(luminance, ("paper", "leaf", "wash")):
            assert max(ink / ground, ground / ink) >= 4.5


def test_the_replay_marks_an_overruled_entry_once(story, published, visit):
    entry = story.play("session start", "spend Ysa item=corde overrule").entry
    page = visit(published(story) / f"replay-{story.status()['session']}.html")
    expect(page.locator(f"#e{entry}")).to_contain_text("corde")
    assert page.locator(f"#e{entry}").inner_text().count("overruled") == 1


def test_a_phone_has_the_sessions_at_hand_the_banner_in_sight_and_links_for_a_thumb(
    story, published, visit
):
    story.play(*["session start", "note A long night."] * 10)
    site = published(story, "gm")
    page = visit(site / "index.html", viewport={"width": 360, "height": 740})
    expect(page.locator(".contents h3").first).to_have_text("Session 12")
    expect(page.get_by_text("8 earlier sessions")).to_be_in_viewport()
    page.locator("footer").scroll_into_view_if_needed()
    expect(page.locator(".edition")).to_be_in_viewport(ratio=1)
    for name, links in (("session-1", ".recap-entry"), ("replay-1", ".steps > li > a, #permalink")):
        page.goto((site / f"{name}.html").as_uri())
        boxes = [one.bounding_box() for one in page.locator(links).all()]
        assert min(min(box["width"], box["height"]) for box in boxes) >= 24


def test_a_charts_point_leads_to_its_entry(story, published, visit):
    page = visit(published(story) / "character-c2.html")
    page.locator(".chart svg a").nth(1).click()
    expect(page.locator("#stage")).to_contain_text("13 → 9")
