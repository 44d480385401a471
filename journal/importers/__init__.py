"""Other programs' logs, read into neutral records and recorded as entries."""
