"""A Discord server in SimCord, with the bot, a GM, two players and an onlooker."""

import asyncio
from contextlib import asynccontextmanager, closing
from functools import wraps
from io import BytesIO

import pytest
import simcord
from PIL import Image

from journal import Refusal
from journal.discord import make_bot
from journal.discord.offers import Press
from journal.discord.seating import Member
from journal.seats import Keyring


def on_a_loop(test):
    return wraps(test)(lambda *given, **named: asyncio.run(test(*given, **named)))


def key(table, name):
    seat = name if name == "gm" else table.view().character(name).id
    with closing(Keyring(table.folder, table.campaign.about.id)) as keys:
        return keys.issue(seat)


def png(colour):
    Image.new("RGB", (40, 30), colour).save(data := BytesIO(), "png")
    return "a.png", data.getvalue()


def replies(result):
    return list({one.id: one for one in (result.response, *result.followups) if one}.values())


def answer(result):
    """Every answer is for its sender alone."""
    assert replies(result) and all(one.ephemeral for one in replies(result))
    return "\n".join(one.content for one in replies(result))


def labels(message):
    return [button.label for row in message.components for button in row.children]


class Server:
    def __init__(self, env, table, faults, announced):
        self.env, self.table, self.faults, self.announced = env, table, faults, announced
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        people = (
            self.guild.add_member(env.create_user(name)) for name in ("gm", "ana", "bob", "eve")
        )
        self.gm, self.ysa, self.kor, self.onlooker = people

    async def slash(self, member, name, /, channel=None, **options):
        return answer(await member.slash(channel or self.channel, name, **options))

    async def j(self, member, *lines):
        return [await self.slash(member, "j", line=line) for line in lines][-1]

    async def seat_everyone(self):
        await self.slash(self.gm, "join", token=key(self.table, "gm"))
        await self.slash(self.ysa, "join", token=key(self.table, "Ysa"))
        await self.slash(self.gm, "seat", user=self.kor, character="Kor")

    async def elsewhere(self, *lines):
        """At another door. Gives the last entry's number."""
        entry = self.table.play(*lines).entry
        await self.env.advance_time(1)
        return entry

    async def restart(self):
        self.env.bot.desk.table.close()
        await self.env.restart_bot(_bot(self.table, self.faults, self.announced))

    async def choices(self, member, typed):
        return [one["value"] for one in await member.autocomplete(self.channel, "j", "line", typed)]

    def pressed_late(self, member, message, label):
        """The refusal for a button that a slow client still shows."""
        (id,) = [one.custom_id for one in message.components[0].children if one.label == label]
        with pytest.raises(Refusal) as caught:
            self.env.bot.desk.press(Member(self.guild.id, member.id), Press.read(id), key=1)
        return caught.value

    def seen(self):
        found = self.channel.history(viewer=self.onlooker)
        return [one.content for one in found if not one.is_system()]

    def message(self, entry, channel=None):
        found = (channel or self.channel).history()
        (only,) = [one for one in found if one.content.startswith(f"`#{entry}` ")]
        return only

    def direct(self, member):
        return [one.content for one in member.user.dm_channel.history()]

    @property
    def head(self):
        return self.table.view().head


def _bot(table, faults, announced):
    bot = make_bot(table.folder)
    bot.report, bot.announce = faults.append, announced.append
    return bot


@asynccontextmanager
async def serving(table, *, seated=True):
    """A test that expects the GM to be warned must empty `faults`."""
    faults, announced = [], []
    async with simcord.run(_bot(table, faults, announced), settle_timeout=60) as env:
        server = Server(env, table, faults, announced)
        await env.settle()
        if seated:
            await server.seat_everyone()
        yield server
    env.bot.desk.table.close()
    if faults:
        raise faults[0]
