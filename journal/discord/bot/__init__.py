"""The bot, on discord.py. It carries interactions to the desk, and the feeds' steps to Discord."""
