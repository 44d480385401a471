"""Pages: places, factions, quests and plain notes. Their names, verbs, secrecy and import."""
