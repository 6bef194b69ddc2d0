"""The order of play. Whatever takes bare slots serves the players' view as well."""

from collections.abc import Collection, Iterable, Mapping
from itertools import count, takewhile

from rules.clocks.clock import AnySlot, Clock
from rules.model.fight import Fight
from rules.model.slot_table import SlotTable
from rules.model.timeline import SURPRISE_ENDS, Lane, Moment, PlacedSlot, Slot
from rules.queries import health
from rules.queries.lanes import is_foe, leader_of, members_of
from rules.systems import system_of
from rules.systems.system import System

_NOT_YET = 2**62  # a slot that has not been played sorts after those that have


def is_top(clock: Clock, now: Moment, current: PlacedSlot | None) -> bool:
    """Whether the round's first slot is still to come."""
    return current is None and now[1] in (clock.top(now[0]), SURPRISE_ENDS)


def at_top(fight: Fight) -> bool:
    return is_top(system_of(fight).clock, fight.now, fight.current)


def in_order(slots: Iterable[AnySlot], lane_keys: Iterable[str]) -> list[AnySlot]:
    """Slots in order of play. `lane_keys` is the roster's order, which parts simultaneous ones."""
    place = dict(zip(lane_keys, count()))
    return sorted(
        slots,
        key=lambda slot: (
            slot.round,
            slot.tick,
            slot.played or _NOT_YET,
            slot.order,
            slot.rank,
            place.get(slot.lane, 0),
            slot.id,
        ),
    )


def every_slot(fight: Fight, since: int = 0) -> list[Slot]:
    """Every slot from that round on and every one scheduled, in order of play."""
    past = [slot for round_, slots in fight.past.items() if round_ >= since for slot in slots]
    return in_order([*past, *fight.slots.values()], fight.lanes)


def held_among(slots: Iterable[AnySlot]) -> list[AnySlot]:
    return [slot for slot in slots if slot.status == "held"]


def coming_among(
    slots: Collection[AnySlot], lane_keys: Iterable[str], clock: Clock
) -> list[AnySlot]:
    """The slots that `next` will come to, as things stand."""
    waiting = clock.kept_waiting(slot for slot in slots if slot.status == "held")
    due = [slot for slot in slots if slot.status == "due" and slot.lane not in waiting]
    return in_order(due, lane_keys)


def upcoming(fight: Fight) -> list[Slot]:
    slots = SlotTable.of(fight.slots)
    slots.follow_roster(fight.lanes)
    return list(slots.due(but_for=system_of(fight).clock.kept_waiting(held_among(slots.watched()))))


def simultaneous(one: PlacedSlot, other: PlacedSlot) -> bool:
    """A tiebreak parts only those who were in it."""
    if one.tick != other.tick or one.round != other.round or one.order != other.order:
        return False
    if one.is_alone or other.is_alone:
        return False
    return one.rank == other.rank or not one.rank or not other.rank


def lapsing_with_round(held: list[AnySlot], system: System) -> list[AnySlot]:
    return [] if system.rulings.holds_until_next_turn else system.clock.lapsing(held)


def about_to_lapse(slots: Collection[AnySlot], round_: int, system: System) -> list[AnySlot]:
    """The held slots that the next step would make lapse, by ending the round."""
    lapsing = lapsing_with_round(held_among(slots), system)
    if lapsing and any(slot.status == "due" and slot.round == round_ for slot in slots):
        return []
    return lapsing


def threats_to(fight: Fight, spell: Slot, coming: Iterable[PlacedSlot]) -> list[str]:
    """The enemies whose blows could still spoil this spell. `coming` is `upcoming(fight)`."""
    scheduler = system_of(fight).scheduler
    caster = leader_of(fight, fight.lanes[spell.lane])
    before = list(
        takewhile(lambda slot: slot.id != spell.id and slot.moment <= spell.moment, coming)
    )
    if fight.current and fight.current.status == "now":
        before.append(fight.current)
    keys = {
        slot.lane for slot in before if scheduler.under_fire(spell, slot.moment, slot) != "safe"
    }
    keys.update(slot.lane for slot in held_among(fight.slots.values()))
    return [
        lane.name
        for key, lane in fight.lanes.items()
        if key in keys and is_foe(fight, lane) != caster.is_foe
    ]


def standing_order(fight: Fight, lanes: Mapping[str, Lane]) -> list[Slot]:
    """Where the order is fixed: those lanes' slots that will come again on the same counts."""
    slots = (slot for slot in fight.slots.values() if slot.lane in lanes)
    acting = {key for key, lane in lanes.items() if lane.active or _has_a_death_save(fight, lane)}
    again = [slot for slot in slots if slot.lane in acting and slot.sequence == fight.round]
    # One that was held or delayed goes back to its own count, which this round does not show.
    was_moved = any(slot.is_moved or lanes[slot.lane].sequence.is_delayed for slot in again)
    is_whole = len(again) == len(acting)
    return in_order(again, lanes) if is_whole and not was_moved else []


def _has_a_death_save(fight: Fight, lane: Lane) -> bool:
    return any(health.saves_on_own_turn(fight, who) for who in members_of(fight, lane))
