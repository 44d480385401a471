"""The bot itself. It answers in private, since a typed line may hold a true name."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import tasks

from journal.discord.bot import controls
from journal.discord.bot.commands import COMMANDS, French
from journal.discord.bot.mirror import Mirror
from journal.discord.bot.parts import NEEDED, NETWORK, files_of, view_of
from journal.discord.desk import Desk, Reply
from journal.discord.drafts import Draft
from journal.discord.offers import Press
from journal.discord.seating import Member
from journal.errors import Refusal
from journal.events import GM
from journal.messages import Message
from projections.mishaps import tolerating

Interaction = discord.Interaction[discord.Client]
_LOOK_EVERY = 1.0  # seconds, for what other doors have recorded
_log = logging.getLogger("journal.discord")


class Bot(discord.Client):
    """`report` hears of faults, and `announce` of the rest, for the GM's terminal."""

    def __init__(self, folder: Path, lang: str | None) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.desk = Desk(folder, lang)
        self.report: Callable[[Exception], None] = partial(_log.error, "%r")
        self.announce: Callable[[Message], None] = lambda message: None
        in_servers = app_commands.AppCommandContext(guild=True)
        self.tree = app_commands.CommandTree(self, allowed_contexts=in_servers)
        self._mirror = Mirror(self, self.desk, self._warn)
        self._watch = tasks.loop(seconds=_LOOK_EVERY)(self._look)
        self._unheard: dict[str, Refusal] = {}  # by the GM, on Discord
        self._reported: set[str] = set()

    async def setup_hook(self) -> None:
        for command in COMMANDS:
            self.tree.add_command(command, override=True)
        await self.tree.set_translator(French())
        await self.tree.sync()

    async def on_ready(self) -> None:
        """Also after a connection that was lost for long."""
        if self._watch.is_running():
            return
        self._watch.start()
        self.announce(
            Message("discord.bot.ready", name=self.user, title=self.desk.table.about.title)
        )
        venue = self.desk.records.venue()
        if not (venue and self.get_guild(venue.server)):
            address = discord.utils.oauth_url(self.application_id or 0, permissions=NEEDED)
            self.announce(Message("discord.bot.invite", address=address))
        if not any(feed.audience == GM for feed in self.desk.seating.open_feeds()):
            self.announce(Message("discord.bot.join"))

    async def on_interaction(self, interaction: "discord.Interaction[Bot]") -> None:
        id = str(dict(interaction.data or {}).get("custom_id"))
        if press := Press.read(id):
            with suppress(*NETWORK):
                await controls.pressed(interaction, press)

    async def close(self) -> None:
        self._watch.cancel()
        await super().close()
        with self.desk.table.campaign():
            self.desk.table.close()

    async def serve(self, interaction: Interaction, work: Callable[[], Reply]) -> None:
        try:
            await interaction.response.defer(ephemeral=True, thinking=True)
        except NETWORK:
            return  # delivered twice, or too late: its sender is shown a failure, and will retry
        member = Member(interaction.guild_id, interaction.user.id)
        give = partial(_give, interaction)
        drafts, readings = await asyncio.to_thread(self._attempt, member, work)
        with suppress(*NETWORK):  # the line stands, and the channel must have it all the same
            for draft in drafts[:-1]:
                await give(draft)
            await give(
                drafts[-1], controls.Readings(readings, interaction.id) if readings else None
            )
        await self._look(at_once=True)
        if seat := await asyncio.to_thread(self._seat_of, member):
            with suppress(*NETWORK):
                await self._mirror.hand_over(member.id, give)
                while seat == GM and self._unheard:
                    await give(self.desk.refused(self._unheard.popitem()[1]).drafts[0])

    async def suggest(self, work: Callable[[], list[str]]) -> list[app_commands.Choice[str]]:
        try:
            found = await asyncio.to_thread(work)
        except Refusal:
            return []
        return [app_commands.Choice(name=one, value=one) for one in found]

    async def _look(self, *, at_once: bool = False) -> None:
        try:
            await self._mirror.look(at_once=at_once)
        except Exception as fault:  # the next look may fare better
            self._report_once(fault)

    def _attempt(self, member: Member, work: Callable[[], Reply]) -> Reply:
        """The cause of a fault names the GM's files, so no player is told it."""
        try:
            with tolerating():
                return work()
        except Exception as fault:
            if isinstance(fault, Refusal) and not fault.is_of_the_store:
                return self.desk.refused(fault)
            self._report_once(fault)
            if isinstance(fault, Refusal) and self._seat_of(member) == GM:
                return self.desk.refused(fault)
            return self.desk.refused(Refusal("discord.unavailable"))

    def _seat_of(self, member: Member) -> str | None:
        try:
            return self.desk.seating.seat_of(member)
        except Refusal:
            return None

    def _warn(self, trouble: Refusal) -> None:
        if self._report_once(trouble):
            self._unheard[trouble.message] = trouble

    def _report_once(self, fault: Exception) -> bool:
        is_new = str(fault) not in self._reported
        if is_new:
            self._reported.add(str(fault))
            self.report(fault)
        return is_new


async def _give(
    interaction: Interaction, draft: Draft, view: discord.ui.View | None = None
) -> None:
    await interaction.followup.send(
        draft.text,
        files=files_of(draft),
        view=view or view_of(draft),
        ephemeral=True,
        allowed_mentions=discord.AllowedMentions.none(),
    )
