"""Prep: the DM's library, the bestiary, encounter files and imports."""
