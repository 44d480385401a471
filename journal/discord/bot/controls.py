"""What follows a press: the line that it plays, a dispute's form, a choice between readings."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

import discord

from journal.discord import offers
from journal.discord.bot.commands import member_of
from journal.discord.drafts import shortened
from journal.discord.offers import Press
from journal.discord.seating import Member
from journal.errors import Refusal
from journal.messages import say

if TYPE_CHECKING:
    from journal.discord.bot.client import Bot

_LIFE = 15 * 60  # seconds: as long as Discord lets an interaction be answered


async def pressed(interaction: discord.Interaction[Bot], press: Press) -> None:
    bot, member = interaction.client, await _presser(interaction)
    if press.action == offers.DISPUTE and await _may_press(bot, member, press):
        await interaction.response.send_modal(Dispute(bot, member, press))
    else:
        await bot.serve(interaction, lambda: bot.desk.press(member, press, interaction.id))


async def _presser(interaction: discord.Interaction[Bot]) -> Member:
    """A button in a direct message works for as long as its reader is in the GM's server."""
    bot, member = interaction.client, member_of(interaction)
    venue = None if member.server else bot.desk.records.venue()
    server = bot.get_guild(venue.server) if venue else None
    if server is None:
        return member
    try:
        await server.fetch_member(member.id)
    except discord.NotFound:
        return member
    return member._replace(server=server.id)


async def _may_press(bot: Bot, member: Member, press: Press) -> bool:
    try:
        await asyncio.to_thread(bot.desk.seat_for, member, press)
    except Refusal:
        return False
    return True


class Dispute(discord.ui.Modal):
    def __init__(self, bot: Bot, member: Member, press: Press) -> None:
        lang = bot.desk.lang
        super().__init__(title=f"{say(lang, 'pages.dispute')} #{press.entry}", timeout=_LIFE)
        self._bot, self._member, self._press = bot, member, press
        self._reason = discord.ui.TextInput[Dispute](custom_id="reason", max_length=1000)
        self.add_item(
            discord.ui.Label(text=say(lang, "discord.dispute.why"), component=self._reason)
        )

    async def on_submit(self, interaction: discord.Interaction[discord.Client]) -> None:
        desk, reason = self._bot.desk, self._reason.value
        await self._bot.serve(
            interaction, lambda: desk.press(self._member, self._press, interaction.id, reason)
        )


class Readings(discord.ui.View):
    """They all carry the key of the line that was typed, so only one can ever be recorded."""

    def __init__(self, lines: Sequence[str], key: int) -> None:
        super().__init__(timeout=_LIFE)
        for rank, line in enumerate(lines, 1):
            self.add_item(_Reading(rank, line, key))


class _Reading(discord.ui.Button[Readings]):
    def __init__(self, rank: int, line: str, key: int) -> None:
        super().__init__(label=shortened(f"{rank} · {line}", 40), custom_id=f"reading:{key}:{rank}")
        self._line, self._key = line, key

    async def callback(self, interaction: discord.Interaction[Bot]) -> None:  # type: ignore[override]
        bot, member = interaction.client, member_of(interaction)
        await bot.serve(interaction, lambda: bot.desk.answer(member, self._line, self._key))
