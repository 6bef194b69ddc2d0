"""Fights on disk: opening them, saving as they are played, and who may write them."""
