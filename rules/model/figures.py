"""The figures of a creature that are more than one number. `rules.parsing.figures` reads them."""

from typing import Literal

from rules.model.frozen import Frozen

Edge = Literal["", "adv", "dis"]  # the better or the worse of two d20s
Refill = Literal["rest", "short", "turn", "never"]
NEVER_CHECKED = ("never", "n/a")  # as a morale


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
    needs: int = 1  # the plus from which a weapon counts as magic
    unless: tuple[str, ...] = ()  # the metals that do as well


class Regeneration(Figure, frozen=True):
    points: int  # a round
    banes: tuple[str, ...] = ()  # damage types that stop it for a round
    after: int = 0  # it begins so many rounds after the first wound
    from_zero: bool = False  # it goes on when the creature is down


class Morale(Figure, frozen=True):
    score: int
    dice: str = ""  # nothing for the edition's

    @property
    def is_never_checked(self) -> bool:
        return self.text.casefold() in NEVER_CHECKED


class Routine(Figure, frozen=True):
    actions: tuple[str, ...]  # the names of those that it takes in one slot


class HouseFigures(Figure, frozen=True):
    """Those that only a DM's own initiative rule knows of."""

    each: tuple[tuple[str, str], ...]  # names and values


class Use(Frozen, frozen=True):
    """Something that is crossed off: a spell, a breath, a potion, an arrow, a legendary action."""

    name: str  # in lower case
    most: int
    refills: Refill = "rest"  # what a turn or a short rest refills, a rest does too
    recharge: int = 0  # it also refills if a d6 shows this or more as the turn starts
    ammunition: str = ""  # the kind that it is, if it is any: `arrow`
    slot: int = 0  # the level of the spell slots that it is, if it is any


class Uses(Figure, frozen=True):
    each: tuple[Use, ...]


class Modifier(Frozen, frozen=True):
    """What an effect does to dice."""

    hit: str = ""  # added to the bearer's attacks: a number or dice
    saves: str = ""  # added to its saving throws
    saves_against: str = ""  # the type of damage that `saves` is only for
    ac: int | None = None  # makes it so much harder to hit
    attacks_with: Edge = ""
    attacked_with: Edge = ""
    shot_at_with: Edge = ""  # in place of `attacked_with`, for a missile
    dodges_with: Edge = ""  # its Dex saves
    helpless: bool = False  # a blow in melee always hits; under the SRD, it is critical
    takes_most: bool = False  # such a blow deals the most that its dice can
    cannot_move: bool = False  # it fails Str and Dex saves
    deals: str = ""  # added to the damage of its blows
    dice_times: int = 0  # the dice of its blows count so many times, and the bonuses once
    double_against: str = ""  # its blows deal double to whoever has the effect of this name
    marked: str = ""  # added to the blows that it takes from whoever concentrates on the effect
    ac_is: int | None = None  # unless its own is better. Over 10 it ascends
    missile_ac_is: int | None = None
    adds_dex: bool = False  # to `ac_is`
    saves_with: Edge = ""
    spell_saves_with: Edge = ""
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    images: str = ""  # how many are left; dice, until the effect begins
    decoy: int = 0  # an image takes the hit if its d6 shows this; 0 for even chances
    keeps_out: int = 0  # spells of up to this level
    cannot_attack: bool = False
    cannot_cast: bool = False
    stops_missiles: bool = False  # unless they are magic
    ends_on_damage: bool = False
    ends_on_attack: bool = False  # its bearer's own, or a spell at an enemy
    ends_when_attacked: bool = False
    at_start: str = ""  # of each of its bearer's turns: a save as in the command, or damage
    at_end: str = ""
    rolls: str = ""  # a table for what its bearer does in each turn: `1d6: 1-4 idles, 5-6 flees`
