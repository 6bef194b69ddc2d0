"""What one rule book says, where the books differ."""

from typing import Literal, NamedTuple

from rules.model.creature import StatBlock

ARMOUR_PIVOT = 20  # a descending AC and its ascending twin add up to this; so do THAC0 and bonus
DeathRule = Literal["-10", "0", "saves"]
DEATH_RULES: tuple[DeathRule, ...] = ("-10", "0", "saves")


class Edition(NamedTuple):
    name: str
    armour_ascends: bool
    bestiaries: tuple[str, ...]  # the built-in tables in which a monster is sought, in order
    spell_durations: Literal["osric", "srd"]  # whose figures say how long an effect lasts
    rounds_a_turn: int = 10
    death_rule: DeathRule = "-10"  # unless `option death` says otherwise

    def armour(self, ac: int, ascending: bool) -> int:
        """An armour class that runs the given way, turned to run this edition's way."""
        return ac if ascending == self.armour_ascends else ARMOUR_PIVOT - ac

    def face_to_hit(self, thac0: int, ac: int) -> int:
        """What a d20 must show to hit an armour class of this edition."""
        descending = ARMOUR_PIVOT - ac if self.armour_ascends else ac
        return thac0 - descending

    def skill(self, thac0: int) -> str:
        """How good an attacker is, in this edition's words."""
        return f"{ARMOUR_PIVOT - thac0:+} to hit" if self.armour_ascends else f"THAC0 {thac0}"


def thac0_of(stats: StatBlock) -> int | None:
    """A creature's THAC0, whichever way its skill was given."""
    return stats.thac0 if stats.hit is None else ARMOUR_PIVOT - stats.hit
