"""The players' view, for the panes that it shares with the DM."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from rules.model.creature import Side
from rules.model.players_view import PlayersView, PublicCombatant
from rules.model.timeline import PlacedSlot
from rules.queries.phrases import time_until
from rules.systems import system_of
from rules.tables import conditions
from tui.panes.cells import Run, width_of
from tui.panes.display import FightDisplay, Member, RosterRow, RosterWidths, ShownEffect


class PlayersDisplay(FightDisplay):
    def __init__(self, view: PlayersView) -> None:
        self._view = view
        self.title = ""
        self.system = system_of(view)
        self.options = view.options
        self.round, self.tick, self.ended = view.round, view.tick, view.ended
        self.playing = view.current
        self.lane_keys = list(view.lanes)
        self.live_slots = view.slots
        self.past_slots = view.past
        self.slots_played = view.slots_played
        self.owed = list(view.owed)
        self.roster_source = view.lanes
        self.foes_are_unseen = view.foes_are_unseen and bool(view.round) and not view.ended

    def row(self, key: str) -> RosterRow:
        lane = self._view.lanes[key]
        return RosterRow(lane.name, tuple(map(self._member, lane.members)))

    def _member(self, who: PublicCombatant) -> Member:
        effects = []
        for name, condition, ends in who.effects:
            words = f"{name} {time_until(self.clock, self.now, ends)}" if ends else name
            if condition != conditions.CONCENTRATING:
                effects.append(ShownEffect(name, condition, words, ends))
        return Member("", who.side, who.vitals, who.looks, who.ac, tuple(effects))

    def roster_widths(self) -> RosterWidths:
        name = max((width_of(lane.name) for lane in self._view.lanes.values()), default=0)
        return RosterWidths(handle=0, name=name, label=name, hit_points=None)

    def groups(self) -> Mapping[str, int]:
        return {}  # their health is in words, and is summed up on the group's own row

    def side(self, key: str) -> Side | None:
        return self._view.lanes[key].members[0].side

    def living_lanes(self) -> Collection[str]:
        return {
            key
            for key, lane in self._view.lanes.items()
            if any(who.side != "foe" or who.vitals.state == "up" for who in lane.members)
        }

    def standing_order(self) -> Sequence[PlacedSlot]:
        return self._view.standing_order

    def reminders(self, brief: bool) -> Iterator[Run]:
        if self._view.outcome:
            yield self._view.outcome, "alert"
        yield from self.holders_reminder()
