"""What the pages offer, read from their HTML: no browser is needed to try every button."""

from contextlib import suppress

import pytest
from selectolax.lexbor import LexborHTMLParser

from journal import Refusal

TABLES = {
    "mahamoth": (
        "pc Ysa agility=2 melee=2 career=pilote:2 advantage=vigilante weapon=sabre:1d6+1",
        "npc Garde count=2 vitality=30",
        "attack Garde1 Ysa 66 ; damage 1 ; attack Garde2 Ysa 66 ; attack Ysa Garde1 56",
    ),
    "wod": (
        "pc Ysa kind=vampire strength=2 dexterity=3 wits=2 brawl=2 melee=1 firearms=1 dodge=1"
        " willpower=5 celerity=1 courage=4 ability=crochetage:2 weapon=pistolet:4",
        "npc Garde count=2 strength=2 dexterity=2 wits=2",
        "wound Ysa 1 ; attack Garde1 Ysa total=2 ; attack Ysa Garde1 total=2",
    ),
    **dict.fromkeys(
        ("generic", "d20", "percentile", "2d6", "highest", "fate"),
        (
            "pc Ysa hp=9 force=2 ac=12 weapon=sabre:1d6",
            "npc Garde count=2 hp=30 force=1",
            "attack Ysa Garde1 total=15",
        ),
    ),
}


class Dropped(Exception):
    pass


def page(client, path="/"):
    answer = client.get(path)
    assert answer.status_code == 200, answer.text
    return LexborHTMLParser(answer.text.replace("<template", "<div").replace("</template", "</div"))


def values(node, selector):
    return [one.attributes["value"] or "" for one in node.css(selector)]


def lines_of(html):
    """Each button's line, and each tray's with every one of its choices in turn."""
    for button in html.css("button[data-line]"):
        yield button.attributes["data-line"]
    for button in html.css("button[data-tray]"):
        tray = html.css_first(f"div[data-tray='{button.attributes['data-tray']}'] form")
        start = f"{tray.attributes['data-head']} {button.attributes.get('data-words', '')}"
        text = " : some words" if tray.css("textarea") else ""
        targets = values(tray, "[data-target]") or [""]
        lasts = values(tray, ".sending .keys button:not([data-target])")
        lasts += [""] * bool(tray.css(".go[data-go]:not([hidden])") or not lasts)
        groups = [values(one, "input") for one in tray.css(".chips")]
        needed = [one[0] for one in groups if tray.css(f"[required][value='{one[0]}']")]
        needed += values(tray, "[data-some] input")[:1]
        balanced = [values(one, "input") for one in tray.css("[data-balanced]")]
        yield from (f"{start} {one} {' '.join(needed)} {lasts[0]}{text}" for one in targets)
        yield from (f"{start} {targets[0]} {' '.join(needed)} {one}{text}" for one in lasts)
        for group in groups:
            others = [one[0] for one in balanced if group in balanced and one != group]
            others += [one for one in needed if one not in group]
            yield from (
                f"{start} {targets[0]} {' '.join(others)} {it} {lasts[0]}{text}" for it in group
            )


def refusals(table, lines, player=None):
    found = {}
    for line in dict.fromkeys(lines):
        with suppress(Dropped), table.campaign.transaction():
            try:
                table.campaign.play(line, player=player)
            except Refusal as refusal:
                found[line] = refusal.code
            raise Dropped
    return found


def labels(client):
    return [one.text().replace("\xa0", " ").strip() for one in page(client).css("button, label")]


@pytest.mark.parametrize("game", TABLES)
def test_every_button_of_a_seat_makes_a_line_that_its_player_may_play(new_table, host, game):
    table = new_table(game, "fr")
    hero, foes, blows = TABLES[game]
    blows = blows.replace("total=15", "total=6") if game == "highest" else blows
    table.play(hero, foes, "initiative Ysa 9 Garde1 5", *blows.split(" ; "))
    lines = list(lines_of(page(host(table).seat("Ysa"))))
    assert len(lines) > 50 and any(one.startswith("degats") for one in lines)
    assert refusals(table, lines, "Ysa") == {}


@pytest.mark.parametrize("game", ["mahamoth", "wod", "generic", "d20"])
def test_every_button_of_the_console_makes_a_line(new_table, host, game):
    table = new_table(game, "fr")
    hero, foes, blows = TABLES[game]
    table.play(hero, hero.replace("Ysa", '"Jeanne la Rouge"'), foes, "secret npc Ombre")
    table.play("initiative Ysa 9 Garde1 5", *blows.split(" ; "), "secret note Rien.")
    gm = host(table).seat("gm")
    console = page(gm)
    remedies = [one.attributes["data-line"] for one in console.css(".entry button[data-line]")]
    drafts = [one.attributes["data-draft"] for one in console.css("[data-draft]")]
    assert {line.split()[0] for line in remedies} == {"annule", "cache", "revele"} and drafts
    lines = [*lines_of(console), *lines_of(page(gm, "/ui/character/c3"))]
    # A creation that the fight rests on cannot be undone, and a pool may come to no dice.
    assert set(refusals(table, lines).values()) <= {"others-depend", "no-dice-left"}


def test_heroism_is_offered_as_the_rules_allow(new_table, host):
    table = new_table("mahamoth")
    table.play("pc Ysa agility=2 heroism=2")
    seat = host(table).seat("Ysa")

    def offered(*lines):
        table.play(*lines)
        return {one.removeprefix("Heroism: ") for one in labels(seat) if "Heroism: " in one}

    assert offered("session start") == {"a favour"}
    assert offered("roll Ysa agility 12") == {"a favour", "reroll"}
    assert offered("hero Ysa reroll 45") == {"a favour", "upgrade"}
    assert offered("wound Ysa 12") >= {"defy death"}
    assert offered("spend Ysa heroism") == set()


def test_willpower_is_offered_once_a_round_and_a_bite_only_to_fangs(new_table, host):
    table = new_table("wod")
    table.play("pc Max dexterity=3 willpower=2", "npc Garde", "initiative Max 5 Garde 1")
    seat = host(table).seat("Max")

    def picks():
        return set(values(page(seat), ".chips input"))

    assert {"willpower", "kick"} <= picks() and "bite" not in picks()
    table.play("roll Max dexterity willpower")
    assert "willpower" not in picks()
    table.play("next", "next", "set Max kind=vampire")
    assert {"willpower", "bite"} <= picks()


def test_a_seat_follows_what_the_gm_lends_and_forbids(table, host):
    table.play("pc Ysa hp=9", "pc Kor hp=7", "session start")
    seat = host(table).seat("Ysa")
    assert "Wound" in labels(seat) and page(seat, "/?who=c2").css_first("h1").text() == "Ysa"
    table.play("lend Kor to=Ysa", "rule players=rolls")
    assert "Wound" not in labels(seat) and page(seat, "/?who=c2").css_first("h1").text() == "Kor"


def test_a_whisper_leaves_the_seat_when_it_is_undone_or_hidden(table, host):
    table.play("pc Ysa", "pc Kor", "whisper Ysa : un", "whisper Ysa : deux", "whisper Kor : trois")
    seat = host(table).seat("Ysa")

    def heard(*lines):
        table.play(*lines)
        return [one.text().split()[-1] for one in page(seat).css("#sheet .whisper")]

    assert heard("secret note quatre", "reveal 6 to=Ysa") == ["quatre", "deux", "un"]
    assert heard("undo 3", "hide 4") == ["quatre"]


def test_a_dispute_waits_until_its_entry_is_ruled_on_or_corrected(table, host):
    table.play("pc Ysa hp=9", "roll Ysa 1d6", "wound Ysa 2")
    server = host(table)
    gm, ysa = server.seat("gm"), server.seat("Ysa")
    ysa.play("dispute 2 : cocked"), ysa.play("dispute 3 : too much")

    def waiting(*lines):
        table.play(*lines)
        return [one.text() for one in page(gm).css(".dispute b")]

    assert waiting("ruling 2 : it stands") == ["Ysa disputes #3:"]
    assert waiting("undo") == ["Ysa disputes #2:", "Ysa disputes #3:"]
    assert waiting("fix 3 1") == ["Ysa disputes #2:"]
    assert waiting("undo") == ["Ysa disputes #2:", "Ysa disputes #3:"]
    assert waiting("void 2") == ["Ysa disputes #3:"]
    assert waiting("undo 10") == ["Ysa disputes #2:", "Ysa disputes #3:"]


def test_the_gm_is_told_that_players_do_not_see_a_hidden_fighters_turn(table, host):
    table.play("pc Ysa", "secret npc Orc", "initiative Ysa 9 Orc 5")
    gm = host(table).seat("gm")
    assert page(gm).css("#unseen-turn") == []
    table.play("next")
    assert "Orc" in page(gm).css_first("#unseen-turn").text()
    assert page(gm, "/?players").css("#unseen-turn") == []


def test_it_is_nobodys_turn_between_two_sessions(table, host):
    table.play("pc Ysa", "npc Orc", "session start", "initiative Ysa 9 Orc 5", "session end")
    seat = host(table).seat("Ysa")
    assert page(seat).css(".turn.mine, [data-line=next]") == []
    table.play("session start")
    assert len(page(seat).css(".turn.mine, [data-line=next]")) == 2


def test_warnings_reach_their_speaker_and_the_gm_alone(table, host):
    table.play("pc Ysa", "pc Kor", "npc Orc", "initiative Orc 9 Ysa 5")
    server = host(table)
    gm, ysa, kor = map(server.seat, ("gm", "Ysa", "Kor"))
    (warning,) = ysa.play("attack Orc 1d20").json["warnings"]
    for client, path, expected in (
        (gm, "/", 1),
        (ysa, "/", 1),
        (kor, "/", 0),
        (gm, "/?players", 0),
    ):
        shown = [one.text() for one in page(client, path).css("#feed .warning")]
        assert shown == [warning["message"]] * expected


def test_the_players_view_of_the_console_has_no_secret_and_nothing_to_press(table, host):
    table.play("pc Ysa", "npc Orc hp=77", "secret npc CANARY", "secret note CANARY", "note Seen.")
    gm = host(table).seat("gm")
    assert len(page(gm).css(".entry.secret")) == 2 and len(page(gm).css(".members .secret")) == 1
    theirs = page(gm, "/ui/live?players")
    assert "Seen." in theirs.html and "CANARY" not in theirs.html and "77" not in theirs.text()
    assert theirs.css("[data-line], [data-tray], [data-post]") == []


def test_the_gms_panels_are_the_gms(table, host):
    table.play("pc Ysa", "secret note CANARY")
    server = host(table)
    seat, stranger = server.seat("Ysa"), server.browser()
    for path in ("/ui/character/c1", "/ui/character/c9", "/ui/sheet/c1", "/ui/sheet/npc"):
        assert (seat.get(path).status_code, stranger.get(path).status_code) == (403, 401)
    assert seat.post("/ui/sheet/c1", json={"values": {}}).status_code == 403
    assert stranger.get("/ui/audit/1").status_code == 401
    assert seat.get("/ui/audit/2").text == seat.get("/ui/audit/3").text.replace("3", "2")


def test_an_audit_shows_a_links_words_without_its_brackets(table, host):
    table.play("pc Ysa", "roll Ysa 1d6 : bribing [[Ysa|herself]]")
    assert "bribing herself" in host(table).seat("Ysa").get("/ui/audit/2").text


def test_the_lobby_offers_each_game_and_the_campaigns_at_hand(table, host):
    server = host(None, home=table.folder.parent)
    gm, stranger = server.browser(), server.browser()
    gm.get(server.room.link(base="/"))
    lobby = page(gm)
    games = [
        one.attributes["data-game"] or one.attributes["value"] for one in lobby.css("[data-game]")
    ]
    assert games == ["mahamoth", "wod", "d20", "percentile", "2d6", "highest", "fate", "generic"]
    assert values(lobby, "[name=folder]") == [table.folder.name]
    assert page(stranger).css("form") == []


@pytest.mark.parametrize("address", ["127.0.0.1", "192.0.2.1"])
def test_the_console_and_the_screen_say_how_phones_join(table, host, address):
    server = host(table, public=None if address == "127.0.0.1" else f"http://{address}")
    console, screen = (page(server.seat("gm"), path) for path in ("/", "/table.html"))
    is_open = address != "127.0.0.1"
    assert ("journal table --lan" in console.text()) is not is_open
    assert [len(one.css("img[src$='join.svg']")) for one in (console, screen)] == [is_open] * 2
