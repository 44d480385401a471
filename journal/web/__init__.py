"""The live site: the published pages on demand, and the table screen. It writes nothing."""
