"""All that is on disk: saves and their histories, encounter files, checkpoints and settings."""
