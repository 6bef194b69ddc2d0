"""Combatants."""

from typing import Literal

from msgspec import field

from rules.model.frozen import Frozen
from rules.model.timeline import Act, Moment

Side = Literal["pc", "ally", "foe"]
LATER = -1  # `arrives` for reinforcements that wait for the DM's word


class Effect(Frozen, frozen=True):
    name: str
    ends: Moment | None = None
    until: str = ""  # the handle whose turn ends it
    when: Literal["start", "end", "this end"] = "start"
    damage: str = ""
    heal: str = ""
    recurs: Moment | None = None
    by: str = ""  # the handle who concentrates on it


class Combatant(Frozen, frozen=True):
    name: str
    handle: str
    side: Side = "foe"
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int = 0
    ac: int | None = None
    strength: int | None = field(default=None, name="str")
    dex: int | None = None
    intelligence: int | None = field(default=None, name="int")
    wis: int | None = None
    balance: int | None = None
    reaction: int | None = None
    sdiw: int | None = None
    init: int = 0
    size: str = "medium"
    attacks: str = "1"
    weapon: str = ""
    plus: int = 0
    speed: int | None = None
    weight: float | None = None
    offhand: str = ""
    hidden: bool = False
    surprised: bool = False
    arrives: int = 0
    level: int | None = None
    hd: str = ""
    thac0: int | None = None
    hit: int | None = None  # the attack bonus
    damage: str = ""  # a routine: the dice of each blow, between slashes
    xp: int | None = None
    source: str = ""  # where the figures came from, and which are assumed
    note: str = ""
    group: str = ""  # the key of a shared lane
    looks: str = ""  # health in words, in place of HP in the players' view
    taken: int = 0
    slain: bool = False
    stable: bool = False
    passes: int = 0
    failures: int = 0
    owes_save: bool = False
    check: int = 0  # the DC of a concentration check that the DM has yet to settle
    stowed: tuple[Act, ...] = ()
    effects: tuple[Effect, ...] = ()

    @property
    def lane(self) -> str:
        return self.group or self.handle

    @property
    def is_foe(self) -> bool:
        return self.side == "foe"

    @property
    def is_secret(self) -> bool:
        """Whether the players know nothing of it."""
        return self.hidden or bool(self.arrives)

    @property
    def skill(self) -> int | None:
        return self.thac0 if self.hit is None else 20 - self.hit
