"""The whole fight, for the DM's panes."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache

from rules import limits
from rules.model.creature import Combatant, Effect, Side
from rules.model.fight import Fight
from rules.model.players_view import OwedDie
from rules.model.timeline import Lane, Moment, kind_of, label_of
from rules.parsing import names
from rules.queries import attacks, health, uses, worth
from rules.queries.lanes import members_of, next_declaration
from rules.queries.order import threats_to
from rules.queries.owed import dice_owed
from rules.queries.phrases import arrival_in_words, effect_in_short
from rules.queries.public_names import renamed
from rules.systems import system_of
from rules.tables import conditions
from tui.panes.cells import Run, width_of
from tui.panes.display import FightDisplay, Member, RosterRow, RosterWidths

_SPELLS_WATCHED = 3


class DmDisplay(FightDisplay):
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.title = fight.name
        self.system = system_of(fight)
        self.options = fight.options
        self.round, self.tick, self.ended = fight.round, fight.tick, fight.ended
        self.playing = fight.current
        self.lane_keys = list(fight.lanes)
        self.live_slots = fight.slots.values()
        self.past_slots = fight.past
        self.slots_played = fight.slots_played
        self.dice_owed = dice_owed(fight)
        self.owed = [
            OwedDie(owed.name, fight.combatants[owed.handle].lane, owed.die, owed.reason)
            for owed in self.dice_owed
        ]
        self.roster_source = fight.combatants

    def row(self, key: str) -> RosterRow:
        lane = self.fight.lanes[key]
        members = members_of(self.fight, lane)
        first = members[0]
        return RosterRow(
            name=lane.name,
            members=tuple(map(self._member, members)),
            arrival=arrival_in_words(first.prep) if first.is_waiting else "",
            secrets=self._secrets(lane, members),
            note=first.note,
        )

    def _member(self, who: Combatant) -> Member:
        effects = [
            effect_in_short(self.fight, effect)
            for effect in who.condition.effects
            if effect.name != conditions.CONCENTRATING
        ]
        return Member(
            who.handle,
            _as_shown(who.side),
            health.vitals_of(self.fight, who),
            "",
            who.stats.ac,
            tuple(effects),
        )

    def _secrets(self, lane: Lane, members: list[Combatant]) -> Iterator[Run]:
        first = members[0]
        if first.prep.surprised and self.round <= 1:
            yield "surprised", "warn"
        if any(who.is_hidden for who in members):
            yield "hidden", "alert"
        if len(members) == 1 and first.handle in self._public_names:
            yield f"seen as {self._public_names[first.handle]}", "dim"
        if first.stats.legendary and lane.active:
            yield f"{uses.left(first)[uses.LEGENDARY]} legendary", "warn"
        if first.is_foe and first.condition.targets and lane.active:
            yield f"on {','.join(first.condition.targets)}", "dim"
        if first.handle in self._concentrating:
            yield "concentrating", "spell"
        pending = [slot for slot in self.slots_by_lane[lane.key] if slot.pending]
        if first.is_event:
            yield f"event at {first.stats.at}", "dim"
        elif lane.declared:
            yield label_of(lane.declared), "spell" if kind_of(lane.declared) == "spell" else "dim"
        elif lane.active and not any(slot.kind == "spell" for slot in pending):
            yield (
                pending[0].label if pending else label_of(next_declaration(self.fight, lane)),
                "dim",
            )

    @cached_property
    def _public_names(self) -> dict[str, str]:
        return renamed(self.fight)

    @cached_property
    def _effects(self) -> list[Effect]:
        everyone = self.fight.combatants.values()
        return [each for who in everyone if who.condition.effects for each in who.condition.effects]

    @cached_property
    def _concentrating(self) -> set[str]:
        return {effect.by for effect in self._effects}

    def roster_widths(self) -> RosterWidths:
        lanes = self.fight.lanes.values()
        most = max((who.stats.max_hp or 0 for who in self.fight.combatants.values()), default=0)
        return RosterWidths(
            handle=max((_handles_width(lane.members) for lane in lanes), default=2),
            name=max((width_of(lane.name) for lane in lanes), default=0),
            hit_points=len(f"{most}/{most}"),
        )

    def side(self, key: str) -> Side | None:
        lane = self.fight.lanes.get(key)
        return _as_shown(self.fight.combatants[lane.members[0]].side) if lane else None

    def living_lanes(self) -> Collection[str]:
        return {
            lane.key
            for lane in self.fight.lanes.values()
            if lane.active
            or any(
                not (who.is_foe and health.is_dead(self.fight, who))
                for who in members_of(self.fight, lane)
            )
        }

    def effect_ends(self, keys: Iterable[str] | None = None) -> Iterable[Moment]:
        effects = self._effects
        if effects and keys is not None:
            bearers = (who for key in keys for who in members_of(self.fight, self.fight.lanes[key]))
            effects = [effect for who in bearers for effect in who.condition.effects]
        return [effect.ends for effect in effects if effect.ends]

    def reminders(self, brief: bool) -> Iterator[Run]:
        everyone = self.fight.combatants.values()
        if outcome := health.outcome(everyone):
            yield f"{outcome}: end closes the fight", "alert"
        for who in everyone:
            if dc := who.condition.concentration_dc:
                yield f"{who.name}: concentration DC {dc}, keep or break", "alert"
            if who.stats.legendary and health.fit(who) and not attacks.own_slot(self.fight, who):
                yield f"{who.name}: {uses.left(who)[uses.LEGENDARY]} legendary left", "warn"

        yield from self.holders_reminder()
        if not (self.owed and self.at_top):  # until the dice are in, who acts first is not known
            yield from self._spells_in_danger(brief)

    def forecast(self) -> str:
        return worth.forecast(self.fight)

    def _spells_in_danger(self, brief: bool) -> Iterator[Run]:
        for spell in [slot for slot in self.coming if slot.kind == "spell"][:_SPELLS_WATCHED]:
            enemies = threats_to(self.fight, self.fight.slots[spell.id], self.coming)
            whose = f"{spell.name}'s {spell.label}"
            if brief:
                yield f"{whose}: {len(enemies)} first", "spell"
            else:
                yield f"Before {whose}: {names.together(enemies) or 'no enemy'}", "spell"


def _as_shown(side: Side) -> Side:
    return "foe" if side == "event" else side


@lru_cache(maxsize=limits.COMBATANTS)
def _handles_width(handles: tuple[str, ...]) -> int:
    return width_of(names.handles_together(handles))
