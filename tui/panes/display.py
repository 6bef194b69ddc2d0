"""What the shared panes draw. The DM's comes from the fight, and the players' from their view."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from rules.clocks.clock import Clock
from rules.model.creature import Side
from rules.model.players_view import OwedDie, Vitals
from rules.model.timeline import Moment, PlacedSlot
from rules.queries.order import about_to_lapse, coming_among, held_among, is_top
from rules.systems.options import Options
from rules.systems.system import System
from rules.tables import conditions
from rules.wording import listed
from tui.panes.cells import Line, Run


class ShownEffect(NamedTuple):
    name: str
    condition: str
    words: str  # with its time left
    ends: Moment | None

    @property
    def disables(self) -> bool:
        return self.condition in conditions.DISABLING


class Member(NamedTuple):
    """One combatant on a row of the roster."""

    handle: str  # nothing for the players
    side: Side
    vitals: Vitals
    looks: str  # health in words, shown in place of figures
    ac: int | None
    effects: tuple[ShownEffect, ...]

    @property
    def is_standing(self) -> bool:
        return self.vitals.state == "up"

    @property
    def can_act(self) -> bool:
        return self.is_standing and not any(effect.disables for effect in self.effects)


Members = tuple[Member, ...]


class RosterRow(NamedTuple):
    name: str
    members: Members
    arrival: str = ""  # when it comes, if it is waiting
    secrets: Line = ()  # more status, after what the players would also see
    action: str = ""  # what it will do, where there is room to say
    note: str = ""

    @property
    def effect_ends(self) -> list[Moment]:
        return [effect.ends for member in self.members for effect in member.effects if effect.ends]


class RosterWidths(NamedTuple):
    """The cells that the widest of each takes."""

    handle: int  # of those that are shown; 0 where none is
    name: int
    label: int  # a handle and a name
    hit_points: int | None  # None where health is in words


class FightDisplay(ABC):
    """One moment of a fight. What several panes need is worked out once, when first asked for."""

    title: str
    system: System
    options: Options
    round: int  # 0 before the start
    tick: int
    ended: bool
    playing: PlacedSlot | None  # the slot that has the turn, even in an ended fight
    lane_keys: list[str]  # in roster order
    live_slots: Collection[PlacedSlot]  # this round's, and those to come
    past_slots: Mapping[int, Iterable[PlacedSlot]]  # by round
    slots_played: int
    owed: list[OwedDie]
    roster_source: object  # while this stays the same object, so do the names and the living
    foes_are_unseen = False  # foes may have slots to come that are not among `live_slots`

    @abstractmethod
    def row(self, key: str) -> RosterRow: ...

    @abstractmethod
    def groups(self) -> Mapping[str, int]:
        """The cells that it takes to list the members that stand in each group, by its key."""

    @abstractmethod
    def roster_widths(self) -> RosterWidths: ...

    @abstractmethod
    def side(self, key: str) -> Side | None:
        """None for a lane that has left the fight."""

    @abstractmethod
    def living_lanes(self) -> Collection[str]:
        """The keys of all lanes but those of dead foes."""

    @abstractmethod
    def reminders(self, brief: bool) -> Iterator[Run]:
        """What must not be forgotten in a fight under way, for as long as it is so."""

    @property
    def clock(self) -> Clock:
        return self.system.clock

    @property
    def now(self) -> Moment:
        return max(self.round, 1), self.tick

    @property
    def current(self) -> PlacedSlot | None:
        return None if self.ended else self.playing

    @cached_property
    def at_top(self) -> bool:
        return is_top(self.clock, self.now, self.playing)

    @cached_property
    def coming(self) -> Sequence[PlacedSlot]:
        return [] if self.ended else coming_among(self.live_slots, self.lane_keys, self.clock)

    @cached_property
    def last_played(self) -> list[PlacedSlot]:
        """The slot before the current one, if it is in this round."""
        before = self.slots_played - 1
        return [slot for slot in self.live_slots if slot.played == before and slot.status == "done"]

    def slots_of(self, key: str) -> Sequence[PlacedSlot]:
        return self._slots_by_lane[key]

    @cached_property
    def _slots_by_lane(self) -> defaultdict[str, list[PlacedSlot]]:
        by_lane: defaultdict[str, list[PlacedSlot]] = defaultdict(list)
        for slot in self.live_slots:
            by_lane[slot.lane].append(slot)
        return by_lane

    @cached_property
    def moments(self) -> list[Moment]:
        """Those on which there is a slot, in order."""
        return sorted({(slot.round, slot.tick) for slot in self.live_slots})

    @cached_property
    def held(self) -> Sequence[PlacedSlot]:
        return held_among(self.live_slots)

    @cached_property
    def die_by_lane(self) -> dict[str, str]:
        """The first die that each lane owes."""
        return {owed.lane: owed.dice for owed in reversed(self.owed)}

    @cached_property
    def active_lane(self) -> str | None:
        """Whose turn it is or, between turns, whose die is asked for first."""
        if self.current:
            return self.current.lane if self.side(self.current.lane) else None
        return self.owed[0].lane if self.owed else None

    def style_of(self, key: str) -> str:
        return self.side(key) or "dim"

    @abstractmethod
    def standing_order(self) -> Sequence[PlacedSlot]:
        """Where the order is fixed: this round's slots that will come again on the same counts."""

    def forecast(self) -> str:
        """What there is to say of a fight before it starts."""
        return ""

    def holders_reminder(self) -> Iterator[Run]:
        if held := self.held:
            reminder = f"Holding: {listed(slot.name for slot in held)}"
            if about_to_lapse(self.live_slots, self.round, self.system):
                reminder += " (act now: the round is ending)"
            yield reminder, "alert"
