"""The two ways that time is counted. A system picks one; other code knows only `clock.Clock`."""
