"""The channel follows the journal, whatever happens to either."""

from copy import deepcopy

import discord
import pytest

from journal.discord.seating import Member
from tests.discord.server import key, labels, on_a_loop, serving

SENDS = "/channels/*/messages"


@pytest.fixture
def table(table):
    table.play("pc Ysa hp=10", "pc Kor hp=12", "secret note An old plot.", "session start")
    return table


def warnings(at):
    found, at.faults[:] = [one.code for one in at.faults], []
    return found


@on_a_loop
async def test_a_message_follows_its_entry(table):
    async with serving(table) as at:
        wound, note = await at.elsewhere("wound Ysa 3"), await at.elsewhere("note A dragon!")
        id = at.message(wound).id
        await at.elsewhere(f"fix {wound} 4")
        assert at.message(wound).id == id and "10 → 6" in at.message(wound).content
        await at.elsewhere(f"void {wound}")
        assert "~~Ysa" in at.message(wound).content
        hide = await at.elsewhere(f"hide {note}")
        assert "dragon" not in str(at.seen())
        await at.elsewhere(f"void {hide}", "reveal 3")
        assert "dragon" in at.message(note).content and "old plot" in at.message(3).content


@on_a_loop
async def test_an_old_correction_does_not_edit_every_later_total(table):
    async with serving(table) as at:
        last = await at.elsewhere(*["wound Ysa 1"] * 4)
        await at.elsewhere(f"void {last - 3}")
        assert sum(one.method == "PATCH" for one in at.env.http_requests) == 1


@on_a_loop
async def test_a_button_comes_off_when_its_moment_has_passed(new_table):
    table = new_table("mahamoth")
    table.play("pc Ysa", "pc Kor")
    async with serving(table) as at:
        roll = await at.elsewhere("roll Ysa mind dice=2,3")
        ask = await at.elsewhere("ask all vigor")
        await at.restart()
        await at.kor.click(at.message(ask), label="Roll")
        assert len(labels(at.message(roll))) == 2 and labels(at.message(ask)) == ["Roll"]
        await at.ysa.click(at.message(ask), label="Roll")
        assert labels(at.message(roll)) == ["Dispute"] and labels(at.message(ask)) == []


@on_a_loop
async def test_a_hidden_name_leaves_even_messages_older_than_it(table):
    async with serving(table) as at:
        wound = await at.elsewhere("npc Stranger hp=5", "wound Stranger 1")
        rename = await at.elsewhere("rename Stranger Zorglub")
        await at.elsewhere(f"fix {wound} 2")
        assert "Zorglub" in at.message(wound).content
        await at.elsewhere(f"hide {rename}")
        assert "Zorglub" not in str(at.seen())


@on_a_loop
async def test_a_hidden_whisper_or_picture_is_taken_back(table, add_picture):
    async with serving(table) as at:
        picture = add_picture(table, "picture : The map", "red")
        whisper = await at.elsewhere("whisper Ysa : Run.")
        assert len(at.direct(at.ysa)) == len(at.message(picture).attachments) == 1
        await at.elsewhere(f"hide {whisper}", f"hide {picture}")
        assert at.direct(at.ysa) == [] and not any(one.attachments for one in at.channel.history())


@on_a_loop
async def test_it_catches_up_after_a_restart_or_a_failure_without_repeating(table):
    async with serving(table) as at:
        await at.elsewhere("note One.")
        table.play("note Two.")
        await at.restart()
        at.env.inject_error("POST", SENDS, times=2)
        await at.elsewhere("note Three.", "note Four.")
        assert len(at.seen()) == 2
        await at.env.advance_time(5)
        await at.restart()
        assert [one.split()[1] for one in at.seen()] == ["One.", "Two.", "Three.", "Four."]
        assert warnings(at) == ["lost"]


@on_a_loop
async def test_a_message_whose_answer_was_lost_is_found_and_not_sent_again(table, monkeypatch):
    send = discord.abc.Messageable.send

    async def dropped(*given, **named):
        await send(*given, **named)
        monkeypatch.undo()
        raise ConnectionResetError

    async with serving(table) as at:
        await at.elsewhere("note One.")
        monkeypatch.setattr(discord.abc.Messageable, "send", dropped)
        note = await at.elsewhere("note Two.")
        await at.onlooker.send(at.channel, f"`#{note}` an imitation")
        await at.restart()
        assert len(at.seen()) == 3
        await at.elsewhere(f"hide {note}")
        assert "Two" not in str(at.seen()) and warnings(at) == ["lost"]


@on_a_loop
async def test_an_interaction_delivered_twice_records_once(table):
    async with serving(table) as at:
        delivered, parsers = [], at.env.bot._connection.parsers
        parse = parsers["INTERACTION_CREATE"]

        def twice(payload):
            delivered.extend(parse(deepcopy(payload)) for _ in range(2))

        parsers["INTERACTION_CREATE"] = twice
        await at.j(at.ysa, "wound 1")
        assert len(delivered) == 2 and table["Ysa"]["hp"] == 9 and len(at.seen()) == 1

        desk, ysa = at.env.bot.desk, Member(at.guild.id, at.ysa.id)  # had both got through
        assert desk.answer(ysa, "wound 1", key=7) == desk.answer(ysa, "wound 1", key=7)
        assert table["Ysa"]["hp"] == 8


@on_a_loop
async def test_text_stays_text_pings_nobody_and_fits(table):
    async with serving(table) as at:
        pings = f"@everyone @here {at.kor.mention} <@&1> ||x||"
        await at.j(at.ysa, f"note {pings} " + "snow " * 900)
        await at.elsewhere(f"fix {at.head} note {pings}!")
        sent = [one.json for one in at.env.http_requests if "content" in (one.json or {})]
        assert len(sent) > 8 and all(one["allowed_mentions"] == {"parse": []} for one in sent)
        assert not any(
            mark in one["content"] for one in sent for mark in ("@everyone", "<@1", "||")
        )
        assert "snow" not in at.message(at.head - 1).content


@on_a_loop
async def test_closed_direct_messages_come_with_the_next_answer(table):
    async with serving(table) as at:
        dms = f"/channels/{at.ysa.user.dm_channel.id}/messages"
        at.env.inject_error("POST", dms, status=403, code=50007, times=None)
        assert "Ysa: direct messages are closed" in await at.j(at.gm, "whisper Ysa : Run.")
        await at.elsewhere("whisper Ysa : Now.")
        assert "Run." not in await at.j(at.kor, "status")
        said = await at.j(at.ysa, "status")
        assert "Run." in said and "Now." in said and "Run." not in await at.j(at.ysa, "status")
        assert at.seen() == [] and warnings(at) == ["closed-dms"]


@on_a_loop
async def test_a_missing_permission_is_named_and_loses_nothing(table):
    async with serving(table) as at:
        mute = {at.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
        shut = at.guild.create_text_channel("shut", overwrites=mute)
        assert "Send Messages" in await at.slash(at.gm, "join", shut, token=key(table, "gm"))

        at.env.inject_error("POST", SENDS, status=403, code=50013)
        at.env.inject_error("PUT", "*/pins/*", status=403, code=50013)
        assert "Send Messages" in await at.j(at.gm, "note One.")
        assert "Pin Messages" in await at.j(at.gm, "combat start")
        at.env.inject_error("POST", SENDS, status=400, code=200000)
        assert "AutoMod" in await at.j(at.gm, "note A rude word.")
        await at.j(at.gm, "initiative Ysa 3")
        assert "One." in at.seen()[0] and len(at.channel.pinned_messages()) == 1
        assert warnings(at) == ["no-access", "cannot-pin", "message-refused"]


@on_a_loop
async def test_a_table_that_moves_still_takes_back_what_it_said(table):
    async with serving(table) as at:
        note = await at.elsewhere("note A dragon!", "combat start") - 1
        other = at.guild.create_text_channel("other")
        await at.slash(at.gm, "join", other, token=key(table, "gm"))
        await at.elsewhere("note Here.", f"hide {note}")
        assert len(at.seen()) == 1 and "dragon" not in at.seen()[0]
        assert len(other.pinned_messages()) == 1 and at.message(at.head - 1, other)


@on_a_loop
async def test_a_restored_backup_takes_the_channel_back_with_it(table, command):
    async with serving(table) as at:
        await at.elsewhere("note Kept.")
        table.campaign.close()
        at.env.bot.desk.table.close()
        earlier = (table.folder / "journal.db").read_bytes()
        command(table, "note", "Lost.")
        command(table, "note", "Lost too.")
        await at.restart()
        at.env.bot.desk.table.close()
        (table.folder / "journal.db").write_bytes(earlier)
        command(table, "note", "Instead.")
        await at.restart()
        assert [one.split()[1] for one in at.seen()] == ["Kept.", "Instead."]
