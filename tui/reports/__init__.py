"""A fight in words, for commands and panes alike."""
