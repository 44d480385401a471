"""The door to Discord: `post` through a webhook, and a bot. Only `bot` imports discord.py."""

from __future__ import annotations

import os
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from journal.errors import Refusal

if TYPE_CHECKING:
    from journal.discord.bot.client import Bot

__all__ = ["make_bot"]


def make_bot(folder: str | os.PathLike[str], lang: str | None = None) -> Bot:
    """A `discord.Client` for that campaign, not yet connected. `lang` overrides its language."""
    if find_spec("discord") is None:
        raise Refusal("discord.no-extra")
    from journal.discord.bot.client import Bot

    return Bot(Path(folder), lang)
