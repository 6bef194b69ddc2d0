"""Moving the fight on: from slot to slot, past the ends of effects, into the next round."""

from heapq import heappop
from itertools import groupby
from math import ceil

from msgspec.structs import replace

from rules import health, queries
from rules.draft import Draft
from rules.engine import effects, lanes, sequences, wounds
from rules.model import START, Moment, Sequence, Slot, Term
from rules.parsing.names import together
from rules.systems.protocol import SEGMENTS_A_ROUND


def advance(d: Draft) -> None:
    """Go to the next slot. Stop short at the top of a round that is rolled, or for a die."""
    before = d.fight.current
    leave(d)
    lanes.settle(d)
    while not d.owing:
        slot, round_ = d.next_due(), d.fight.round
        if slot and slot.round > round_:
            slot = None
        target = slot.moment if slot else (round_ + 1, d.system.top(round_ + 1))
        if d.alarms and d.alarms[0][0] <= target and d.alarms[0][0][0] <= round_:
            _ring(d, d.alarms[0][0])
        elif slot:
            _arrive(d, slot, before)
            return
        else:
            _close_round(d)
            open_round(d, round_ + 1)
            if d.system.rerolls(d.fight.options) or d.next_due() is None:
                return


def leave(d: Draft) -> None:
    """End the current slot."""
    slot = d.fight.current
    d.set(turn=None, blows=None)
    if slot is None or slot.status == "held":
        return
    if slot.status == "now":
        d.change_slot(slot, status="done")
    if lane := d.fight.lanes.get(slot.lane):
        effects.turn_ends(d, lane.members)


def give_back(d: Draft) -> None:
    """Make the current slot due again, as if its turn had not come."""
    if slot := d.fight.current:
        d.change_slot(slot, status="due", played=0)
        d.change_sequence(slot.lane, begun=bool(d.slots_of(slot.lane, "done", "held")))
        d.set(turn=None)


def take_turn(d: Draft, slot: Slot) -> Slot:
    d.set(turn=slot.id, slots_played=d.fight.slots_played + 1)
    return d.put_slot(replace(slot, status="now", played=d.fight.slots_played))


def _move_to(d: Draft, moment: Moment) -> None:
    by = moment[1] - d.fight.tick
    d.set(round=moment[0], tick=moment[1])
    if not (by and d.system.running):
        return
    # A holder's later slots stay as far ahead as they were, so none falls into the past.
    for key in dict.fromkeys(d.fight.slots[id_].lane for id_ in d.held):
        sequences.put_off(d, key, by, "held")
        old = d.lane(key).sequence
        d.change_sequence(
            key,
            anchor=old.anchor + by,
            last=old.last + by,
            first=old.first + by,
            rolled_at=old.rolled_at + by,
        )


def _arrive(d: Draft, slot: Slot, before: Slot | None) -> None:
    _move_to(d, slot.moment)
    slot = take_turn(d, slot)
    after = d.next_due()
    tied = any(other and queries.simultaneous(slot, other) for other in (before, after))
    what = f"{slot.label} lands" if slot.kind == "spell" else slot.label
    where = queries.count_of(d.fight, slot)
    d.say(f"{slot.name} {where}: {what}{' (simultaneous)' * tied}", "turn")
    lane = d.lane(slot.lane)
    has_cast = slot.kind == "spell" or (lane.has_cast and lane.sequence.begun)
    if has_cast != lane.has_cast:
        d.change_lane(lane.key, has_cast=has_cast)
    effects.turn_starts(d, lane.members)
    if slot.sequence == lane.sequence.number:
        _carry_on(d, slot)
    lanes.settle(d)


def _carry_on(d: Draft, slot: Slot) -> None:
    """Note that a sequence has begun. On a running count, its last slot opens the next."""
    key = slot.lane
    sequence = d.lane(key).sequence
    if not sequence.begun:
        sequence = d.change_sequence(key, begun=True, first=slot.tick).sequence
    if not d.system.running:
        return
    d.change_lane(key, spoiled=())
    if not d.slots_of(key, "due"):
        lane = d.change_lane(key, sequence=Sequence(sequence.number + 1, sequence.first, slot.tick))
        if lane.has_cast and lane.active and not lane.declared:
            d.say(f"{lane.name} is back to {sequences.standing_label(d, key)}")
        sequences.begin(d, key)


def _ring(d: Draft, moment: Moment) -> None:
    """Let effects recur and end, as far as this moment."""
    _move_to(d, max(moment, d.fight.now))
    bearers: dict[str, None] = {}
    while d.alarms and d.alarms[0][0] <= moment:
        bearers[heappop(d.alarms)[1]] = None
    for handle in filter(d.fight.combatants.__contains__, bearers):
        _recur(d, handle, moment)
    effects.end(d, bearers, lambda effect: effect.ends is not None and effect.ends <= moment)
    lanes.settle(d)


def _recur(d: Draft, handle: str, moment: Moment) -> None:
    who = d.who(handle)
    due = [effect for effect in who.effects if effect.recurs and effect.recurs <= moment]
    if not due:
        return
    again = d.system.later(d.fight.now, SEGMENTS_A_ROUND)
    d.change(
        handle, effects=tuple(replace(e, recurs=again) if e in due else e for e in who.effects)
    )
    for effect in due:
        for text, apply in ((effect.damage, wounds.hurt), (effect.heal, wounds.heal)):
            if text and health.state(d.who(handle), d.fight.options) != "dead":
                points = wounds.amount(d, text, f"{who.name}'s {effect.name} does")
                apply(d, handle, points, f" from {effect.name}")


def _close_round(d: Draft) -> None:
    if not d.system.running:
        for slot in [d.fight.slots[id_] for id_ in d.held]:
            d.change_slot(slot, status="lost")
            d.say(f"{slot.name}'s held action lapses", "alert")
            effects.turn_ends(d, d.lane(slot.lane).members)
    round_ = d.fight.round
    over = [s for s in d.fight.slots.values() if s.round <= round_ and not s.pending]
    # An action that was held across rounds and then lost belongs to the round it was due in.
    for number, slots in groupby(queries.in_order(d.fight, over), lambda slot: slot.round):
        d.own("past")[number] = (*d.fight.past.get(number, ()), *slots)
    for slot in over:
        d.drop_slot(slot)


def open_round(d: Draft, number: int) -> None:
    system, first = d.system, not d.fight.round
    top = (number, system.top(number))
    _move_to(d, top)
    d.say(f"Round {number}", "round")
    if not (first or system.running):
        _renew_sequences(d)
    for who in list(d.fight.combatants.values()):
        if 0 < who.arrives <= number:
            d.change(who.handle, arrives=0)
        elif not first and not health.standing(who):
            if health.state(who, d.fight.options) == "dying":
                wounds.languish(d, who)
    if arrived := [d.who(handle).name for handle in d.stirred if health.fit(d.who(handle))]:
        d.say(f"Arriving: {together(arrived)}", "alert")
    _ring(d, top)
    if first or not system.running:
        if system.declares(d.fight.options):
            _recall_declarations(d)
        for key in list(d.fight.lanes):
            sequences.begin(d, key)
    place_portions(d)


def _renew_sequences(d: Draft) -> None:
    round_, top = d.fight.now
    rerolls = d.system.rerolls(d.fight.options)
    d.set(sides=(0, 0))
    for lane in list(d.fight.lanes.values()):
        if rerolls:
            lane = replace(lane, tie=None, tiebreak=(), earlier_ties=())
        sequence = Sequence(round_, top, face=None if rerolls else lane.sequence.face)
        spoiled = tuple(each for each in lane.spoiled if each.slot in d.fight.slots)
        d.put_lane(replace(lane, sequence=sequence, spoiled=spoiled, hurt=False))


def _recall_declarations(d: Draft) -> None:
    declared: dict[str, list[str]] = {}
    for lane in d.fight.lanes.values():
        if not lane.active or any(s.round > d.fight.round for s in d.slots_of(lane.key, "due")):
            continue
        label = sequences.standing_label(d, lane.key)
        declared.setdefault(label, []).append(lane.name)
        if lane.has_cast and not lane.declared:
            d.say(f"{lane.name} is back to {label}", "alert")
    if declared:
        each = (f"{together(names)} {label}" for label, names in declared.items())
        d.say(f"Declared: {'; '.join(each)}")


def place_portions(d: Draft) -> None:
    """Until a round's first slot, keep each part-round spell after its share of the slots."""
    if not queries.at_top(d.fight):
        return
    due = [s for s in d.fight.slots.values() if s.status == "due" and s.round == d.fight.round]
    portions = [slot for slot in due if slot.share]
    if not portions:
        return
    ticks = sorted(s.tick for s in due if not s.share and isinstance(d.system.at(s.tick), int))
    for slot in portions:
        tick = ticks[ceil(round(slot.share * len(ticks), 3)) - 1] if ticks else START
        if tick != slot.tick:
            why = f"after {slot.share:.0%} of the round's slots"
            terms = (slot.terms[0], Term(0, why))
            d.change_slot(slot, tick=tick, order=1, terms=terms)
