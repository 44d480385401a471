"""Drafts, permissions and failures, as discord.py has them."""

from io import BytesIO

import aiohttp
import discord

from journal.discord.drafts import Draft
from journal.messages import Message

NETWORK = (discord.HTTPException, aiohttp.ClientError, OSError)
NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    attach_files=True,
    pin_messages=True,
)


def files_of(draft: Draft) -> list[discord.File]:
    if draft.picture is None:
        return []
    name, alt, data = draft.picture
    return [discord.File(BytesIO(data), name, description=alt or None)]


def view_of(draft: Draft) -> discord.ui.View:
    """Stopped, so that discord.py keeps nothing of it: a press is read from its id alone."""
    view = discord.ui.View(timeout=None)
    for button in draft.buttons:
        view.add_item(discord.ui.Button(label=button.label, custom_id=button.id))
    view.stop()
    return view


def lacking(interaction: discord.Interaction[discord.Client]) -> list[str]:
    """The permissions that the bot needs where this interaction came from, and has not got."""
    is_thread = isinstance(interaction.channel, discord.Thread)
    unused = "send_messages" if is_thread else "send_messages_in_threads"
    missing = NEEDED & ~interaction.app_permissions
    return [name for name, is_missing in missing if is_missing and name != unused]


def in_words(permissions: list[str]) -> list[Message]:
    return [Message(f"discord.permission.{name}") for name in permissions]
