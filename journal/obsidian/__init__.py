"""Markdown as Obsidian writes it: a note's properties, and which of its words are the GM's."""
