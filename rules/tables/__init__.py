"""The built-in weapons, spells and conditions."""
