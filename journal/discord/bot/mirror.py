"""Bringing the channel and the direct messages level with the journal, and keeping them so."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from journal.discord.bot.parts import NETWORK, files_of, view_of
from journal.discord.desk import Desk
from journal.discord.drafts import Draft
from journal.discord.feeds import FIGHT, Feed, Plan, Step, plan
from journal.discord.records import Sent
from journal.errors import Refusal
from journal.events import GM, PLAYERS
from projections.mishaps import tolerating

_OPENING = 8  # characters: an entry's number
_SEARCHED = 500  # messages, for one that may have arrived
_LONGEST_REST = 64  # looks
_CLOSED_DMS = 50007


class Mirror:
    def __init__(self, client: discord.Client, desk: Desk, warn: Callable[[Refusal], None]) -> None:
        self._client, self._desk, self._records, self._warn = client, desk, desk.records, warn
        self._lock = asyncio.Lock()
        self._failures: dict[Feed, int] = {}  # looks since each feed began to fail
        self._shut: set[Feed] = set()  # of members who take no direct messages
        self._level: set[Feed] = set()  # open, and looked at since they opened

    async def look(self, *, at_once: bool = False) -> None:
        """A feed that fails is tried less and less often, unless `at_once`."""
        async with self._lock:
            for feed, is_open in await asyncio.to_thread(self._behind):
                if not (self._is_due(feed) or (at_once and feed not in self._shut)):
                    continue
                try:
                    await self._follow(feed, is_open)
                    self._recover(feed)
                except NETWORK as error:
                    await self._failed(feed, is_open, error)

    async def hand_over(self, member: int, give: Callable[[Draft], Awaitable[object]]) -> None:
        """What could not be sent to a member goes with their next answer."""
        async with self._lock:
            for feed in [one for one in self._shut if one.place == member]:
                is_open = feed in self._desk.seating.open_feeds()
                steps, head = await asyncio.to_thread(self._plan, feed, is_open)
                for step in steps:
                    if step.draft and step.is_new:
                        await give(step.draft)
                self._records.begin(str(feed), head)
                if all(step.is_new for step in steps):
                    self._records.advance(str(feed), head)
                self._recover(feed)

    def _recover(self, feed: Feed) -> None:
        self._failures.pop(feed, None)
        self._shut.discard(feed)

    def _behind(self) -> list[tuple[Feed, bool]]:
        """Each feed with something to look at, and whether it is open. The channel is first."""
        with self._desk.table.campaign() as campaign:
            head, opened = campaign.stream.head(), self._desk.seating.open_feeds()
            cursors = {Feed.read(name): one for name, one in self._records.cursors().items()}
        feeds = dict.fromkeys(one for one in (*opened, *cursors) if one and one in cursors)
        return [
            (feed, feed in opened)
            for feed in feeds
            if cursors[feed].hash != head.hash or (feed in opened) != (feed in self._level)
        ]

    def _is_due(self, feed: Feed) -> bool:
        if feed not in self._failures:
            return True
        looks = self._failures[feed] = self._failures[feed] + 1
        return looks.bit_count() == 1 or looks % _LONGEST_REST == 0

    def _plan(self, feed: Feed, is_open: bool) -> Plan:
        """Apart, since a correction that reaches far back takes seconds to follow."""
        with self._desk.table.apart() as campaign, tolerating():
            return plan(campaign, self._records, feed, is_open)

    async def _follow(self, feed: Feed, is_open: bool) -> None:
        steps, head = await asyncio.to_thread(self._plan, feed, is_open)
        for step in steps:
            try:
                await self._take(feed, step._replace(sent=step.sent._replace(drawn=head.entry)))
            except discord.HTTPException as error:
                if error.status not in (400, 413) or error.code == _CLOSED_DMS:
                    raise
                # Such as the server's own moderation. It must not hold up all that follows.
                self._warn(
                    Refusal("discord.message-refused", entry=step.sent.slot, number=error.code)
                )
        self._records.advance(str(feed), head)
        (self._level.add if is_open else self._level.discard)(feed)

    async def _failed(self, feed: Feed, is_open: bool, error: Exception) -> None:
        self._failures.setdefault(feed, 0)
        if not (isinstance(error, discord.HTTPException) and error.status < 500):
            self._warn(Refusal("discord.lost"))
        elif feed.audience == PLAYERS:
            self._warn(Refusal("discord.no-access" if is_open else "discord.no-old-access"))
        elif is_open:
            self._shut.add(feed)
            name = await asyncio.to_thread(self._name, feed.audience)
            self._warn(Refusal("discord.closed-dms", name=name))

    def _name(self, seat: str) -> object:
        with self._desk.table.view(GM) as view:
            return view.name(None if seat == GM else seat)

    async def _take(self, feed: Feed, step: Step) -> None:
        channel, name, (sent, draft, is_new) = await self._channel(feed), str(feed), step
        if sent.id is None and not is_new:
            sent = sent._replace(id=await self._find(channel, name, sent))
        if draft is None:
            if sent.id:
                with suppress(discord.NotFound):
                    await channel.get_partial_message(int(sent.id)).delete()
            self._records.forget(name, sent)
            return
        sent = sent._replace(digest="", opening=draft.text[:_OPENING])  # until it is answered
        message = await self._edit(channel, name, sent, draft) if sent.id else None
        if message is None and (sent.id is None or sent.slot == FIGHT):
            message = await self._send(channel, name, sent, draft)
        if message and sent.slot == FIGHT and not message.pinned:
            await self._pin(message)
        id = str(message.id) if message else sent.id
        self._records.keep(name, sent._replace(id=id, digest=draft.digest))

    async def _channel(self, feed: Feed) -> discord.PartialMessageable:
        is_direct = feed.audience != PLAYERS
        direct = await self._client.create_dm(discord.Object(feed.place)) if is_direct else None
        return self._client.get_partial_messageable(direct.id if direct else feed.place)

    async def _send(
        self, channel: discord.PartialMessageable, name: str, sent: Sent, draft: Draft
    ) -> discord.Message:
        self._records.keep(name, sent._replace(id=None))
        try:
            return await channel.send(draft.text, files=files_of(draft), view=view_of(draft))
        except discord.HTTPException as error:
            if error.status < 500:  # so it surely did not arrive
                self._records.forget(name, sent)
            raise

    async def _edit(
        self, channel: discord.PartialMessageable, name: str, sent: Sent, draft: Draft
    ) -> discord.Message | None:
        """None if someone has deleted it."""
        self._records.keep(name, sent)
        try:
            return await channel.get_partial_message(int(sent.id or 0)).edit(
                content=draft.text,
                attachments=files_of(draft),
                view=view_of(draft),
                allowed_mentions=discord.AllowedMentions.none(),
            )
        except discord.NotFound:
            return None

    async def _pin(self, message: discord.Message) -> None:
        try:
            await message.pin()
        except discord.Forbidden:
            self._warn(Refusal("discord.cannot-pin"))

    async def _find(self, channel: discord.PartialMessageable, name: str, sent: Sent) -> str | None:
        """The id of a message that went out unanswered. A bot can read its own with no intent."""
        latest = max((int(one.id) for one in self._records.sent(name) if one.id), default=None)
        async for one in channel.history(
            limit=_SEARCHED, after=discord.Object(latest) if latest else None
        ):
            if one.author == self._client.user and one.content.startswith(sent.opening.strip()):
                return str(one.id)
        return None
