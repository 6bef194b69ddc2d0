"""What the players watch, in a terminal or a browser."""
