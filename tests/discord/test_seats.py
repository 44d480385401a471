"""Who may do what on Discord, and starting the bot."""

import sys
import traceback

import discord
import pytest

from journal import Refusal
from journal.discord import make_bot
from journal.discord.bot.running import run
from journal.seats import Keyring
from tests.discord.server import key, on_a_loop, serving

TOKEN = "MTIz.s3cret.Tok_en"


@pytest.fixture
def table(table):
    table.play("pc Ysa hp=10", "pc Kor hp=12", "npc Orc hp=3", "secret pc Zorglub", "session start")
    return table


@on_a_loop
async def test_a_member_with_no_seat_can_change_and_read_nothing(table):
    async with serving(table, seated=False) as at:
        assert "no seat" in await at.j(at.gm, "wound Ysa 1")
        await at.seat_everyone()
        keys = Keyring(table.folder, table.campaign.about.id)
        holder = f"{table.campaign.about.id} discord {at.guild.id} {at.gm.id}"
        for token in ("0" * 40, holder, keys.knock("gm", "", "")):
            assert "opens no seat" in await at.slash(at.onlooker, "join", token=token)
        keys.close()
        for line in ("wound Ysa 1", "status"):
            assert "no seat" in await at.j(at.onlooker, line)
        assert "no seat" in await at.slash(at.onlooker, "seat", user=at.onlooker, character="Ysa")
        assert "Only the GM" in await at.slash(at.ysa, "seat", user=at.onlooker, character="Kor")
        assert at.head == 5


@on_a_loop
async def test_a_seat_is_good_only_in_the_gms_server(table):
    async with serving(table) as at:
        guild = at.env.create_guild("Another")
        there = guild.create_text_channel("there")
        ysa, gm = guild.add_member(at.ysa.user), guild.add_member(at.gm.user)
        for member in (ysa, gm):
            assert "GM's own server" in await at.slash(member, "j", there, line="wound Ysa 1")
        for name in ("Ysa", "gm"):
            assert "GM's own server" in await at.slash(ysa, "join", there, token=key(table, name))
        await at.slash(gm, "join", there, token=key(table, "gm"))
        assert "no seat" in await at.j(at.ysa, "wound 1")
        assert at.head == 5


@on_a_loop
async def test_a_seat_is_a_known_pcs_and_can_be_withdrawn_at_once(table, command):
    async with serving(table) as at:
        for name in ("Orc", "Zorglub"):
            assert "not a PC" in await at.slash(at.gm, "seat", user=at.onlooker, character=name)
        assert "GM's seat" in await at.slash(at.gm, "seat", user=at.gm, character="Kor")
        offered = await at.gm.autocomplete(at.channel, "seat", "character", "")
        assert [one["name"] for one in offered] == ["Ysa", "Kor"]
        command(table, "seat", "Ysa", "--revoke")
        assert "is withdrawn" in await at.slash(at.gm, "seat", user=at.kor)
        assert "name a character" in await at.slash(at.gm, "seat", user=at.kor)
        await at.elsewhere("whisper Ysa : Run.")
        for member in (at.ysa, at.kor):
            assert "no seat" in await at.j(member, "wound 1")
        assert at.direct(at.ysa) == []


@on_a_loop
async def test_a_fault_is_told_to_the_gms_terminal_and_to_no_player(table, monkeypatch):
    async with serving(table) as at:
        monkeypatch.setattr("journal.campaign.Campaign.play", lambda *given, **named: {}["Zorglub"])
        assert await at.j(at.ysa, "wound 1") == await at.j(at.kor, "wound 1") != ""
        assert "Zorglub" not in await at.j(at.ysa, "wound 1") and "Zorglub" in str(at.faults.pop())


@on_a_loop
async def test_a_seat_follows_its_character_through_a_merge(table):
    async with serving(table) as at:
        await at.elsewhere("pc Ysabeau hp=9", "merge Ysa Ysabeau", "whisper Ysabeau : Run.")
        assert "Run." in at.direct(at.ysa)[0] and "Ysabeau" in await at.j(at.ysa, "wound 1")


@on_a_loop
async def test_the_terminal_gives_the_invitation_until_there_is_a_table(table):
    async with serving(table, seated=False) as at:
        invitation, advice = (one.say("en") for one in at.announced[1:])
        assert f"client_id={at.env.bot.application_id}" in invitation and "seat gm" in advice
        await at.seat_everyone()
        await at.restart()
        assert [one.code for one in at.announced[3:]] == ["bot.ready"]


def test_it_asks_for_no_privileged_intent(table):
    bot = make_bot(table.folder)
    bot.desk.table.close()
    assert [name for name, is_on in bot.intents if is_on] == ["guilds"]


def test_a_missing_extra_or_token_says_what_to_do(table, command, monkeypatch):
    monkeypatch.delenv("JOURNAL_DISCORD_TOKEN", raising=False)
    assert "Reset Token" in command(table, "discord", code=1)
    assert TOKEN not in command(table, "discord", TOKEN, code=1)
    monkeypatch.setitem(sys.modules, "discord", None)
    assert ".[discord]" in command(table, "discord", code=1)


@pytest.mark.parametrize(
    ("status", "code"), [(401, "bad-token"), (400, "cannot-connect"), (200, "unexpected")]
)
def test_the_token_is_in_nothing_that_a_failed_start_says(table, mock, monkeypatch, status, code):
    monkeypatch.setattr(discord.http.Route, "BASE", mock.address)
    mock.fail(0, (status, {"message": TOKEN}, {"Content-Type": "application/json"}))
    logged = []
    with pytest.raises(Refusal) as caught:
        run(make_bot(table.folder), f'"Bot {TOKEN}"\n', logged.append)
    assert caught.value.code == code and mock.requests == ["GET"]
    assert TOKEN not in "".join([*traceback.format_exception(caught.value), *logged])
    assert not any(TOKEN.encode() in one.read_bytes() for one in table.folder.glob("*.*"))
