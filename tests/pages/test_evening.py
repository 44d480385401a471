"""A whole evening from an empty folder: a console, three phones and a TV, and no terminal."""

from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from journal import Campaign
from tests.chromium import chromium_path, launch

pytestmark = pytest.mark.long
NAMES = ("Ysa", "Kor", "Jeanne la Rouge")


class Game(NamedTuple):
    lang: str
    choice: str
    hero: dict
    foe: dict
    roll: tuple  # the two taps
    rolled: str
    faces: str
    gambits: tuple = ()


GAMES = {
    "mahamoth": Game(
        "fr",
        "[value=mahamoth]",
        {"agility": "3", "melee": "4", "career": "pilote:2", "weapon": "sabre:1d6+2"},
        {"vitality.max": "40"},
        ("Agilité", "Pilote"),
        "jet Ysa agilite pilote",
        "45",
        ("Efficacité", "Danger"),
    ),
    "wod": Game(
        "fr",
        "[value=wod]",
        {"strength": "3", "dexterity": "4", "wits": "9", "brawl": "5", "willpower.max": "5"},
        {"strength": "1", "dexterity": "1", "wits": "1", "stamina": "1"},
        ("Dextérité", "Bagarre"),
        "jet Ysa dexterite bagarre",
        "7821",
        ("Pied", "Volonté"),
    ),
    "generic": Game(
        "en",
        "[data-game=d20]",
        {"hp.max": "12", "=": "stealth:4, attack:9, ac:14", "weapon": "sword:1d8+2"},
        {"hp.max": "40", "=": "ac:5"},
        ("Stealth", "Roll"),
        "roll Ysa stealth",
        "17",
        ("Sword", "Advantage"),
    ),
}


@pytest.mark.parametrize("system", ["wod", "generic"])
def test_an_evening(room, served, tmp_path, system):
    server = served(None, cwd=tmp_path)
    gm = room.open("laptop", server.gm_url, GAMES[system].lang)
    Evening(room, gm, GAMES[system], server.url).play(tmp_path)


@pytest.mark.parametrize("system", GAMES)
def test_an_evening_across_two_hosts_on_plain_http(room, tmp_path, browser, request, system):
    """Where there can be no second host, the evening is played on one before the test skips."""
    try:
        lan = request.getfixturevalue("lan")
    except pytest.skip.Exception:
        test_an_evening(room, request.getfixturevalue("served"), tmp_path, system)
        raise
    served = request.getfixturevalue("served")
    server = served(None, "--lan", cwd=tmp_path, prefix=lan.laptop.prefix)
    address, game = server.announced["urls"][0], GAMES[system]
    assert urlsplit(address).hostname == lan.laptop.address
    laptop, phones = (
        launch(browser.browser_type, host.wrap(chromium_path(), tmp_path)) for host in lan
    )
    gm = room.open("laptop", server.gm_url, game.lang, laptop)
    evening = Evening(room, gm, game, address, phones)
    evening.play(tmp_path)
    assert evening.ysa.page.evaluate("isSecureContext") is False
    for device in (gm, evening.tv):
        expect(device("img[src$='join.svg']")).not_to_have_js_property("naturalWidth", 0)
        expect(device("body")).to_contain_text(address)
    room.close()
    laptop.close(), phones.close()


class Evening:
    def __init__(self, room, gm, game, address, browser=None):
        self.gm, self.game = gm, game
        self.open = lambda kind, path="": room.open(kind, address + path, game.lang, browser)

    def play(self, home):
        self.prepare()
        self.join()
        self.explore()
        self.fight()
        self.end(home)

    def prepare(self):
        gm = self.gm
        gm("[name=title]").fill("Les soutes")
        gm("select[name=lang]").select_option(self.game.lang)
        gm(f"input{self.game.choice}").check()
        gm("form .go").click()
        for name in NAMES:
            self.create("pc", name, self.game.hero)
        self.create("npc", "Garde", self.game.foe | {"count": "2"})
        self.create("npc", "Zorglub", {}, hidden=True)

    def create(self, kind, name, values, hidden=False):
        gm = self.gm
        gm.press(f"new-{kind}")
        gm("[name=name]").fill(name)
        for key, value in values.items():
            field = gm(f"[data-key='{key}']")
            field.evaluate("it => it.closest('details')?.setAttribute('open', '')")
            field.fill(value)
        if hidden:
            gm("#panel [name=secret]").check()
        gm.sees(gm.plays(gm.said("form.create")))

    def join(self):
        self.tv, self.phones = self.open("tv", "table.html"), [self.open("phone") for _ in NAMES]
        self.ysa, self.kor, self.jeanne = self.phones
        for phone, name in zip(self.phones, NAMES, strict=True):
            phone.tap(name)
        for phone, name in zip(self.phones, NAMES, strict=True):
            knock = self.gm(".call").filter(has_text=name)
            expect(knock.locator(".code")).to_have_text(phone(".code").inner_text())
            self.gm.tap(knock.locator(".main"))
            expect(phone(".me h1")).to_have_text(name)

    def explore(self):
        gm, ysa, kor = self.gm, self.ysa, self.kor
        gm.writes("session-start", "La descente")
        ysa.taps = 0
        rolled = ysa.plays(*self.game.roll)
        assert (rolled["understood"], ysa.taps) == (self.game.rolled, 2)
        expect(self.tv(".latest li").first).to_contain_text("Ysa")

        gm.writes("ask", "le bruit", gm.said("everyone"))
        for phone in (ysa, self.jeanne):
            assert phone.plays(phone(".asked"))["understood"].endswith(": le bruit")
            expect(phone(".asked")).to_have_count(0)
        expect(gm("#asked")).to_contain_text("Kor")
        kor("#play [data-own-dice]").check()
        kor.tap(kor(".asked"))
        faces = self.game.faces[: 3 if self.game is GAMES["wod"] else 2]
        kor.page.keyboard.type(faces)
        assert kor.plays(kor.said("as-dice"))["roll"]["origin"] == "typed"
        kor("#play [data-own-dice]").uncheck()

        gm.writes("whisper", "Tu reconnais le tatouage.", "Kor")
        expect(kor("#play .whisper")).to_contain_text("le tatouage")
        kor.tap(kor("#tabs [data-tab=story]"))
        kor.tap(kor(f"#e{rolled['entry']} .number"))
        kor.writes("dispute", "dé cassé")
        expect(gm(".dispute")).to_contain_text("dé cassé")
        gm.writes("rule", "il compte")
        expect(gm(".dispute")).to_have_count(0)

    def fight(self):
        gm, ysa = self.gm, self.ysa
        gm.plays(gm.said("fight-start"))
        for phone in self.phones:
            phone.plays(phone.said("roll-initiative"))
        gm.press("roll-initiative")
        gm.pick("Garde1"), gm.pick("Garde2")
        gm.plays(gm.said("roll"))
        ysa.sees(gm.types("initiative Ysa 40"))
        expect(ysa("#turn")).to_contain_text(ysa.said("your-turn")[:8])

        for _ in range(8):  # the journal's dice may miss
            ysa.taps = 0
            ysa.press("attack")
            for label in self.game.gambits:
                ysa.pick(label)
            ysa.sees(ysa.plays("Garde1"))
            if (landing := ysa.button(ysa.said("damage-to", name="Garde1"))).count():
                break
        assert "Garde1" in ysa.plays(landing)["understood"] and ysa.taps == 5
        ysa.plays(ysa.said("end-turn"))
        expect(self.tv("h1")).not_to_contain_text("Ysa")

        steps, left = gm(".members li").filter(has_text="Kor").locator(".step"), self.health()
        for step, amount, expected in ((steps.first, "3", left - 3), (steps.last, "1", left - 2)):
            gm.plays(step, gm(f"#tray button[value='{amount}']"))
            expect(self.kor(".me .meter b").first).to_have_text(str(expected))
        gm.plays(gm.said("fight-end"))

    def health(self):
        return int(self.kor(".me .meter b").first.inner_text())

    def end(self, home):
        gm = self.gm
        gm.writes("session-end", "Ils remontent")
        with gm.page.expect_download() as download:
            gm("#recap a[href$='format=md']").click()
        recap = download.value.path().read_text("utf-8")
        assert "La descente" in recap and "tatouage" not in recap
        with gm.page.expect_popup() as reading:
            gm("#recap a[target]").click()
        expect(reading.value.locator("main")).to_contain_text("Ysa")
        gm.press("publish")
        folder = home / "campaigns" / "les-soutes"
        expect(gm("#answer code")).to_have_text(str((folder / "site").resolve()))
        assert (folder / "site" / "session-1.html").is_file()

        self.ysa.page.reload()
        expect(self.ysa(".me h1")).to_have_text("Ysa")
        for device in (self.ysa, self.jeanne, self.tv):
            assert not any(word in device.page.content() for word in ("Zorglub", "tatouage"))
        with Campaign.open(folder) as campaign:
            status = campaign.status()
        assert (status["session"], status["combat"]) == (None, None)
        assert status["characters"]["Zorglub"]["hidden"]
