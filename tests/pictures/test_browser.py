"""A console, a phone and a TV, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.pages.test_mishaps import serious_faults
from tests.pictures.files import plain, prepared

DROP = """bytes => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "map.png"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.mark.long
def test_the_gm_drops_a_picture_shows_it_and_takes_it_down(table, served, room, seen):
    server = served(table)
    gm, phone = room.seated(server, table, "Ysa")
    tv = room.open("tv", f"{server.url}table.html")

    gm.page.evaluate(DROP, list(plain("red")))
    gm("[name=caption]").fill("The <b>mine</b>")
    gm("[name=caption]").press("Enter")
    expect(gm("#wall .secret")).to_contain_text("The <b>mine</b>")
    assert seen(table) == []

    with tv.page.expect_response("**/pictures/*") as fetched:
        gm.plays(gm("#wall [data-line]"))
    assert fetched.value.body() == prepared("red").data
    expect(tv(".shown image")).to_be_in_viewport(ratio=0.99)
    expect(phone("#lightbox[open] img")).to_have_js_property("naturalWidth", 60)
    phone.tap(phone("#lightbox .close"))
    table.play("note The map stays, and does not open again.")
    phone.sees({"entry": 7})
    expect(phone("#lightbox")).to_be_hidden()
    phone.tap(phone(".shown .thumb"))
    gm.plays("Take down")
    expect(tv(".shown")).to_have_count(0)
    gm.types("hide 5")
    expect(phone("#lightbox")).to_be_hidden()

    gm.tap(gm("#side [data-add-picture]"))
    expect(gm("#new-picture")).to_be_visible()  # until then, the closed form is still there
    gm("[name=file]").set_input_files({"name": "a.png", "mimeType": "", "buffer": b"notes"})
    expect(gm("#panel .refusal")).to_contain_text("a.png is not a PNG")
    with gm.page.expect_response("**/api/pictures?*"):
        gm.tap("Show now")
    expect(gm("#panel .refusal")).to_contain_text("a.png is not a PNG")
    padded = plain("blue") + bytes(17 * 2**20)  # more than any other route takes
    (table.folder / "b.png").write_bytes(padded)
    gm("[name=file]").set_input_files(table.folder / "b.png")
    gm("[name=of]").select_option(label="Ysa")
    gm.plays("Show now")
    expect(phone(".portrait img")).to_have_js_property("naturalWidth", 60)
    expect(tv(".shown")).to_have_text("Ysa")
    assert seen(table) == ["blue"]


@pytest.mark.long
def test_axe_finds_nothing_serious(table, served, room):
    table.play("picture Ysa red.png", "picture Orsk blue.png", "picture green.png", "screen 7")
    server = served(table)
    gm, phone = room.seated(server, table, "Ysa")
    devices = [gm, phone, room.open("tv", f"{server.url}table.html")]
    assert list(map(serious_faults, devices)) == [[], [], []]
    gm.tap(gm("#side [data-add-picture]"))
    expect(gm("#new-picture")).to_be_visible()
    phone.tap(phone("#lightbox .close"))
    assert list(map(serious_faults, devices[:2])) == [[], []]
