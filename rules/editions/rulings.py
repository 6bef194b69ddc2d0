"""The points on which a rule book departs from Segue's plain defaults.

The house systems keep most of the defaults.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

DeathRule = Literal["-10", "0", "saves"]
DEATH_RULES: tuple[DeathRule, ...] = ("-10", "0", "saves")


class Rulings(NamedTuple):
    # Dying
    death: DeathRule = "-10"  # unless `option death` says otherwise
    bleeds_at_zero: bool = False  # and not only below it
    blow_kills_the_fallen: bool = False  # any more damage, once out of hit points
    death_saves_on_own_turn: bool = False  # and not as the round opens
    # Who acts when
    surprise: Literal["a round", "disadvantage", "segments"] = "a round"
    holds_until_next_turn: bool = False  # and not only until the round ends
    haste_counts: int = 0  # how much earlier the hasted act, and later the slowed
    unarmed_use_fists: bool = False
    spells_come_first: bool = False  # a spell is declared before the roll, or not at all
    spells_bind: bool = False  # one that was declared can be given up, but not exchanged
    dex_speeds_missiles: bool = False
    crossbows_are_slow: bool = False
    # Figures
    item_speeds: Mapping[str, int] = {}  # by the word for the item or the power
    rates_of_fire: Mapping[str, str] = {}  # by weapon
    rounds_a_turn: int = 10
    spell_list: Literal["osric", "bx"] = "osric"  # of the old-school spells
    hardest_concentration: int | None = None  # the highest DC of a check
