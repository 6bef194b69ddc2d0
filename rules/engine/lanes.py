"""Lanes that drop out of the order and come back into it."""

from rules import health, queries
from rules.draft import Draft
from rules.engine import effects, sequences
from rules.model import Moment
from rules.systems.protocol import SEGMENTS_A_ROUND


def settle(d: Draft) -> None:
    """Follow up everyone who has dropped or got up, and whatever follows from that."""
    while d.stirred:
        handles = [handle for handle in d.stirred if handle in d.fight.combatants]
        d.stirred = {}
        for handle in handles:
            if not health.fit(d.who(handle)):
                effects.break_concentration(d, handle)
        for key in d.lanes_of(handles):
            refit(d, key)
    retimed, d.retimed = d.retimed, {}
    # In the middle of a rolled round, a new rate waits for the next roll.
    if retimed and (d.system.running or queries.at_top(d.fight)):
        present = filter(d.fight.combatants.__contains__, retimed)
        for key in d.lanes_of(present):
            sequences.refresh(d, key)


def refit(d: Draft, key: str) -> None:
    lane = d.lane(key)
    able = health.fit(queries.leader(d.fight, lane))
    if able and not lane.active:
        _wake(d, key)
    elif lane.active and not able:
        fall(d, key)


def next_turn(d: Draft, key: str) -> Moment:
    """When this lane's next turn comes or, if that is not known, would be likely to."""
    now = d.fight.now
    for slot in d.slots_of(key, "due"):
        return slot.moment
    if not d.system.running:
        for slot in d.slots_of(key, "done", "now"):
            return now[0] + 1, slot.tick
    return d.system.later(now, SEGMENTS_A_ROUND)


def fall(d: Draft, key: str, for_good: bool = False) -> None:
    """Take a lane's slots away. One on this very count is still played, unless `for_good`."""
    lane, current, would_be = d.lane(key), d.fight.current, next_turn(d, key)
    upright = any(
        health.standing(who) and not who.arrives for who in queries.members(d.fight, lane)
    )
    still_acts = False
    for slot in d.slots_of(key, "due", "held"):
        if (
            current
            and slot.status == "due"
            and queries.simultaneous(slot, current)
            and not for_good
        ):
            still_acts = True
        elif for_good or not (upright or slot.kind == "spell"):
            d.drop_slot(slot)
        else:
            d.change_slot(slot, status="lost")
            if slot.kind == "spell":
                d.say(f"{lane.name} loses {slot.label}", "alert")
    d.change_lane(key, active=False, owes="", spoiled=(), hurt=False)
    if not still_acts:
        effects.turn_lost(d, lane.members, would_be)


def _wake(d: Draft, key: str) -> None:
    for slot in d.slots_of(key, "lost"):
        if slot.moment >= d.fight.now and slot.kind != "spell":
            d.drop_slot(slot)
    d.change_lane(key, active=True)
    sequences.start_afresh(d, key)
