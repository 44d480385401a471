"""The console's button for Discord, in a real browser."""

from playwright.sync_api import expect

from tests.discord.conftest import mock  # noqa: F401


def test_the_console_posts_the_recap_and_says_what_happened(table, mock, served, room):  # noqa: F811
    table.play("session start", "note Snow falls.", "session end")
    gm = room.open("laptop", served(table).gm_url)
    gm.tap("Post to Discord")
    expect(gm("#answer")).to_contain_text("Session 1 on Discord: 2 messages sent.")
    assert "Snow falls." in mock.texts[0]
