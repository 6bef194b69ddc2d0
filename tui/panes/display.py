"""What several panes need to know about one fight, worked out once."""

from collections import defaultdict
from functools import cached_property

from rules.model.fight import Fight
from rules.model.timeline import Lane, Slot
from rules.queries import health, players
from rules.queries.lanes import members_of
from rules.queries.order import upcoming
from rules.queries.owed import dice_owed
from rules.systems import system_of


class FightDisplay:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.system = system_of(fight)
        self.lanes = list(fight.lanes.values())
        self.current = None if fight.ended else fight.current
        self.is_whole = bool(fight.handles)  # the players' projection has none
        self.owed = dice_owed(fight)

    @cached_property
    def coming(self) -> list[Slot]:
        return [] if self.fight.ended else upcoming(self.fight)

    @cached_property
    def last_played(self) -> list[Slot]:
        """The slot before the current one, if it is in this round."""
        before = self.fight.slots_played - 1
        return [s for s in self.fight.slots.values() if s.played == before and s.status == "done"]

    @cached_property
    def held(self) -> list[Slot]:
        return [slot for slot in self.fight.slots.values() if slot.status == "held"]

    @cached_property
    def slots(self) -> defaultdict[str, list[Slot]]:
        by_lane: defaultdict[str, list[Slot]] = defaultdict(list)
        for slot in self.fight.slots.values():
            by_lane[slot.lane].append(slot)
        return by_lane

    @cached_property
    def dice(self) -> dict[str, int]:
        """The die that each lane owes."""
        return {self.fight.combatants[owed.handle].lane: owed.die for owed in reversed(self.owed)}

    @cached_property
    def active(self) -> Lane | None:
        """Whose turn it is or, between turns, whose die is asked for first."""
        key = self.current.lane if self.current else next(reversed(self.dice), "")
        return self.fight.lanes.get(key)

    @cached_property
    def renamed(self) -> dict[str, str]:
        return players.renamed(self.fight)

    @cached_property
    def concentrating(self) -> set[str]:
        return {e.by for who in self.fight.combatants.values() if who.effects for e in who.effects}

    def crowded(self, named: tuple[str, ...]) -> list[Lane]:
        """The lanes when there are too few rows for all: dead foes give up theirs."""
        return [
            lane
            for lane in self.lanes
            if lane.active
            or lane.key in named
            or lane is self.active
            or any(w.side != "foe" or health.standing(w) for w in members_of(self.fight, lane))
        ]

    def has_turn(self, lane: Lane) -> bool:
        return self.current is not None and self.current.lane == lane.key

    def side(self, key: str) -> str:
        lane = self.fight.lanes.get(key)
        return self.fight.combatants[lane.members[0]].side if lane else "dim"
