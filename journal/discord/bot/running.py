"""Running the bot until it is stopped, with its token kept out of all that is said."""

import asyncio
import logging
import re
from collections.abc import Callable

import discord

from journal.discord.bot.client import Bot
from journal.discord.bot.parts import NETWORK
from journal.errors import Refusal

_TOKEN = re.compile(r"[\w.-]+", re.ASCII)
_IN_AN_ADDRESS = r"(?:(?<=/webhooks/)|(?<=/interactions/))\S+"
_AUTHENTICATION_FAILED = 4004


def run(bot: Bot, given: str, show: Callable[[str], None]) -> None:
    """`show` takes what discord.py would log, a line at a time."""
    token = given.strip().strip("\"'").removeprefix("Bot ")
    if not _TOKEN.fullmatch(token):
        raise Refusal("discord.bad-token" if token else "discord.no-token")
    handler, logger = _Scrubbing(token, show), logging.getLogger("discord")
    report = bot.report
    bot.report = lambda fault: report(fault if isinstance(fault, Refusal) else handler.told(fault))
    logger.addHandler(handler)
    try:
        with bot.desk.records.alone("bot", Refusal("discord.already-running")):
            refusal = asyncio.run(_until_stopped(bot, token, handler))
    finally:
        logger.removeHandler(handler)
    if refusal:
        raise refusal  # out here, it carries no trace of the error that it stands for


async def _until_stopped(bot: Bot, token: str, handler: "_Scrubbing") -> Refusal | None:
    try:
        async with bot:
            await bot.start(token)
    except Refusal:
        raise
    except Exception as fault:
        is_closed = (
            isinstance(fault, discord.ConnectionClosed) and fault.code == _AUTHENTICATION_FAILED
        )
        if is_closed or isinstance(fault, discord.LoginFailure):
            return Refusal("discord.bad-token")
        if isinstance(fault, (*NETWORK, discord.GatewayNotFound, discord.ConnectionClosed)):
            return Refusal("discord.cannot-connect", detail=handler.scrubbed(str(fault))[:200])
        return handler.told(fault)
    return None


class _Scrubbing(logging.Handler):
    def __init__(self, token: str, show: Callable[[str], None]) -> None:
        super().__init__(logging.WARNING)
        self._secrets = re.compile(f"{re.escape(token)}|{_IN_AN_ADDRESS}")
        self._show = show

    def scrubbed(self, text: str) -> str:
        return self._secrets.sub("…", text)

    def told(self, fault: BaseException) -> Refusal:
        return Refusal("cli.unexpected", detail=self.scrubbed(f"{type(fault).__name__}: {fault}"))

    def emit(self, record: logging.LogRecord) -> None:
        cause = f" ({record.exc_info[1]})" if record.exc_info else ""
        self._show(self.scrubbed(record.getMessage() + cause))
