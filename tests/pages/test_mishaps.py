"""Thumbs, Wi-Fi and people, in a real browser. Then what axe-core makes of every page."""

import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def table(new_table):
    table = new_table("mahamoth")
    table.play("pc Ysa agility=2", "pc Kor", "npc Garde count=2", "session start")
    return table


@pytest.mark.long
def test_a_line_is_recorded_once_whatever_the_thumb_and_the_wifi_do(room, served, table):
    gm, phone = room.seated(served(table), table, "Ysa")
    table.play("initiative Garde1 9 Garde2 8 Kor 7 Ysa 6")
    gm.button("Next").dblclick(delay=40)
    expect(phone("#turn")).to_contain_text("Garde2")

    phone.tap("Agility")
    phone.page.route("**/api/play*", lambda route: (route.fetch(), route.abort()), times=1)
    phone.tap("Roll")  # recorded, but the answer is lost
    expect(phone("#unsent")).to_contain_text("roll Ysa agility")
    phone.page.reload()
    assert phone.plays("Send again")["entry"] == table.status()["entry"] == 7
    expect(phone("#unsent")).to_be_empty()

    phone.page.context.set_offline(True)
    phone.tap("Mind"), phone.tap("Roll")
    expect(phone("#unsent")).to_contain_text("roll Ysa mind")
    expect(phone("#lost")).to_be_visible()
    assert table.status()["entry"] == 7
    phone.page.context.set_offline(False)
    expect(phone("#latest8")).to_contain_text("Mind")
    expect(phone("#alarms")).to_have_text("", use_inner_text=True)
    assert (table.status()["entry"], table.status()["combat"]["active"]) == (8, "Garde2")


def test_a_second_tap_does_not_tick_what_slides_under_the_thumb(room, served, table):
    phone = room.seat(served(table), table, "Ysa")
    taps = """all => all.forEach(it => document.querySelector(it).dispatchEvent(
        new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1})))"""
    phone.page.evaluate(taps, ["[data-tab=play]:is(button)", "#play .switch"])
    expect(phone("#play [data-own-dice]")).not_to_be_checked()
    phone.tap(phone("#play .switch"))
    expect(phone("#play [data-own-dice]")).to_be_checked()


@pytest.mark.long
def test_a_phone_speaks_up_when_history_is_rewritten(room, served, table, tmp_path):
    server = served(table)
    phone = room.seat(server, table, "Ysa")
    earlier = shutil.copy(table.folder / "journal.db", tmp_path)
    table.play("wound Ysa 9")
    expect(phone("#receipt")).to_contain_text("-5-")
    expect(phone("#rewritten")).to_be_hidden()
    server.kill(), table.campaign.close()
    shutil.copy(earlier, table.folder)
    assert table.run("wound", "Ysa", "1").code == 0
    served(table, "--port", server.port)
    expect(phone("#rewritten")).to_contain_text("-5-")
    expect(phone("#rewritten")).to_be_visible()
    expect(phone(".me .meter b").first).to_have_text("9")
    phone.tap("I have noted it")
    expect(phone("#rewritten")).to_be_hidden()


@pytest.mark.long
def test_the_console_completes_asks_corrects_and_withdraws(room, served, table):
    gm, phone = room.seated(served(table), table, "Ysa")
    line = gm("#line")
    line.fill("wound ys")
    expect(gm("#words")).to_have_text("Ysa")
    line.press("Tab"), line.press("4")
    expect(gm("#understood")).to_have_text("wound Ysa 4")
    table.play("note Meanwhile.")
    expect(gm("#e5")).to_be_visible()
    gm.plays(lambda: gm.page.keyboard.press("Enter"))  # the update left the focus and the text

    vitality = phone(".me .meter b").first
    gm.tap(gm("#e6").get_by_text("Fix"))
    expect(line).to_have_value("fix 6 wound Ysa 4")
    gm.types("fix 6 wound Ysa 2")
    expect(vitality).to_have_text("8")
    for label, left in (("Undo", "10"), ("Restore", "8")):
        gm.plays(gm("#e6").get_by_text(label, exact=True))
        expect(vitality).to_have_text(left)
    for label, count in (("Hide", 0), ("Reveal", 1)):
        gm.plays(gm("#e5").get_by_text(label, exact=True))
        expect(phone("#e5")).to_have_count(count)

    phone.tap("Journal")
    phone("#line").fill("attack Gar 45")
    phone("#line").press("Enter")
    expect(phone(".reading")).to_have_count(2)
    assert (
        "Garde2"
        in phone.plays(
            phone(
                ".reading",
            ).filter(has_text="Garde2")
        )["understood"]
    )

    expect(phone.button("Heroism: reroll")).to_be_visible()
    phone.tap("Attack"), phone.pick("Multiple")
    expect(phone.button("Garde1")).to_be_disabled()
    phone.pick("Risk")
    swept = phone.plays("Garde1", "Garde2", "Roll")
    assert swept["understood"] == "attack Ysa Garde1 Garde2 multiple risk"

    gm.tap("Withdraw")
    expect(phone("#join")).to_be_visible()
    gm.tap("Kor"), gm.press("link")
    phone.page.goto(gm("#panel .receipt").inner_text())
    expect(phone(".me h1")).to_have_text("Kor")


@pytest.mark.long
def test_what_users_write_stays_text(room, served, new_table):
    table = new_table("generic", title=MARKUP)
    name = f"X{MARKUP}"
    table.play(f'pc "{name}" hp=5 : {MARKUP}', f'npc "Y{MARKUP}"', f"session start : {MARKUP}")
    table.play(f'gain "{name}" item="{MARKUP}"', f'whisper "{name}" : `{MARKUP}`')
    table.play(
        f'roll "{name}" 1d6 : {MARKUP}', f'ask "{name}" 1d6 : {MARKUP}', f"dispute 6 : {MARKUP}"
    )
    server = served(table)
    gm, phone = room.seated(server, table, name)
    stranger, tv = room.open("phone", server.url), room.open("tv", f"{server.url}table.html")
    stranger("[name=name]").fill(MARKUP)
    stranger.tap(name)
    expect(gm("#waiting")).to_contain_text(f"{MARKUP} wants")
    gm("#line").fill(f'wound "Z{MARKUP}" 1')
    gm("#line").press("Enter")
    expect(gm(".refusal")).to_contain_text(MARKUP)
    gm.tap(gm("#e6 .number")), phone.tap("Attack")
    assert "Y<img" in phone.plays(f"Y{MARKUP}")["understood"]
    for device in (gm, phone, stranger, tv):
        expect(device("body")).to_contain_text(MARKUP)
        expect(device("img[src=x]")).to_have_count(0)


def serious_faults(device):
    """In the light, then what the dark may change."""
    found = []
    if device.page.evaluate("typeof axe") == "undefined":
        device.page.evaluate(Axe().axe_script)
    for scheme, only in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        device.page.emulate_media(color_scheme=scheme)
        options = {"resultTypes": ["violations"], "preload": False, **only}
        run = "options => axe.run(options).then(result => result.violations)"
        violations = device.page.evaluate(run, options)
        serious = (one for one in violations if one["impact"] in ("serious", "critical"))
        found += [(one["id"], one["nodes"][0]["html"], one["nodes"][0]["any"]) for one in serious]
    width = "document.documentElement.scrollWidth - innerWidth"
    return found + ["wider than the window"] * (device.page.evaluate(width) > 0)


@pytest.mark.long
def test_axe_finds_nothing_serious(room, served, new_table, tmp_path):
    table = new_table("mahamoth", "fr")
    table.play(
        "pc Ysa carriere=pilote", "npc Garde", "secret npc Ombre", "initiative Ysa 9 Garde 1"
    )
    table.play("chuchote Ysa : psst", "attaque Ysa Garde 66", "demande Ysa aura", "litige 6 : non")
    table.play("blessure Ysa 1", "annule")
    server = served(table)
    gm, phone = room.seated(server, table, "Ysa")
    (tmp_path / "empty").mkdir()
    lobby = room.open("laptop", served(None, cwd=tmp_path / "empty").gm_url)
    stranger, tv = room.open("phone", server.url), room.open("tv", f"{server.url}table.html")
    assert [serious_faults(one) for one in (lobby, stranger, tv, gm, phone)] == [[]] * 5
    for device, steps, shown in (
        (gm, ["Nouveau PNJ"], "[data-sheet]"),
        (phone, ["Journal", phone("#e6 .number")], ".audit"),
        (phone, [phone("#panel .close"), "Attaquer"], ".tray"),
    ):
        for step in steps:
            device.tap(step)
        expect(device(shown)).to_be_visible()
        assert serious_faults(device) == []
    stranger.page.evaluate("document.querySelector('img').removeAttribute('alt')")
    assert [fault[0] for fault in serious_faults(stranger)] == ["image-alt"]


@pytest.mark.parametrize("system", ["mahamoth", "wod"])
@pytest.mark.long
def test_a_crowd_fits_the_tv_and_the_screen_follows_the_turn(room, served, new_table, system):
    table = new_table(system, "fr")
    table.play(*Path(__file__).with_name(f"crowd-{system}.txt").read_text("utf-8").splitlines())
    server = served(table)
    tv = room.open("tv", f"{server.url}table.html")
    tv.page.set_viewport_size({"width": 1920, "height": 1080})
    everyone = tv(".fight li, .card")
    assert everyone.count() == 18 + 6
    assert everyone.evaluate_all(
        """all => all.every(it => it.getBoundingClientRect().bottom <=
            Math.min(innerHeight, it.closest("section").getBoundingClientRect().bottom))"""
    )
    tv(".card a").first.focus()
    tv.page.set_viewport_size({"width": 360, "height": 740})
    table.play(*["next"] * 9, "wound Garde8 2")
    expect(tv(".hurt")).to_contain_text("Garde8")
    expect(tv(".fight li").filter(has_text="Garde8")).to_contain_text("−2")
    expect(tv(".card a").first).to_be_focused()
    tv.page.evaluate("scrollTo(0, 0)")
    for part in (".fight [aria-current]", ".latest .throw", ".card"):
        expect(tv(part).first).to_be_in_viewport(ratio=0.9)
    tv.page.evaluate("scrollTo(0, 9999)")
    server.kill()
    expect(tv("#lost")).to_be_in_viewport(ratio=1)
