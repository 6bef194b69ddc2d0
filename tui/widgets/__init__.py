"""The Textual code that the DM's app and the players' share."""
