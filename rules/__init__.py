"""The fight as frozen data, and the pure functions that change it."""
