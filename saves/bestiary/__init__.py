"""The built-in tables of monsters and spells, their licences, and the script that makes them."""
