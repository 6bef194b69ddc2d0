"""The built-in tables of monsters and spells. README.md has their licences."""
