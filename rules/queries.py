"""Questions about a fight, for the reducer and the screens alike."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules import health
from rules.model import (
    END,
    Combatant,
    Declaration,
    Effect,
    Fight,
    Lane,
    Moment,
    Sequence,
    Slot,
    Term,
)
from rules.systems import SYSTEMS
from rules.systems.protocol import ARMOUR_PIVOT, SEGMENTS_A_ROUND, working
from rules.tables import weapons
from rules.wording import counted

_UNPLAYED = 2**62
TIEBREAK_DIE = SAVE_DIE = 20
SIDE_NAMES = ("The party", "The foes")


class Owed(NamedTuple):
    name: str
    handle: str
    die: int
    reason: Literal["initiative", "tiebreak", "death save"]


def members(fight: Fight, lane: Lane) -> list[Combatant]:
    return [fight.combatants[handle] for handle in lane.members]


def leader(fight: Fight, lane: Lane) -> Combatant:
    """Whose figures a lane rolls with: its first member that can act."""
    first = fight.combatants[lane.members[0]]
    if len(lane.members) == 1:
        return first
    everyone = (fight.combatants[handle] for handle in lane.members)
    return next(filter(health.fit, everyone), first)


def asks(fight: Fight, lane: Lane) -> bool:
    """Whether a player rolls this lane's dice."""
    return any(fight.combatants[handle].side == "pc" for handle in lane.members)


def is_foe(fight: Fight, lane: Lane) -> bool:
    return fight.combatants[lane.members[0]].side == "foe"


def first_pc(fight: Fight) -> Combatant | None:
    """A player who can act, and so can be asked for the party's die."""
    return next((w for w in fight.combatants.values() if w.side == "pc" and health.fit(w)), None)


def earliest(due: Iterable[Slot], sequence: Sequence, round_: int) -> int:
    """The first tick of a round on which a lane can act: not before a spell that has run over."""
    carried = (s for s in due if s.sequence < sequence.number and s.round >= round_)
    ticks = [
        END + 1 if s.round > round_ else s.tick for s in carried if s.round > round_ or not s.share
    ]
    return max([sequence.anchor, *ticks])


def rank(lane: Lane, tick: int) -> tuple[int, ...]:
    """Where a tiebreak that stands puts this lane on that tick."""
    thrown = lane.tiebreak if lane.tie == tick else dict(lane.earlier_ties).get(tick, ())
    return tuple(-face for face in thrown)


def declaration(fight: Fight, lane: Lane) -> Declaration:
    """What the lane's next roll will be for."""
    return lane.declared or (weapons.in_hand(leader(fight, lane)),)


def owed(fight: Fight) -> list[Owed]:
    """The dice that the players owe, in the order they are asked for."""
    if fight.ended:
        return []
    die = SYSTEMS[fight.system].die
    dice = [
        Owed(
            lane.name, lane.members[0], TIEBREAK_DIE if lane.owes == "tiebreak" else die, lane.owes
        )
        for lane in fight.lanes.values()
        if lane.owes and asks(fight, lane)
    ]
    if SYSTEMS[fight.system].by_sides(fight.options):
        dice = [each for each in dice if each.reason != "initiative"]
        waiting = any(lane.owes == "initiative" for lane in fight.lanes.values())
        if waiting and not fight.sides[0] and (player := first_pc(fight)):
            dice.insert(0, Owed(SIDE_NAMES[0], player.handle, die, "initiative"))
    return dice + [
        Owed(who.name, who.handle, SAVE_DIE, "death save")
        for who in fight.combatants.values()
        if who.owes_save
    ]


def at_top(fight: Fight) -> bool:
    """Before the round's first slot."""
    return fight.turn is None and fight.tick == SYSTEMS[fight.system].top(fight.now[0])


def in_order(fight: Fight, slots: Iterable[Slot]) -> list[Slot]:
    place = {key: i for i, key in enumerate(fight.lanes)}.get
    return sorted(
        slots,
        key=lambda s: (
            s.round,
            s.tick,
            s.played or _UNPLAYED,
            s.order,
            s.rank,
            place(s.lane, 0),
            s.id,
        ),
    )


def timeline(fight: Fight) -> list[Slot]:
    """Every slot so far and every one scheduled, in order of play."""
    past = [slot for slots in fight.past.values() for slot in slots]
    return in_order(fight, [*past, *fight.slots.values()])


def upcoming(fight: Fight) -> list[Slot]:
    """The slots that `next` will come to, as things stand."""
    slots = fight.slots.values()
    waiting = {s.lane for s in slots if s.status == "held"} if SYSTEMS[fight.system].running else ()
    return in_order(fight, [s for s in slots if s.status == "due" and s.lane not in waiting])


def simultaneous(one: Slot, other: Slot) -> bool:
    """A tiebreak parts only those who were in it."""
    level = one.tick == other.tick and one.round == other.round and one.order == other.order
    return level and (one.rank == other.rank or not (one.rank and other.rank))


def lapsing(fight: Fight) -> list[str]:
    """Who is holding an action that the next step would make lapse."""
    slots = fight.slots.values()
    holders = [slot.name for slot in slots if slot.status == "held"]
    if not holders or SYSTEMS[fight.system].running:
        return []
    return [] if any(s.status == "due" and s.round == fight.round for s in slots) else holders


def threats(fight: Fight, spell: Slot, coming: list[Slot]) -> list[str]:
    """The enemies whose blows could still spoil this spell. `coming` is `upcoming(fight)`."""
    system, caster = SYSTEMS[fight.system], leader(fight, fight.lanes[spell.lane])
    holders = [slot for slot in fight.slots.values() if slot.status == "held"]
    current = [fight.current] if fight.current and fight.current.status == "now" else []
    keys = set()
    for slot in (*current, *holders, *coming):
        if slot.status == "due" and slot.moment >= spell.moment:
            break
        lane = fight.lanes.get(slot.lane)
        dangerous = slot.status == "held" or system.under_fire(spell, slot.moment) != "safe"
        if lane and dangerous and health.enemies(caster, fight.combatants[lane.members[0]]):
            keys.add(lane.key)
    return [lane.name for key, lane in fight.lanes.items() if key in keys]


def thac0(who: Combatant) -> int | None:
    return who.thac0 if who.hit is None else ARMOUR_PIVOT - who.hit


def upheld(fight: Fight, handle: str) -> list[str]:
    """The names of the effects that this combatant concentrates on."""
    effects = (effect for who in fight.combatants.values() for effect in who.effects)
    return list(dict.fromkeys(effect.name for effect in effects if effect.by == handle))


def count_of(fight: Fight, slot: Slot) -> str:
    """Where a slot falls, in words that follow `on` or `at`."""
    system = SYSTEMS[fight.system]
    at = system.at(slot.tick)
    if slot.share and isinstance(at, str):
        return f"{slot.share:.0%} of the way through round {slot.round}"
    if isinstance(at, str):
        return f"at the {at} of round {slot.round}"
    return f"on {at}"


def moment_of(fight: Fight, moment: Moment) -> str:
    system = SYSTEMS[fight.system]
    at = system.at(moment[1])
    if isinstance(at, str):
        return f"the {at} of round {moment[0]}"
    return f"{system.unit} {at}" + ("" if system.running else f" of round {moment[0]}")


def span_of(fight: Fight, round_: int, earliest: Moment, latest: Moment) -> str:
    """`4 to 13`. A count in another round than `round_` is marked with its round."""
    system = SYSTEMS[fight.system]
    ends = (
        f"{system.at(tick)}" + ("" if system.running or each == round_ else f" r{each}")
        for each, tick in dict.fromkeys((earliest, latest))
    )
    at = system.at(earliest[1])
    late = isinstance(at, int) and at * system.direction != earliest[1]
    return " to ".join(ends) + " last" * late


def sum_of(terms: tuple[Term, ...]) -> str:
    total = sum(term.value for term in terms)
    return (
        f"{working(terms)} = {total}" if terms[1:] else f"{total} {terms[0].label or 'as rolled'}"
    )


def arithmetic(fight: Fight, slot: Slot) -> str:
    if not any(term.value for term in slot.terms):
        return f"{', '.join(term.label for term in slot.terms)}, lands {count_of(fight, slot)}"
    return sum_of(slot.terms)


def time_left(fight: Fight, effect: Effect) -> str:
    """`3r` or `4s`, `till Mia` for one that hangs on a turn, or nothing."""
    if effect.until:
        return f"till {fight.combatants[effect.until].name}"
    if effect.ends is None:
        return ""
    segments = SYSTEMS[fight.system].remaining(fight.now, effect.ends)
    if segments < SEGMENTS_A_ROUND:
        return f"{segments}s"
    return f"{-(segments // -SEGMENTS_A_ROUND)}r"


def outcome(fight: Fight) -> str:
    """Which side is out of the fight, if one is."""
    present, standing = set(), set()
    for who in fight.combatants.values():
        present.add(who.side == "foe")
        if health.standing(who) and not who.arrives:
            standing.add(who.side == "foe")
            if len(standing) == 2:
                return ""
    if len(present) < 2:
        return ""
    if not standing:
        return "Both sides are down"
    if True in standing:
        return "The party is down"
    waiting = sum(who.side == "foe" and bool(who.arrives) for who in fight.combatants.values())
    if waiting == sum(who.side == "foe" for who in fight.combatants.values()):
        return ""
    more = f", with {counted(waiting, 'reinforcement')} to come" if waiting else ""
    return f"The foes are down{more}"
