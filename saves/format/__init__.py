"""The text of saves and histories, and the upgrade of older ones."""
