"""An Obsidian vault as preparation: a page for each note. docs/obsidian.md has the rules."""
