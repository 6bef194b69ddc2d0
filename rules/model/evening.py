"""What outlasts one fight in a save: the rooms of an adventure, and the XP that has been earned."""

from rules.model.creature import Combatant
from rules.model.frozen import Frozen

OUTSIDE = "outside"  # the `room` of an adventure whose party has entered none


class RoomLeft(Frozen, frozen=True):
    """A room as its last fight left it."""

    survivors: tuple[Combatant, ...] = ()  # with their wounds; nobody, if it is cleared
    joined: str = ""  # the name of the fight that its creatures went off to


class Earning(Frozen, frozen=True):
    """A fight that has ended, XP that the DM has added, or an award."""

    name: str
    points: int = 0
    unknown: tuple[str, ...] = ()  # beaten foes whose XP is not known
    pcs: tuple[str, ...] = ()  # the names of those who share it
    allies: tuple[str, ...] = ()
    closes: tuple[str, ...] = ()  # for an award, the keys in the record of all that it gave out
