"""From a line of text to an action. Nothing here imports Textual."""
