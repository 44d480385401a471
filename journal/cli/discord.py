"""journal discord."""

import os
from contextlib import closing, suppress

import click

from journal.cli.base import command
from journal.cli.faults import report_fault
from journal.cli.output import show
from journal.cli.settings import Settings
from journal.discord import make_bot
from journal.errors import Refusal


@command("discord", help="discord.bot.help")
def discord(settings: Settings) -> None:
    folder = settings.campaign().folder
    if click.get_current_context().args:  # click would quote it, and it may well be the token
        raise Refusal("discord.no-token")
    if settings.player is not None:
        raise Refusal("web.not-allowed")
    bot = make_bot(folder, settings.chosen_lang)
    from journal.discord.bot.running import run  # which needs the extra

    bot.announce = lambda message: show(message.say(settings.lang))
    bot.report = lambda fault: report_fault(settings, fault)
    with closing(bot.desk.table), suppress(KeyboardInterrupt):
        run(bot, os.environ.get("JOURNAL_DISCORD_TOKEN", ""), lambda line: show(line, error=True))


discord.allow_extra_args = True
COMMAND = discord
