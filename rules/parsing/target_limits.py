"""How many creatures an action affects, by their hit dice: `2d8 hit dice up to 4+1`."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.parsing import dice, figures, text
from rules.refusal import Refusal

_BAND = re.compile(r"(all|\S+?)( hit dice)?(?: up to ([0-9]{1,3})(?:\+([0-9]{1,2}))?)?")


class Band(NamedTuple):
    """Creatures of up to so many hit dice, and more than those of the band before."""

    amount: str  # dice; nothing for all of them
    counts_hit_dice: bool  # and not heads
    most: tuple[int, int] | None  # whole hit dice, and the plus


@lru_cache(maxsize=64)
def read(typed: str) -> tuple[Band, ...]:
    """`all up to 6`, `1d4`, or `4d4 up to 1, 2d4 up to 2`"""
    bands = []
    for item in figures.items(typed.casefold()):
        if not (found := _BAND.fullmatch(item)):
            hint = "Try 1d4, all up to 6, or 2d8 hit dice up to 4+1."
            raise Refusal(f"{text.brief(item)} does not say how many.", hint)
        amount = "" if found[1] == "all" else dice.parse(found[1]).text
        most = (int(found[3]), int(found[4] or 0)) if found[3] else None
        bands.append(Band(amount, bool(found[2]), most))
    return tuple(bands)
