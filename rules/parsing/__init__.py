"""A DM's text, read into numbers, dice, names and a combatant's fields."""
