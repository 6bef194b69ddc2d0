"""Breaking a tie with a d20 each, again for those who tie again."""

from collections import Counter

from rules import queries
from rules.draft import Draft
from rules.engine import clock, sequences
from rules.model import Fight, Lane, Slot
from rules.refusal import Refusal


def _open_slots(d: Draft) -> list[Slot]:
    current = d.fight.current
    playing = current and current.status == "now" and current.lane in d.fight.lanes
    mine = [current] if current and playing and not d.system.running else []
    return mine + [slot for slot in queries.upcoming(d.fight) if slot.round == d.fight.now[0]]


def open_tie(d: Draft, named: list[str]) -> None:
    """Break the nearest tie that these lanes are in. Several are put in the order given."""
    counts: dict[tuple[int, int], list[Slot]] = {}
    for slot in _open_slots(d):
        if not slot.share:
            counts.setdefault((slot.tick, slot.order), []).append(slot)
    for (tick, _), slots in counts.items():
        keys = list(dict.fromkeys(slot.lane for slot in slots))
        level = len({slot.rank for slot in slots}) < len(keys) or not all(s.rank for s in slots)
        if len(keys) < 2 or not (level or named[1:]) or not set(named) <= set(keys):
            continue
        if any(d.lane(tied).owes for tied in keys):
            raise Refusal("A die is owed first: type it, then tiebreak.")
        names = ", ".join(d.lane(tied).name for tied in keys)
        d.say(f"Tiebreak {queries.count_of(d.fight, slots[0])}: {names}")
        for place, lane in enumerate(map(d.lane, dict.fromkeys([*named, *keys]))):
            known = dict(lane.earlier_ties) | (
                {} if lane.tie is None else {lane.tie: lane.tiebreak}
            )
            earlier = tuple(each for each in known.items() if each[0] != tick)
            given = {"tiebreak": (-place,)} if named[1:] else {"tiebreak": (), "owes": "tiebreak"}
            d.change_lane(lane.key, tie=tick, earlier_ties=earlier, **given)
        resolve(d, tick)
        return
    raise Refusal("There is no such tie among the slots still to come this round.")


def _parties(d: Draft, tick: int) -> list[Lane]:
    tied = {slot.lane for slot in _open_slots(d) if slot.tick == tick}
    return [lane for lane in d.fight.lanes.values() if lane.tie == tick and lane.key in tied]


def is_open(d: Draft, lane: Lane) -> bool:
    return lane.tie is not None and any(
        d.lane(key).owes == "tiebreak" and d.lane(key).tie == lane.tie for key in d.owing
    )


def tidy(d: Draft, before: Fight) -> None:
    """Finish a tiebreak whose last die was owed by a player who has since dropped or left."""
    for tick in {lane.tie for lane in before.lanes.values() if lane.owes == "tiebreak"}:
        if tick is not None and len(_parties(d, tick)) > 1:
            resolve(d, tick)
        else:
            for key in [key for key in d.owing if d.lane(key).tie == tick]:
                if d.lane(key).owes == "tiebreak":
                    d.change_lane(key, owes="", tie=None, tiebreak=())
                    sequences.begin(d, key)


def take_die(d: Draft, key: str, face: int) -> None:
    """A tiebreak die, or the correction of the last one."""
    lane = d.lane(key)
    earlier = lane.tiebreak if lane.owes == "tiebreak" else lane.tiebreak[:-1]
    d.change_lane(key, tiebreak=(*earlier, face), owes="")
    d.say(f"{lane.name} rolls {face} for the tiebreak", "roll")


def resolve(d: Draft, tick: int) -> None:
    """Roll for the foes; once every die is in, order the slots or ask the level ones again."""
    while True:
        for lane in _parties(d, tick):
            if lane.owes == "tiebreak" and not queries.asks(d.fight, lane):
                take_die(d, lane.key, d.die(queries.TIEBREAK_DIE, lane.name))
        parties = _parties(d, tick)
        if any(lane.owes == "tiebreak" for lane in parties):
            return
        throws = Counter(lane.tiebreak for lane in parties)
        level = [lane for lane in parties if throws[lane.tiebreak] > 1]
        if not level:
            break
        d.say(f"Tied again: {', '.join(lane.name for lane in level)}", "alert")
        for lane in level:
            d.change_lane(lane.key, owes="tiebreak")
    ranks = {lane.key: tuple(-face for face in lane.tiebreak) for lane in parties}
    order = sorted(ranks, key=ranks.__getitem__)
    d.say(f"Order: {', then '.join(d.lane(key).name for key in order)}")
    current = d.fight.current
    for slot in _open_slots(d):
        if slot.tick == tick and slot.lane in ranks:
            d.change_slot(slot, rank=ranks[slot.lane])
            if current and slot.id == current.id and slot.lane != order[0] and not d.owing:
                clock.give_back(d)
    if current and d.fight.turn is None:
        clock.advance(d)
