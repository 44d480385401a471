"""Other programs' logs: `formats.read` gives records, which `recording.record` stores."""
