"""What the screen shows while nobody is in the fight."""

from functools import lru_cache

from tui.reply import Sheet
from tui.reports import initiative

_FOR_AN_ADVENTURE = Sheet(
    "An adventure, with nobody here yet",
    [
        ("", ""),
        ("pc Joe, fighter 2, hp 14, ac 4, long sword", ""),
        ("", "  adds a player character. bring adds a stored party"),
        ("", ""),
        ("rooms", ""),
        ("", "  lists the rooms, and who is in each"),
        ("", ""),
        ("room 3", ""),
        ("", "  shows that room's text as you type; Enter takes the party there"),
    ],
)


@lru_cache(maxsize=1)
def sheet(system: str, is_an_adventure: bool) -> Sheet:
    if is_an_adventure:
        return _FOR_AN_ADVENTURE
    rows = [
        ("pc Joe, hp 20", "adds a player character; bring adds a stored party"),
        ("6 goblin", "adds foes, who roll for themselves. Then Enter starts"),
        ("open", "lists your fights; open FILE takes an adventure"),
        ("", ""),
        ("system NAME", f"changes the rules, which are now {system}:"),
        *initiative.every_system().rows,
    ]
    return Sheet("An empty fight", rows)
