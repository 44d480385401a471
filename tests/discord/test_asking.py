"""What people type and attach in a chat, and what they read back."""

import re

import pytest

from tests.discord.server import on_a_loop, png, replies, serving


@pytest.fixture
def table(table):
    table.play("pc Ysa hp=10", "pc Kor hp=12", "secret npc Zorglub", "session start")
    return table


@on_a_loop
async def test_the_gm_reads_the_rules_and_what_is_prepared(table):
    async with serving(table) as at:
        assert "othing" in await at.j(at.gm, "prep")
        await at.j(at.gm, "prep note Mila is in the well.")
        for line in ("prep", "prépa", "journal prep"):
            assert "Mila" in await at.j(at.gm, line)
            assert "Only the GM" in await at.j(at.ysa, line)
        assert "Settings" in await at.j(at.ysa, "rules") and at.head == 5


@on_a_loop
async def test_advice_can_be_followed_without_a_terminal(table):
    async with serving(table) as at:
        for line in ("frobnicate Ysa", "picture Ysa", "picture file=a.png", "rule", "recap 9"):
            said = await at.j(at.gm, line)
            assert re.search("/j |/picture", said) and "journal" not in said, line
        assert await at.j(at.ysa, "journal audit 1") == await at.j(at.ysa, "/j why 1")
        assert await at.j(at.ysa, "help why") == "why 41, or why NAME STAT"


@pytest.mark.parametrize("lang", ["en", "fr"])
@on_a_loop
async def test_the_examples_that_open_help_can_be_played(new_table, lang):
    table = new_table("mahamoth", lang)
    table.play("pc Ysa", "pc Kor")
    async with serving(table) as at:
        for member in (at.gm, at.ysa):
            opening = (await at.j(member, "help")).splitlines()[0]
            for line in re.findall("[“«] ?(.+?) ?[”»]", opening)[:-1]:
                assert (await at.j(member, line)).startswith(f"#{at.head} "), line
        assert at.head == 7


@on_a_loop
async def test_a_mention_stands_for_a_seat_and_a_whisper_can_be_for_the_gm(table):
    async with serving(table) as at:
        await at.elsewhere('rename Kor "Kor the Red"')
        await at.j(at.gm, f"wound {at.kor.mention} 2", f"whisper {at.ysa.mention} Run now.")
        assert table["Kor the Red"]["hp"] == 10 and "Run now." in at.direct(at.ysa)[0]
        for opening in (f"whisper {at.gm.mention}", "chuchote mj", "je chuchote au MJ"):
            await at.j(at.kor, f"{opening} je vole la bourse de Ysa")
            assert "je vole la bourse" in at.message(at.head, at.gm.user.dm_channel).content
        assert "bourse" not in str(at.seen() + at.direct(at.ysa))


@on_a_loop
async def test_odds_keep_their_columns(table):
    async with serving(table) as at:
        opening, *_, two, one, closing = (await at.j(at.ysa, "odds 2d6")).splitlines()
        assert opening == closing == "```" and two.index("%") == one.index("%")


@on_a_loop
async def test_the_gm_attaches_pictures_and_players_see_only_the_public_ones(table):
    async with serving(table) as at:
        assert "Only the GM" in await at.slash(at.ysa, "picture", file=png("red"))
        assert "Yza" in await at.slash(at.gm, "picture", file=png("red"), of="Yza")
        assert "a.png" in await at.slash(at.gm, "picture", file=("a.png", b"words"))
        assert await at.ysa.autocomplete(at.channel, "picture", "of", "") == []
        await at.slash(at.gm, "picture", file=png("blue"), of="Zorglub")
        await at.slash(at.gm, "picture", file=png("green"), of="Ysa", secret=True)
        assert at.head == 6 and at.seen() == []

        await at.slash(at.gm, "picture", file=png("red"), of="ysa", caption="At dusk : file=x")
        await at.slash(at.gm, "picture", file=png("black"), of="Ysa", secret=True)
        await at.j(at.gm, "screen Ysa")
        (about,) = replies(await at.kor.slash(at.channel, "j", line="about Ysa"))
        shown = [one.attachments[0].filename for one in (at.message(7), at.message(9), about)]
        assert shown == [table.view().album.at(7).file_name] * 3

        await at.j(at.gm, "hide 7", "screen 6")
        sent = [
            file.filename for one in at.channel.history(viewer=at.ysa) for file in one.attachments
        ]
        assert sent == [table.view().album.at(6).file_name]
