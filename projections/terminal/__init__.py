"""What `log`, `replay`, `status` and the prompt show, before the command line styles it."""
