"""Lanes that drop out of the order of play, and come back into it."""

from rules.draft import Draft
from rules.engine import dying, effects, sequences, use_spending
from rules.engine.loops import at_most, most_happenings
from rules.model.frozen import replace
from rules.model.throws import Throw
from rules.model.timeline import SEGMENTS_A_ROUND, Declaration, Moment, Slot
from rules.queries import health
from rules.queries.lanes import members_of
from rules.queries.order import simultaneous
from rules.tables import weapons


def settle(draft: Draft) -> None:
    """Follow up everyone who has dropped or got up, and whatever follows from that."""
    lanes_of_the_dying = []
    if draft.dying_changed and draft.rulings.death_saves_on_own_turn:
        lanes_of_the_dying = draft.lanes_of(
            who.handle for who in draft.present(draft.dying_changed)
        )
        draft.dying_changed = {}
    for key in lanes_of_the_dying:
        dying.clear_slots(draft, key)
    for _ in at_most(most_happenings(draft.fight), "seeing who can still act"):
        if not draft.fitness_changed:
            break
        handles = [who.handle for who in draft.present(draft.fitness_changed)]
        draft.fitness_changed = {}
        for handle in handles:
            if not health.fit(draft.who(handle)):
                effects.break_concentration(draft, handle)
        for key in draft.lanes_of(handles):
            follow_fitness(draft, key)
    for key in lanes_of_the_dying:
        dying.give_slot(draft, key)
    if draft.rate_changed:
        keys = draft.lanes_of(who.handle for who in draft.present(draft.rate_changed))
        draft.rate_changed = {}
        draft.timekeeper.follow_new_rates(draft, keys)
    for throw in list(draft.fight.throws.values()):
        if not (throw.is_for_lane or _is_still_needed(draft, throw)):
            draft.excuse(throw.key)


def _is_still_needed(draft: Draft, throw: Throw) -> bool:
    """Not if its owner is dead or gone, or if what it was for is over."""
    fight, who = draft.fight, draft.fight.combatants.get(throw.who)
    if who is None or health.is_dead(fight, who):
        return False
    if throw.reason == "attack":
        return throw.target in fight.combatants
    if throw.reason == "concentration":
        return bool(effects.upheld_by(draft, who.handle))
    if throw.reason == "death save":
        return health.state(fight, who) == "dying" and health.death_rule(fight) == "saves"
    return not throw.peril.ends or throw.peril.ends in who.condition.effect_names


def follow_fitness(draft: Draft, key: str) -> None:
    """Make a lane active if any of its members can act, and inactive if none can."""
    was_active, is_fit = draft.lane(key).active, health.fit(draft.leader(key))
    if is_fit and not was_active:
        _wake(draft, key)
    elif was_active and not is_fit:
        _fall(draft, key)
    if is_fit:
        _drop_acts_of_the_absent(draft, key)


def _drop_acts_of_the_absent(draft: Draft, key: str) -> None:
    """A member's own spell goes when that member drops or leaves. The others use their weapons."""
    lane = draft.lane(key)

    def is_lost(acts: Declaration) -> bool:
        doers = (act.by for act in acts if act.by)
        return any(by not in lane.members or not health.fit(draft.who(by)) for by in doers)

    if is_lost(lane.declared):
        lane = draft.put_lane(replace(lane, declared=(), hurt=False))
    weapon = (weapons.in_hand(draft.leader(key)),)
    if is_lost(lane.sequence.scored):
        draft.put_sequence(key, replace(lane.sequence, scored=weapon))
    for slot in draft.slots_of(key, "due", "held"):
        if is_lost(slot.acts):
            contents = draft.scheduler.slot_contents(sequences.situation_of(draft, key), weapon)
            draft.put_slot(slot.with_contents(contents))
            draft.say(f"{lane.name}: {contents.label} in place of {slot.label}", "alert")


def next_turn(draft: Draft, key: str) -> Moment:
    """When this lane's next turn comes or, if that is not known, would be likely to."""
    if due := draft.slots_of(key, "due"):
        return due[0].moment
    return draft.clock.likely_turn(draft.slots_of(key, "done", "now"), draft.fight.now)


def _fall(draft: Draft, key: str) -> None:
    """Take a lane's slots away. One on this very count is still played, even if it was held."""
    lane, current = draft.lane(key), draft.fight.current
    would_have_acted = next_turn(draft, key)
    # The merely disabled keep their lost slots on the timeline, to show what it cost them.
    only_disabled = any(map(health.on_the_field, members_of(draft.fight, lane)))
    still_acts = False
    for slot in draft.slots_of(key, "due", "held"):
        if current and simultaneous(slot, current):
            still_acts = True
        elif slot.kind == "spell":
            draft.say(f"{draft.doers_name(key, slot.acts)} loses {slot.label}", "alert")
            use_spending.pay_for(draft, replace(slot, status="lost"))
        elif only_disabled:
            draft.put_slot(replace(slot, status="lost"))
        else:
            draft.drop_slot(slot)
    draft.put_lane(replace(lane, active=False, spoiled=(), hurt=False))
    draft.excuse(key)
    if still_acts:
        would_have_acted = draft.clock.later(draft.fight.now, SEGMENTS_A_ROUND)
    effects.time_saves(draft, lane.members, would_have_acted)
    if not still_acts:
        effects.turn_lost(draft, lane.members, would_have_acted)


def lapse(draft: Draft, held: Slot) -> None:
    members = draft.lane(held.lane).members
    draft.put_slot(replace(held, status="lost"))
    draft.say(f"{held.name}'s held action lapses", "alert")
    effects.turn_ends(draft, members)


def lapse_holds_of_the_fallen(draft: Draft, coming: Slot | None, left: Slot | None) -> bool:
    """Whoever dropped on the count where it held must act before play leaves that count.

    True if any such action has just been lost.
    """
    if coming and left and simultaneous(coming, left):
        return False
    too_late = [slot for slot in draft.held() if not draft.lane(slot.lane).active]
    for slot in too_late:
        lapse(draft, slot)
        effects.turn_lost(draft, draft.lane(slot.lane).members, next_turn(draft, slot.lane))
    return bool(too_late)


def _wake(draft: Draft, key: str) -> None:
    dying.clear_slots(draft, key)
    for slot in draft.slots_of(key, "lost"):
        if slot.moment >= draft.fight.now and slot.kind != "spell":
            draft.drop_slot(slot)
    effects.time_saves(draft, draft.lane(key).members, None)
    draft.put_lane(replace(draft.lane(key), active=True))
    sequences.start_afresh(draft, key)
