"""From a lane's die to its slots: opening a sequence, asking for the die, and scheduling."""

from msgspec.structs import replace

from rules import queries
from rules.draft import Draft
from rules.engine import sides
from rules.model import END, Kind, Sequence, Slot, Term
from rules.systems.protocol import Plan, Situation, label_of
from rules.tables import weapons


def ask(d: Draft, key: str) -> Situation:
    fight, lane = d.fight, d.lane(key)
    rival = fight.sides[not queries.is_foe(fight, lane)]
    return Situation(queries.leader(fight, lane), lane.sequence, fight.now, fight.options, rival)


def anchor_now(d: Draft, key: str) -> int:
    """The anchor of whoever starts afresh at this moment."""
    surprised = d.fight.round <= 1 and queries.leader(d.fight, d.lane(key)).surprised
    return max(d.fight.tick, d.system.after_surprise()) if surprised else d.fight.tick


def start_afresh(d: Draft, key: str) -> None:
    """Open a sequence from this moment, for a lane that joins, wakes or has lost a spell."""
    old, anchor = d.lane(key).sequence, anchor_now(d, key)
    if d.system.running:
        rolled = old.face is not None
        sequence = Sequence(old.number + rolled, anchor, delay=0 if rolled else old.delay)
    else:
        sequence = replace(old, number=d.fight.now[0], anchor=anchor)
    d.change_lane(key, sequence=sequence)
    if sequence.scored:
        schedule(d, key)
    else:
        begin(d, key)


def begin(d: Draft, key: str) -> None:
    """Get an open sequence its die: ask a player, roll for a foe, or use the one that stands."""
    fight, system, lane = d.fight, d.system, d.lane(key)
    if lane.sequence.scored or lane.owes == "tiebreak":
        return
    if not lane.active or _sits_out(d, key):
        d.change_lane(key, owes="")
    elif lane.sequence.face is not None:
        score(d, key, quietly=True)
    elif not system.needs_die(queries.declaration(fight, lane)):
        score(d, key)
    elif face := _unasked_die(d, key):
        take_die(d, key, face)
    else:
        d.change_lane(key, owes="initiative")


def _unasked_die(d: Draft, key: str) -> int | None:
    lane = d.lane(key)
    if d.system.by_sides(d.fight.options):
        return sides.face(d, key)
    rolls_itself = d.fight.round and not queries.asks(d.fight, lane)
    return d.die(d.system.die, lane.name) if rolls_itself else None


def take_side_die(d: Draft, foes: bool, face: int) -> None:
    """A side's die, or the correction of one. Either may move everyone's slots."""
    sides.record(d, foes, face)
    for lane in list(d.fight.lanes.values()):
        if lane.active and lane.sequence.scored and lane.sequence.face is not None:
            take_die(d, lane.key, d.fight.sides[queries.is_foe(d.fight, lane)])
        else:
            begin(d, lane.key)


def _sits_out(d: Draft, key: str) -> bool:
    """Holding on a running count, deep in a long spell, or surprised for the whole round."""
    if d.system.running:
        return d.waits(key)
    surprised = d.lane(key).sequence.anchor == d.system.after_surprise()
    if surprised and d.system.rerolls(d.fight.options):
        return True
    return any(slot.moment >= (d.fight.now[0], END) for slot in d.slots_of(key, "due"))


def take_die(d: Draft, key: str, face: int) -> None:
    """A sequence's die, or the correction of one."""
    if d.change_sequence(key, face=face).sequence.scored:
        schedule(d, key)
    else:
        score(d, key)


def score(d: Draft, key: str, quietly: bool = False) -> None:
    """Schedule the sequence with whatever is declared now."""
    lane = d.lane(key)
    declared = queries.declaration(d.fight, lane)
    sequence = replace(lane.sequence, scored=declared, rolled_at=d.fight.tick)
    d.put_lane(replace(lane, sequence=sequence, owes=""))
    # Whoever comes too late for a slot keeps the declaration for the next round.
    if schedule(d, key, relabel=True, quietly=quietly) and lane.declared:
        d.change_lane(key, declared=())


def schedule(d: Draft, key: str, relabel: bool = False, quietly: bool = False) -> list[Slot]:
    """Replace the sequence's slots that are still due. Those played, held or lost stand.

    In a round, a slot keeps the action that was last declared for it, unless `relabel`.
    """
    system, asked = d.system, ask(d, key)
    sequence = asked.sequence
    own = [slot for slot in d.slots_of(key) if slot.sequence == sequence.number]
    # A spoiled spell moves with a corrected die, since it may yet be kept.
    keepable = () if relabel or sequence.begun else [each.slot for each in d.lane(key).spoiled]
    due = {s.index: s for s in own if s.status == "due" or (s.id in keepable and s.index >= 0)}
    settled = {slot.index for slot in own} - due.keys()
    plans = system.schedule(asked)
    outfits: list[tuple[Kind, str]] = []
    if not system.running:
        outfits = [(slot.kind, slot.label) for slot in due.values()]
        if relabel or not (outfits or settled):
            blow_struck = 0 in settled and plans[0].kind == "attack"
            outfits = [] if blow_struck else [(plans[0].kind, plans[0].label)]
    earliest = sequence.anchor
    if not system.running:
        earliest = queries.earliest(d.slots_of(key, "due"), sequence, asked.now[0])
    made = []
    for index, plan in enumerate(plans):
        passed = not plan.rounds_on and system.tick(plan) < earliest
        if index in settled or passed:
            continue
        if outfits:
            kind, label = outfits.pop(0)
            plan = plan._replace(kind=kind, label=label)
        old = due.pop(index, None)
        slot = _slot(d, key, old.id if old else d.new_slot_id(), index, plan)
        made.append(d.put_slot(replace(slot, status=old.status) if old else slot))
    for slot in due.values():
        d.drop_slot(slot)
    if not quietly:
        _announce(d, key, made, plans[0])
    return made


def refresh(d: Draft, key: str) -> None:
    """Schedule again a sequence that is rolled and not yet begun."""
    lane = d.lane(key)
    if lane.active and lane.sequence.scored and not lane.sequence.begun:
        armed = lane.sequence.scored == (weapons.in_hand(queries.leader(d.fight, lane)),)
        blows = all(slot.kind == "attack" for slot in d.slots_of(key, "due"))
        schedule(d, key, relabel=armed and blows)


def _slot(d: Draft, key: str, id_: int, index: int, plan: Plan) -> Slot:
    system, lane, (round_, now) = d.system, d.lane(key), d.fight.now
    tick, terms = system.tick(plan), plan.terms
    rank = queries.rank(lane, tick)
    if tick < now and not plan.rounds_on:
        terms = _pushed(d, terms, tick, now, f"as {system.at(tick)} has passed")
        tick, rank = now, ()
    return Slot(
        id=id_,
        lane=key,
        name=lane.name,
        round=system.round_of(tick, round_ + plan.rounds_on),
        tick=tick,
        label=plan.label,
        terms=terms,
        kind=plan.kind,
        starts=plan.starts,
        sequence=lane.sequence.number,
        index=index,
        order=plan.order,
        rank=rank,
        share=plan.share,
    )


def _announce(d: Draft, key: str, made: list[Slot], first: Plan) -> None:
    name, system = d.lane(key).name, d.system
    if not made:
        surprised = d.lane(key).sequence.anchor == system.after_surprise()
        why = "surprised" if surprised else "no slot is left"
        total = "" if first.edge else f"{queries.sum_of(first.terms)}, but "
        d.say(f"{name}: {total}{why} this round", "roll")
        return
    head, *rest = made
    text = queries.arithmetic(d.fight, head)
    if first.edge:
        text = f"{head.label}, {text}"
    elif head.index:
        text = f"{queries.sum_of(first.terms)}; still to come: {system.at(head.tick)}"
    if rest:
        counts = (f"{'off-hand ' * (s.kind == 'off-hand')}{system.at(s.tick)}" for s in rest)
        text += f", then {', '.join(counts)}"
    d.say(f"{name}: {text}", "roll")


def _pushed(d: Draft, terms: tuple[Term, ...], old: int, new: int, why: str) -> tuple[Term, ...]:
    """The arithmetic of a slot that moves. To or from a round's edge, there is only a reason."""
    before, after = d.system.at(old), d.system.at(new)
    if isinstance(before, str) or isinstance(after, str) or not any(t.value for t in terms):
        return (Term(0, why),)
    if terms[-1].label == why:
        return (*terms[:-1], Term(terms[-1].value + after - before, why))
    return (*terms, Term(after - before, why))


def moved(d: Draft, slot: Slot, by: int, why: str) -> Slot:
    """The slot, `by` ticks later, with that in its arithmetic."""
    system = d.system
    return replace(
        slot,
        tick=slot.tick + by,
        round=system.round_of(slot.tick + by, d.fight.now[0]),
        starts=None if slot.starts is None else slot.starts + by,
        terms=_pushed(d, slot.terms, slot.tick, slot.tick + by, why),
    )


def put_off(d: Draft, key: str, by: int, why: str) -> list[Slot]:
    """Move all of a lane's due slots later."""
    return [d.put_slot(moved(d, slot, by, why)) for slot in d.slots_of(key, "due")]


def standing_label(d: Draft, key: str) -> str:
    lane = d.lane(key)
    return label_of(lane.sequence.scored or queries.declaration(d.fight, lane))
