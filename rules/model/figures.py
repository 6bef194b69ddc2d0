"""The figures of a creature that are more than one number. `rules.parsing.figures` reads them."""

from typing import Literal

from rules.model.frozen import Frozen

Edge = Literal["", "adv", "dis"]  # the better or the worse of two d20s
Refill = Literal["rest", "turn", "never"]


class Figure(Frozen, frozen=True):
    text: str  # as the DM gave it, which is how it is shown and saved

    def __str__(self) -> str:
        return self.text


class Saves(Figure, frozen=True):
    by_kind: tuple[tuple[str, int], ...] = ()
    for_all: int | None = None  # one figure for every kind
    is_bonus: bool = False  # the figures are added to the die; otherwise they are its targets
    saves_as: tuple[str, int] | None = None  # a class and a level


class Defences(Figure, frozen=True):
    """What it resists, is immune to, or is vulnerable to."""

    against: tuple[str, ...]  # damage types and conditions; `nonmagical` limits the physical types


class Regeneration(Figure, frozen=True):
    points: int  # a round
    banes: tuple[str, ...] = ()  # damage types that stop it for a round
    from_zero: bool = False  # it goes on when the creature is down


class Morale(Figure, frozen=True):
    score: int
    dice: str = ""  # nothing for the edition's


class Routine(Figure, frozen=True):
    actions: tuple[str, ...]  # the names of those that it takes in one slot


class Use(Frozen, frozen=True):
    """Something that is crossed off: a spell, a breath, a potion, an arrow, a legendary action."""

    name: str  # in lower case
    most: int
    refills: Refill = "rest"  # what a turn refills, a rest does too
    recharge: int = 0  # it also refills if a d6 shows this or more as the turn starts
    ammunition: str = ""  # the kind that it is, if it is any: `arrow`


class Uses(Figure, frozen=True):
    each: tuple[Use, ...]


class Modifier(Frozen, frozen=True):
    """What an effect does to dice."""

    hit: str = ""  # added to the bearer's attacks: a number or dice
    saves: str = ""  # added to its saving throws
    ac: int | None = None  # makes it so much harder to hit
    attacks_with: Edge = ""
    attacked_with: Edge = ""
    shot_at_with: Edge = ""  # in place of `attacked_with`, for a missile
    dodges_with: Edge = ""  # its Dex saves
    helpless: bool = False  # a blow in melee always hits; under the SRD, it is critical
    cannot_move: bool = False  # it fails Str and Dex saves
