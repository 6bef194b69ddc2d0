"""The fight as the players may see it. There is no field here for a secret to slip into.

Unlike the rest of the model, it is never saved.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple, final

from rules.model.creature import Side
from rules.model.encounter import OwnRule
from rules.model.frozen import Frozen
from rules.model.throws import Reason
from rules.model.timeline import Moment, PlacedSlot

HealthState = Literal["up", "down", "dying", "stable", "dead"]


class Vitals(NamedTuple):
    """A combatant's health, as a screen shows it."""

    state: HealthState
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int = 0
    taken: int = 0
    passes: int = 0  # death saves
    failures: int = 0


class OwedDie(NamedTuple):
    name: str  # of the lane, the combatant or the side that owes it
    lane: str  # the key of the lane on which it is shown
    dice: str  # `d20`
    reason: Reason


class PublicEffect(NamedTuple):
    name: str
    condition: str
    ends: Moment | None


class PublicCombatant(Frozen, frozen=True):
    side: Side
    vitals: Vitals  # of a foe, only whether it is dead
    looks: str = ""  # a foe's health in words
    ac: int | None = None  # the party's only, as are the effects
    effects: tuple[PublicEffect, ...] = ()


class PublicLane(Frozen, frozen=True):
    name: str
    members: tuple[PublicCombatant, ...]


@final
class PublicSlot(PlacedSlot, frozen=True):
    """Its id, lane and place in play are numbered anew, so that no gap shows."""


class PlayersView(Frozen, frozen=True):
    system: str
    rule: OwnRule | None
    options: Mapping[str, str]
    round: int  # 0 before the start
    tick: int
    ended: bool
    current: PublicSlot | None
    lanes: Mapping[str, PublicLane]  # in roster order, under keys that are not the DM's
    slots: tuple[PublicSlot, ...]  # this round's, and those to come
    standing_order: tuple[PublicSlot, ...]  # those that come again, where the order is fixed
    past: Mapping[int, tuple[PublicSlot, ...]]  # of the last few rounds
    slots_played: int
    owed: tuple[OwedDie, ...]
    outcome: str  # which side is out, if one is
    foes_are_unseen: bool  # foes in sight may have slots to come that are not among `slots`
