"""The slash commands, under their English and French names."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str

from journal.discord.bot.parts import NETWORK, in_words, lacking
from journal.discord.desk import Reply, Upload
from journal.discord.seating import Member
from journal.errors import Refusal
from journal.events import GM
from journal.messages import Message, say

if TYPE_CHECKING:
    from journal.discord.bot.client import Bot

    Interaction = discord.Interaction[Bot]
else:
    Interaction = discord.Interaction

_OPTIONAL = {"attach_files", "pin_messages", "read_message_history"}
_PICTURE_OPTIONS = ("file", "of", "caption", "secret")


class French(app_commands.Translator):
    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        key = string.extras.get("key")
        return say("fr", key) if key and locale is discord.Locale.french else None


def _said(name: str) -> locale_str:
    key = f"discord.slash.{name}"
    return locale_str(say("en", key), key=key)


def member_of(interaction: Interaction) -> Member:
    return Member(interaction.guild_id, interaction.user.id, interaction.user.display_name)


@app_commands.command(name=_said("join"), description=_said("join.help"))
@app_commands.rename(token=_said("token"))
@app_commands.describe(token=_said("token.help"))
async def join(interaction: Interaction, token: str) -> None:
    desk, missing = interaction.client.desk, lacking(interaction)

    def take_seat() -> Reply:
        seat = desk.seating.seat_opened_by(token)
        if seat == GM and interaction.guild_id and {*missing} - _OPTIONAL:
            raise Refusal("discord.missing-permissions", names=in_words(missing))
        joined = desk.seating.join(member_of(interaction), seat, interaction.channel_id or 0)
        if seat == GM and missing:
            return desk.said(joined, Message("discord.also-needs", names=in_words(missing)))
        return desk.said(joined)

    await interaction.client.serve(interaction, take_seat)


@app_commands.command(name=_said("seat"), description=_said("seat.help"))
@app_commands.rename(user=_said("user"), character=_said("character"))
@app_commands.describe(user=_said("user.help"), character=_said("character.help"))
async def seat(interaction: Interaction, user: discord.User, character: str | None = None) -> None:
    bot, seated = interaction.client, Member(interaction.guild_id, user.id, user.display_name)
    await bot.serve(interaction, lambda: bot.desk.seat(member_of(interaction), seated, character))


@app_commands.command(name="j", description=_said("j.help"))
@app_commands.rename(line=_said("line"))
@app_commands.describe(line=_said("line.help"))
async def play(interaction: Interaction, line: str) -> None:
    bot = interaction.client
    await bot.serve(
        interaction, lambda: bot.desk.answer(member_of(interaction), line, interaction.id)
    )


@app_commands.command(name=_said("picture"), description=_said("picture.help"))
@app_commands.rename(**{name: _said(name) for name in _PICTURE_OPTIONS})
@app_commands.describe(**{name: _said(f"{name}.help") for name in _PICTURE_OPTIONS})
async def picture(
    interaction: Interaction,
    file: discord.Attachment,
    of: str = "",
    caption: str = "",
    secret: bool = False,
) -> None:
    bot, loop = interaction.client, asyncio.get_running_loop()

    def read() -> bytes:
        """From the desk's thread, once it knows that this is the GM."""
        try:
            return asyncio.run_coroutine_threadsafe(file.read(), loop).result()
        except NETWORK:
            raise Refusal("discord.no-download") from None

    upload = Upload(file.filename, file.size, read, of, caption, secret)
    await bot.serve(
        interaction, lambda: bot.desk.add_picture(member_of(interaction), upload, interaction.id)
    )


@picture.autocomplete("of")
async def _subjects(interaction: Interaction, typed: str) -> list[Choice[str]]:
    bot = interaction.client
    return await bot.suggest(lambda: bot.desk.subjects_from(member_of(interaction), typed))


@seat.autocomplete("character")
async def _characters(interaction: Interaction, typed: str) -> list[Choice[str]]:
    bot = interaction.client
    return await bot.suggest(lambda: bot.desk.seats_from(member_of(interaction), typed))


@play.autocomplete("line")
async def _lines(interaction: Interaction, typed: str) -> list[Choice[str]]:
    bot = interaction.client
    return await bot.suggest(lambda: bot.desk.lines_from(member_of(interaction), typed))


COMMANDS: tuple[app_commands.Command[app_commands.Group, ..., None], ...] = (
    join,
    seat,
    play,
    picture,
)
