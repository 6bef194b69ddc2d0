"""The built-in tables of monsters and spells, and their makers. NOTICE.md has the licences."""
