"""Questions about a fight, for the reducer and the screens alike. Nothing here changes one."""
