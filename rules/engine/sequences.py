"""From a lane's die to its slots: opening a sequence, getting the die, and scheduling."""

from rules.clocks.clock import Clock
from rules.draft import Draft
from rules.engine import sides, slots
from rules.model.frozen import replace
from rules.model.throws import Throw
from rules.model.timeline import Lane, Slot, SlotContents, SlotStatus, Term
from rules.queries.lanes import a_player_rolls, is_foe, leader_of, next_declaration, tiebreak_rank
from rules.queries.phrases import arithmetic_of, sum_in_words
from rules.queries.surprise import has_disadvantage, head_start
from rules.systems.scheduler import Plan, Situation
from rules.tables import weapons

_AFTER_ANY_TIE = 1_000


def situation_of(draft: Draft, key: str) -> Situation:
    fight, lane = draft.fight, draft.lane(key)
    rival_face = fight.side_die(not is_foe(fight, lane))
    who = leader_of(fight, lane)
    won = head_start(fight, who)
    return Situation(who, lane.sequence, fight.now, fight.options, draft.clock, rival_face, won)


def own_slots(draft: Draft, key: str, *statuses: SlotStatus) -> list[Slot]:
    """The slots of a lane's present sequence."""
    number = draft.sequence(key).number
    return [slot for slot in draft.slots_of(key, *statuses) if slot.sequence == number]


def standing_label(draft: Draft, key: str) -> str:
    """What the lane has rolled for, or else will."""
    lane = draft.lane(key)
    declaration = lane.sequence.scored or next_declaration(draft.fight, lane)
    return draft.scheduler.label(draft.leader(key), declaration)


def anchor_now(draft: Draft, key: str) -> int:
    """The anchor of whoever starts afresh at this moment."""
    costs_a_round = draft.rulings.surprise == "a round" and draft.fight.round <= 1
    if costs_a_round and draft.leader(key).prep.surprised:
        return max(draft.fight.tick, draft.clock.after_surprise())
    return draft.fight.tick


def is_surprised(draft: Draft, key: str) -> bool:
    return draft.sequence(key).anchor == draft.clock.after_surprise()


# Getting a die


def start_afresh(draft: Draft, key: str) -> None:
    """Open a sequence from this moment, for a lane that joins, wakes or has lost a spell."""
    sequence = draft.clock.afresh(draft.sequence(key), anchor_now(draft, key), draft.fight.now[0])
    draft.put_sequence(key, sequence)
    if sequence.scored:
        schedule(draft, key)
    else:
        begin(draft, key)


def begin(draft: Draft, key: str) -> None:
    """Get an open sequence its die: ask a player, roll for a foe, or use the one that stands."""
    lane = draft.lane(key)
    if lane.sequence.scored or draft.fight.owed_by(key) == "tiebreak":
        return
    if not lane.active or draft.timekeeper.sits_out(draft, key):
        draft.excuse(key)
    elif lane.sequence.face is not None:
        score(draft, key, quietly=True)
    elif draft.leader(key).is_event or not draft.scheduler.needs_die(
        next_declaration(draft.fight, lane)
    ):
        score(draft, key)
    elif face := _unasked_die(draft, lane):
        take_die(draft, key, face)
    else:
        draft.owe(Throw("initiative", key))


def begin_all(draft: Draft) -> None:
    for key in list(draft.fight.lanes):
        begin(draft, key)


def _unasked_die(draft: Draft, lane: Lane) -> int | None:
    """The lane's die, unless a player has to give it."""
    if draft.scheduler.by_sides(draft.options):
        return sides.face_for(draft, lane.key)
    if draft.fight.round and not a_player_rolls(draft.fight, lane):
        return roll_die(draft, lane.key)
    return None


def roll_die(draft: Draft, key: str) -> int:
    """Roll a lane's initiative for it."""
    lane = draft.lane(key)
    face = draft.die(draft.scheduler.die, lane.name)
    if has_disadvantage(draft.fight, draft.leader(key)):
        return with_disadvantage(draft, key, face)
    return face


def with_disadvantage(draft: Draft, key: str, face: int) -> int:
    """Roll a second die, and keep the lower."""
    lane = draft.lane(key)
    other = draft.die(draft.scheduler.die, lane.name)
    draft.say(f"{lane.name} is surprised: the lower of {face} and {other}", "roll")
    return min(face, other)


def take_die(draft: Draft, key: str, face: int) -> None:
    """A sequence's die, or the correction of one."""
    sequence = replace(draft.sequence(key), face=face)
    draft.put_sequence(key, sequence)
    if sequence.scored:
        schedule(draft, key)
    else:
        score(draft, key)


def take_side_die(draft: Draft, foes: bool, face: int) -> None:
    """A side's die, or the correction of one. Either may move everyone's slots."""
    sides.record(draft, foes, face)
    for lane in list(draft.fight.lanes.values()):
        if lane.active and lane.sequence.scored and lane.sequence.face is not None:
            take_die(draft, lane.key, draft.fight.side_die(is_foe(draft.fight, lane)))
        else:
            begin(draft, lane.key)


# Scheduling


def score(draft: Draft, key: str, quietly: bool = False) -> None:
    """Schedule the sequence for whatever is declared now."""
    lane = draft.lane(key)
    declaration = next_declaration(draft.fight, lane)
    sequence = replace(lane.sequence, scored=declaration, rolled_at=draft.fight.tick)
    draft.put_sequence(key, sequence)
    draft.excuse(key)
    made = schedule(draft, key, relabel=True, quietly=quietly)
    # Whoever comes too late for a slot keeps the declaration for the next round.
    if made and lane.declared:
        draft.put_lane(replace(draft.lane(key), declared=()))


def refresh(draft: Draft, key: str) -> None:
    """Schedule again a sequence that is rolled and not yet begun, as figures have changed."""
    lane = draft.lane(key)
    if lane.active and lane.sequence.scored and not lane.sequence.begun:
        is_for_weapon = lane.sequence.scored == (weapons.in_hand(draft.leader(key)),)
        only_attacks = all(slot.kind == "attack" for slot in draft.slots_of(key, "due"))
        schedule(draft, key, relabel=is_for_weapon and only_attacks)


def schedule_later(draft: Draft, key: str, counts: int) -> None:
    """Schedule a rolled sequence again with a delay, which must not cost it the next slot."""
    sequence, coming = draft.sequence(key), draft.slots_of(key, "due")[0]
    draft.put_sequence(
        key, replace(sequence, later=sequence.later + counts, promised=coming.index + 1)
    )
    schedule(draft, key)


def schedule(draft: Draft, key: str, relabel: bool = False, quietly: bool = False) -> list[Slot]:
    """Replace the sequence's slots that are still due. Those played, held or lost stand.

    With `relabel`, what is done in them is replaced as well as when.
    """
    own = own_slots(draft, key)
    replaceable = _replaceable(draft.lane(key), own, relabel)
    settled = {slot.index for slot in own} - replaceable.keys()
    situation = situation_of(draft, key)
    plans = (
        [_event_plan(situation)] if situation.who.is_event else draft.scheduler.schedule(situation)
    )
    kept = draft.timekeeper.contents_to_keep(plans[0], list(replaceable.values()), settled, relabel)
    earliest = draft.clock.earliest(draft.slots_of(key, "due"), situation.sequence, situation.round)
    made = []
    for index, plan in enumerate(plans):
        if index in settled or plan.is_before(earliest, draft.clock):
            continue
        if kept:
            plan = plan._replace(contents=kept.pop(0))
        made.append(draft.put_slot(slot_for(draft, key, plan, index, replaceable.pop(index, None))))
    for left_over in replaceable.values():
        draft.drop_slot(left_over)
    if not (quietly or situation.who.is_event):
        _announce(draft, key, made, plans[0])
    return made


def _event_plan(situation: Situation) -> Plan:
    """It comes after whoever else has that count."""
    who = situation.who
    count = situation.clock.next_time_at(who.stats.at or 0, situation.sequence, situation.now)
    contents = SlotContents("action", situation.sequence.scored, "event", is_unnamed=True)
    return Plan(contents, (Term(count, "each round"),), order=_AFTER_ANY_TIE)


def _replaceable(lane: Lane, own: list[Slot], relabel: bool) -> dict[int, Slot]:
    """By index: the slots of the sequence that scheduling it again may move."""
    # A spoiled spell moves with a corrected die, since it may yet be kept.
    keepable = [] if relabel or lane.sequence.begun else [each.slot for each in lane.spoiled]
    return {
        slot.index: slot
        for slot in own
        if slot.status == "due" or (slot.id in keepable and slot.index >= 0)
    }


def slot_for(
    draft: Draft, key: str, plan: Plan, index: int = 0, replaces: Slot | None = None
) -> Slot:
    clock, lane = draft.clock, draft.lane(key)
    round_, now = draft.fight.now
    tick, terms = plan.tick(clock), plan.terms
    rank = tiebreak_rank(lane, tick)
    if plan.is_before(now, clock):
        terms = slots.pushed_terms(clock, terms, tick, now, f"as {clock.at(tick)} has passed")
        tick, rank = now, ()
    return Slot(
        id=replaces.id if replaces else draft.new_slot_id(),
        status=replaces.status if replaces else "due",
        lane=key,
        name=lane.name,
        round=clock.round_of(tick, round_ + plan.rounds_on),
        tick=tick,
        **plan.contents._asdict(),
        terms=terms,
        starts=plan.starts,
        sequence=lane.sequence.number,
        index=index,
        order=plan.order,
        rank=rank,
        share=plan.share,
        paid=replaces.paid if replaces else (),
    )


def _announce(draft: Draft, key: str, made: list[Slot], first: Plan) -> None:
    """Show the arithmetic of a sequence that has just been scheduled."""
    if made:
        text = _slots_in_words(draft.clock, made, first)
    else:
        text = "surprised this round" if is_surprised(draft, key) else "no slot is left this round"
        if not first.edge:
            text = f"{sum_in_words(first.terms)}, but {text}"
    lane = draft.lane(key)
    draft.say(f"{lane.name}: {text}", "roll")


def _slots_in_words(clock: Clock, made: list[Slot], first: Plan) -> str:
    head, *rest = made
    if first.edge:
        text = f"{head.full_label}, {arithmetic_of(clock, head)}"
    elif head.index:
        text = f"{sum_in_words(first.terms)}; still to come: {clock.at(head.tick)}"
    else:
        text = arithmetic_of(clock, head)
    later = []
    for slot in rest:
        at = clock.at(slot.tick)
        later.append(f"off-hand {at}" if slot.kind == "off-hand" else str(at))
    return f"{text}, then {', '.join(later)}" if later else text
