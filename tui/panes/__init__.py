"""A fight as lines of styled text. Nothing here imports Textual, or changes anything."""
