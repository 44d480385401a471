"""A game master's journal."""
