"""The fight as the players may see it.

It is built up from what is public, not pared down from the whole, so a new field is secret until
it is added here.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.model.creature import Combatant, Effect
from rules.model.fight import Fight
from rules.model.timeline import Lane, Moment, Slot, Term
from rules.parsing import names
from rules.queries import health
from rules.queries.order import in_order
from rules.systems import system_of
from rules.systems.system import System

_ROUNDS_BACK = 6  # more than a timeline can show
_DEEDS = {"attack": "attacks", "off-hand": "attacks", "spell": "a spell", "action": "acts"}


def _numbered(fight: Fight, handles: Iterable[str]) -> dict[str, int]:
    known: Counter[str] = Counter()
    numbers = {}
    for handle in handles:
        known[fight.handles[handle][0]] += 1
        numbers[handle] = known[fight.handles[handle][0]]
    return numbers


def renamed(fight: Fight) -> dict[str, str]:
    """Public names that differ from the DM's.

    A secret combatant's number would show as a gap, so its kind is numbered in the order in which
    the players have met them.
    """
    secret = {h for h, who in fight.combatants.items() if who.is_secret} | {*fight.unseen}
    if not (secret or fight.met):
        return {}
    public = sorted(fight.handles.keys() - secret, key=fight.handles.__getitem__)
    late = {handle: place for place, handle in enumerate(fight.met, 1)}
    plain = _numbered(fight, public)
    numbers = _numbered(fight, sorted(public, key=lambda handle: late.get(handle, 0)))
    odd = (h for h in fight.handles if h in secret or numbers[h] != plain[h])
    kinds = {fight.handles[handle][0] for handle in odd}
    many = Counter(fight.handles[handle][0] for handle in public)
    result = {}
    for handle in filter(fight.combatants.__contains__, public):
        who, kind = fight.combatants[handle], fight.handles[handle][0]
        base = names.split(who.name)[0]
        name = f"{base} {numbers[handle]}" if many[kind] > 1 else base
        if kind in kinds and base.casefold() == kind and who.side != "pc" and name != who.name:
            result[handle] = name
    return result


def _looks(who: Combatant) -> str:
    if who.hp is None or who.max_hp is None:
        return "hurt" if who.taken else "unhurt"
    share = who.hp / who.max_hp
    words = ((0.25, "near death"), (0.5, "bloodied"))
    return next((word for most, word in words if share <= most), "hurt" if share < 1 else "unhurt")


def _combatant(who: Combatant, name: str, key: str, group: str) -> Combatant:
    seen = Combatant(name, key, who.side, group=group)
    if who.side == "foe":
        return (
            replace(seen, looks=_looks(who)) if health.standing(who) else replace(seen, slain=True)
        )
    figures = "hp max_hp temp_hp ac taken slain stable passes failures owes_save weapon".split()
    effects = tuple(Effect(effect.name, effect.ends) for effect in who.effects)
    return replace(seen, effects=effects, **{figure: getattr(who, figure) for figure in figures})


def _lanes(fight: Fight) -> tuple[dict[str, Lane], dict[str, Combatant]]:
    """The public lanes by their key in the real fight, and the public combatants."""
    others = renamed(fight)
    called = {h: others.get(h, w.name) for h, w in fight.combatants.items() if not w.is_secret}
    keys = {handle: str(place) for place, handle in enumerate(called)}
    public = [lane for lane in fight.lanes.values() if not called.keys().isdisjoint(lane.members)]
    ties = Counter(lane.tie for lane in public)
    lanes, combatants = {}, {}
    for real in public:
        party = [fight.combatants[handle] for handle in real.members if handle in called]
        key, foe = keys[party[0].handle], party[0].side == "foe"
        secret_tie = real.owes == "tiebreak" and ties[real.tie] < 2
        lanes[real.key] = Lane(
            key,
            names.together([called[who.handle] for who in party]),
            tuple(keys[who.handle] for who in party),
            active=any(map(health.standing if foe else health.fit, party)),
            owes="" if foe or secret_tie else real.owes,
        )
        for who in party:
            seen = _combatant(who, called[who.handle], keys[who.handle], key * bool(party[1:]))
            combatants[seen.handle] = seen
    return lanes, combatants


def _turn(fight: Fight, slots: list[Slot], shown: Mapping[str, Lane]) -> tuple[Slot | None, Moment]:
    """While a secret combatant has the turn, the players' clock stays on the one before."""

    def known(slot: Slot) -> bool:
        gone = slot.lane not in fight.lanes and slot.lane.rstrip("+") not in fight.unseen
        return gone or slot.lane in shown

    current, system = fight.current, system_of(fight)
    if current is None or known(current):
        return current, (fight.round, fight.tick)
    earliest = fight.round if system.scheduler.rerolls(fight.options) else 1
    played = [slot for slot in slots if slot.played and slot.round >= earliest and known(slot)]
    if last := max(played, key=lambda slot: slot.played, default=None):
        return last, last.moment
    return None, (earliest, system.clock.top(earliest))


def _has_begun(system: System, slot: Slot, now: Moment) -> bool:
    if slot.played or slot.status == "lost":
        return bool(slot.played)
    return system.clock.is_under_way(slot, now)


def project(fight: Fight) -> Fight:
    system, (lanes, combatants) = system_of(fight), _lanes(fight)
    recent = [fight.past.get(r, ()) for r in range(fight.round - _ROUNDS_BACK, fight.round + 1)]
    slots = in_order([s for each in (*recent, fight.slots.values()) for s in each], fight.lanes)
    turn, now = _turn(fight, slots, lanes)
    # Where nothing is declared, a place in the order gives no action away.
    open_order = not ((system.clock.axis == "even") or system.scheduler.declares(fight.options))
    live: dict[int, Slot] = {}
    past: dict[int, list[Slot]] = {}
    number = played = 0
    current = None
    for slot in slots:
        lane = lanes.get(slot.lane)
        if lane is None or (system.clock.axis != "even" and slot.sequence > max(now[0], 1)):
            continue
        foe = combatants[lane.members[0]].side == "foe"
        withheld = foe and not _has_begun(system, slot, now)
        if withheld and not (open_order and slot.status == "due"):
            continue
        number, played = number + 1, played + bool(slot.played)
        kind = "attack" if withheld else slot.kind
        label = "" if withheld else _DEEDS[kind] if foe or kind == "spell" else slot.full_label
        status = "now" if slot is turn and slot.status == "done" else slot.status
        seen = Slot(
            number, lane.key, lane.name, slot.round, slot.tick, label, "", kind, status,
            slot.starts, sequence=slot.round, order=slot.order, rank=slot.rank,
            played=played * bool(slot.played), terms=(Term(0),),
        )  # fmt: skip
        current = number if slot is turn else current
        if slot.round < now[0] and not slot.pending:
            past.setdefault(slot.round, []).append(seen)
        else:
            live[number] = seen
    return Fight(
        system=fight.system,
        options=fight.options,
        round=now[0],
        tick=now[1],
        turn=current,
        ended=fight.ended,
        slots_played=played,
        sides=(fight.sides[0], 0),
        combatants=combatants,
        lanes={lane.key: lane for lane in lanes.values()},
        slots=live,
        past={round_: tuple(each) for round_, each in past.items()},
    )
