"""A GM's own words, read safely and set for the page: Markdown in and out, and typography."""
