"""The game at the table: its state, how events change it, and how a line becomes events."""
