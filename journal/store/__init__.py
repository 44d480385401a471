"""journal.db: one stream of events on eventsourcing's SQLite recorders, and its snapshots."""
