"""What the library and the bestiary hold, and the key that a name is found by."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.editions.edition import Edition
from rules.model.encounter import CombatantSpec
from rules.parsing import fields, plurals

RecordKind = Literal["monster", "party", "weapon", "spell", "action"]
KINDS: tuple[RecordKind, ...] = ("monster", "party", "weapon", "spell", "action")
NameKey = tuple[str, ...]
PASTED = "A stat block"  # the source of a creature that was read from one
_SPELT_OTHERWISE = {"grey": "gray", "spectre": "specter", "armour": "armor"}


class LibraryRecord(NamedTuple):
    name: str
    fields: Mapping[str, str]  # as they would be typed
    source: str  # for the card
    ascends: bool | None = None  # which way its AC runs; None for "the fight's way"
    members: tuple[CombatantSpec, ...] = ()  # a party's
    actions: Sequence[Mapping[str, str]] = ()  # a monster's, each as it would be typed
    is_imported: bool = False  # and so may lack what its file did not show

    def suited(self, figures: Mapping[str, str], edition: Edition) -> dict[str, str]:
        """Its own figures or a member's, with the AC turned to run the edition's way."""
        ac = fields.read({"ac": figures.get("ac", "")})["ac"]
        if self.ascends is None or ac is None:
            return dict(figures)
        return {**figures, "ac": str(edition.armour(ac, self.ascends))}


AtHand = Callable[[str], LibraryRecord | None]  # finds a monster of this fight or adventure


def nothing_at_hand(name: str) -> None:
    return None


@lru_cache(maxsize=4096)
def name_key(name: str) -> NameKey:
    """The same for `giant rats` and `Rat, Giant`; but one more word is another monster."""
    words = map(plurals.singular, re.findall(r"[^\s,()'’-]+", name.casefold()))
    return tuple(sorted(_SPELT_OTHERWISE.get(word, word) for word in words))


def action_key(name: str) -> NameKey:
    """The same for `healing potion` and `potion of healing`."""
    return tuple(word for word in name_key(name) if word != "of")
