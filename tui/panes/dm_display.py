"""The whole fight, for the DM's panes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules import limits
from rules.model.creature import Combatant, Side
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.players_view import OwedDie
from rules.model.slot_table import SlotTable
from rules.model.timeline import Lane, Moment, PlacedSlot, is_in_surprise, kind_of, label_of
from rules.parsing import names
from rules.queries import attacks, health, surprise, uses, xp
from rules.queries.lanes import declared_label, leader_of, members_of, next_declaration
from rules.queries.modifiers import armour_now
from rules.queries.order import held_among, standing_order, threats_to, upcoming
from rules.queries.owed import dice_owed, throws_for
from rules.queries.phrases import arrival_in_words, effect_in_short
from rules.queries.public_names import renamed
from rules.systems import system_of
from rules.tables import conditions
from rules.wording import counted
from tui.panes.cells import Run, width_of
from tui.panes.display import FightDisplay, Member, RosterRow, RosterWidths, ShownEffect
from tui.panes.roster import ALIGNED_HANDLE, handle_beside

_SPELLS_WATCHED = 3
_SURPRISED: Run = ("surprised", "warn")


class _KnownRow(NamedTuple):
    """A row of the roster, with all that it depends on besides the combatants."""

    lane: Lane
    slots: Sequence[PlacedSlot]
    shown_at: Moment | int  # the round; or the very moment, if it shows an effect's time left
    row: RosterRow


class _Overview(NamedTuple):
    """What takes a look at every combatant. Most steps change none, and so keep this."""

    public_names: Mapping[str, str]
    concentrating: Collection[str]  # handles
    legendary: list[Combatant]  # those with legendary actions
    outcome: str
    rows: dict[str, _KnownRow]


def _overview_of(fight: Fight) -> _Overview:
    everyone = fight.combatants.values()
    return _Overview(
        renamed(fight),
        {effect.by for who in everyone for effect in who.condition.effects},
        [who for who in everyone if who.stats.legendary],
        health.outcome(everyone),
        rows={},
    )


class DmDisplay(FightDisplay):
    def __init__(self, fight: Fight, last: "DmDisplay | None" = None) -> None:
        """`last` is the display before this one."""
        self.fight = fight
        is_same_roster = (
            last
            and last.fight.combatants is fight.combatants
            and last.system is system_of(fight)
            and last.options == fight.options
        )
        self._overview: _Overview = (
            last._overview if last and is_same_roster else _overview_of(fight)
        )
        self.title = fight.name
        self.system = system_of(fight)
        self.options = fight.options
        self.round, self.tick, self.ended = fight.round, fight.tick, fight.ended
        self.playing = fight.current
        self.lane_keys = list(fight.lanes)
        self._slots = SlotTable.of(fight.slots)
        self.live_slots = fight.slots.values()
        self.past_slots = fight.past
        self.slots_played = fight.slots_played
        self.dice_owed = dice_owed(fight)
        self.owed = [
            OwedDie(owed.name, fight.combatants[owed.handle].lane, owed.dice.text, owed.reason)
            for owed in self.dice_owed
        ]
        self.roster_source = fight.combatants

    @cached_property
    def coming(self) -> Sequence[PlacedSlot]:
        return [] if self.ended else upcoming(replace(self.fight, slots=self._slots))

    @cached_property
    def held(self) -> Sequence[PlacedSlot]:
        return held_among(self._slots.watched())

    def slots_of(self, key: str) -> Sequence[PlacedSlot]:
        return self._slots.of_lane(key)

    def row(self, key: str) -> RosterRow:
        lane, slots = self.fight.lanes[key], self.slots_of(key)
        known = self._overview.rows.get(key)
        if (
            known
            and (known.lane, known.slots) == (lane, slots)
            and known.shown_at in (self.now, self.round)
        ):
            return known.row
        row = self._row(lane)
        shown_at = self.now if row.effect_ends or _SURPRISED in row.secrets else self.round
        self._overview.rows[key] = _KnownRow(lane, slots, shown_at, row)
        return row

    def _row(self, lane: Lane) -> RosterRow:
        members = members_of(self.fight, lane)
        first = members[0]
        return RosterRow(
            name=lane.name,
            members=tuple([self._member(who) for who in members]),
            arrival=arrival_in_words(first.prep) if first.is_waiting else "",
            secrets=tuple(self._secrets(lane, members)),
            action=self._action(lane),
            note=first.note,
        )

    def _member(self, who: Combatant) -> Member:
        effects = [
            ShownEffect(
                effect.name, effect.condition, effect_in_short(self.fight, effect), effect.ends
            )
            for effect in who.condition.effects
            if effect.condition != conditions.CONCENTRATING
        ]
        vitals = health.vitals_of(self.fight, who)
        ac = armour_now(system_of(self.fight).edition, who)
        return Member(who.handle, _as_shown(who.side), vitals, "", ac, tuple(effects))

    def _action(self, lane: Lane) -> str:
        """What it is doing, or else will. A spell or a declaration is among its statuses."""
        playing = self.fight.current
        if playing and playing.lane == lane.key and playing.status == "now":
            return "" if playing.is_unnamed else playing.label
        pending = [slot for slot in self.slots_of(lane.key) if slot.pending]
        if not lane.active or lane.declared or any(slot.kind == "spell" for slot in pending):
            return ""
        if pending:
            return "" if self.fight.slots[pending[0].id].is_unnamed else pending[0].label
        who, declaration = leader_of(self.fight, lane), next_declaration(self.fight, lane)
        is_unnamed = self.system.scheduler.is_unnamed(who, declaration)
        return "" if is_unnamed else declared_label(self.fight, lane)

    def groups(self) -> Mapping[str, int]:
        return {
            lane.key: sum(
                len(f"{who.handle}:{who.stats.max_hp or -10} ")
                for who in members_of(self.fight, lane)
                if health.standing(who)
            )
            for lane in self.fight.lanes.values()
            if len(lane.members) > 1
        }

    def _secrets(self, lane: Lane, members: list[Combatant]) -> Iterator[Run]:
        first = members[0]
        if surprise.is_surprised(self.fight, first):
            yield _SURPRISED
        if any(who.is_hidden for who in members):
            yield "hidden", "alert"
        if len(members) == 1 and first.handle in self._overview.public_names:
            yield f"seen as {self._overview.public_names[first.handle]}", "dim"
        if first.stats.legendary and lane.active:
            yield f"{uses.left(first)[uses.LEGENDARY]} legendary", "warn"
        if first.is_foe and first.condition.targets and lane.active:
            yield f"on {','.join(first.condition.targets)}", "dim"
        if first.handle in self._overview.concentrating:
            yield "concentrating", "spell"
        if first.is_event:
            yield f"event at {first.stats.at}", "dim"
        elif lane.declared:
            yield label_of(lane.declared), "spell" if kind_of(lane.declared) == "spell" else "dim"

    def roster_widths(self) -> RosterWidths:
        lanes = self.fight.lanes.values()
        most = max((who.stats.max_hp or 0 for who in self.fight.combatants.values()), default=0)
        widths = {_widths_of(lane.members, lane.name) for lane in lanes}
        aligned = max((handle for handle, _ in widths if handle <= ALIGNED_HANDLE), default=0)
        labels = (max(handle, aligned) + 1 + name if handle else name for handle, name in widths)
        longest = max((name for _, name in widths), default=0)
        return RosterWidths(aligned, longest, max(labels, default=0), len(f"{most}/{most}"))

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

    def reminders(self, brief: bool) -> Iterator[Run]:
        if outcome := self._overview.outcome:
            yield f"{outcome}: end closes the fight", "alert"
        for check in throws_for(self.fight, "concentration"):
            name = self.fight.combatants[check.who].name
            yield f"{name}: concentration DC {check.peril.dc}, keep or break", "alert"
        for who in self._overview.legendary:
            if health.fit(who) and not attacks.own_slot(self.fight, who):
                yield f"{who.name}: {uses.left(who)[uses.LEGENDARY]} legendary left", "warn"
        yield from self.holders_reminder()
        if not (self.owed and self.at_top):  # until the dice are in, who acts first is not known
            yield from self._spells_in_danger(brief)

    def standing_order(self) -> Sequence[PlacedSlot]:
        return standing_order(self.fight, self.fight.lanes)

    def forecast(self) -> str:
        return xp.forecast(self.fight)

    def follows_new_dice(self, slot: PlacedSlot) -> bool:
        """Whether others will have rolled, or come round again, before this slot."""
        if surprise.is_under_way(self.fight):
            return not is_in_surprise(slot.tick)
        return slot.round > self.round and not self.clock.runs_on

    def _spells_in_danger(self, brief: bool) -> Iterator[Run]:
        for spell in [slot for slot in self.coming if slot.kind == "spell"][:_SPELLS_WATCHED]:
            enemies = threats_to(self.fight, self.fight.slots[spell.id], self.coming)
            whose = f"{spell.name}'s {spell.label}"
            if not enemies:
                if not self.follows_new_dice(spell):
                    yield f"{whose} is safe", "spell"
            elif brief:
                yield f"{counted(len(enemies), 'foe')} before {whose}", "spell"
            else:
                yield f"Before {whose}: {names.together(enemies)}", "spell"


def _as_shown(side: Side) -> Side:
    return "foe" if side == "event" else side


@lru_cache(maxsize=limits.COMBATANTS)
def _widths_of(handles: tuple[str, ...], name: str) -> tuple[int, int]:
    return width_of(handle_beside(handles, name)), width_of(name)
