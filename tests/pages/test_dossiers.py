import pytest
from playwright.sync_api import expect

WORLD = [
    "pc Ysa pv=9",
    "session start",
    "place Tungour : Une ville <b>minière</b>.",
    "npc Orsk in=Tungour : Aubergiste à [[Tungour]].",
    'quest "Retrouver Mila" : Orsk la cherche.',
    "prep place Puits : Mila y dort.",
    "prep note [[Orsk]] ment sur le [[Puits]].",
]


def asks(device, line):
    device("#line").fill(line)
    device("#line").press("Enter")
    return device("#panel[open]")


@pytest.mark.long
def test_the_gm_and_a_player_look_things_up(new_table, served, room):
    table = new_table(lang="fr")
    table.play(*WORLD)
    gm, ysa = room.seated(served(table), table, "Ysa")
    expect(asks(gm, "qui est Orsk ?")).to_contain_text("Orsk ment sur le Puits")
    gm.tap(gm("#panel .text a"))
    expect(gm("#panel .text")).to_have_text("Une ville <b>minière</b>.")
    gm.page.keyboard.press("Escape")
    expect(gm("#line")).to_have_value("")

    ysa.press("tab.story")
    expect(asks(ysa, "fiche Orsk")).to_contain_text("Retrouver Mila")
    assert "Puits" not in ysa.page.content()
    ysa.page.keyboard.press("Escape")
    asks(ysa, "qui est Puits ?")
    expect(ysa("#answer")).to_contain_text("Aucun personnage ni aucune page")

    expect(asks(gm, "prepa")).to_contain_text("Mila y dort")
    gm.plays(gm("#panel li button").first)
    gm.tap(gm("#quests .quest"))
    expect(gm("#panel-title")).to_contain_text("Retrouver Mila")
    assert gm.plays("Accomplie")["understood"] == 'quete "Retrouver Mila" finie'
    listed = asks(ysa, "quêtes")
    expect(listed).to_contain_text("Retrouver Mila accomplie")
    expect(listed).to_contain_text("Puits")


def test_what_is_prepared_and_the_gms_view_are_not_a_seats(new_table, host):
    table = new_table()
    table.play(*WORLD)
    server = host(table)
    gm, ysa = server.seat("gm"), server.seat("Ysa")
    paths = ("/ui/prepared", "/ui/about/p6", "/ui/about/p99", "/ui/about/c4")
    assert [ysa.get(path).status_code for path in paths] == [403, 404, 404, 200]
    assert "Puits" in gm.get("/ui/about/c4").text
    assert "Puits" not in gm.get("/ui/about/c4?players").text + gm.get("/ui/about?players").text
