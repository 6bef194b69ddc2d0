"""The fight as the players may see it.

It is built up from what is public, not pared down from the whole, so a new field is secret until
it is added here.
"""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from rules import health, names, queries
from rules.model import Combatant, Effect, Fight, Lane, Moment, Slot, Term
from rules.systems import SYSTEMS

_ROUNDS_BACK = 6  # more than a timeline can show
_DEEDS = {"attack": "attacks", "off-hand": "attacks", "spell": "a spell", "action": "acts"}


def is_secret(who: Combatant) -> bool:
    return who.hidden or bool(who.arrives)


def public_names(fight: Fight) -> dict[str, str]:
    """Names by handle. Numbers close up over the secret ones, who would show as a gap."""
    secret = {h for h, who in fight.combatants.items() if is_secret(who)} | {*fight.unseen}
    known: Counter[str] = Counter()
    numbers = {}
    for handle, (kind, _) in sorted(fight.handles.items(), key=lambda item: item[1]):
        if handle not in secret:
            known[kind] += 1
            numbers[handle] = known[kind]
    gapped = {fight.handles[handle][0] for handle in secret if handle in fight.handles}
    result = {}
    for handle, who in fight.combatants.items():
        if handle not in secret:
            base, kind = names.split(who.name)[0], fight.handles.get(handle, ("", 0))[0]
            if base.casefold() != kind or who.side == "pc" or kind not in gapped:
                result[handle] = who.name
            else:
                result[handle] = f"{base} {numbers[handle]}" if known[kind] > 1 else base
    return result


def renamed(fight: Fight) -> dict[str, str]:
    """The public names that differ from the DM's, because a secret combatant has a number."""
    if not fight.unseen and not any(map(is_secret, fight.combatants.values())):
        return {}
    return {h: name for h, name in public_names(fight).items() if name != fight.combatants[h].name}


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


def _turn(fight: Fight, slots: list[Slot], shown: Mapping[str, Lane]) -> tuple[Slot | None, Moment]:
    """While a secret combatant has the turn, the players' clock stays on the one before."""
    current, system = fight.current, SYSTEMS[fight.system]
    if current is None or current.lane in shown:
        return current, (fight.round, fight.tick)
    earliest = fight.round if system.rerolls(fight.options) else 1
    played = [s for s in slots if s.played and s.status != "held" and s.round >= earliest]
    if last := max(played, key=lambda slot: slot.played, default=None):
        return last, last.moment
    return None, (earliest, system.top(earliest))


def project(fight: Fight) -> Fight:
    system, called = SYSTEMS[fight.system], public_names(fight)
    keys = {handle: str(place) for place, handle in enumerate(called)}
    lanes: dict[str, Lane] = {}  # by their key in the real fight
    combatants = {}
    for real in fight.lanes.values():
        if members := [handle for handle in real.members if handle in called]:
            key = keys[members[0]]
            party = [fight.combatants[handle] for handle in members]
            lanes[real.key] = Lane(
                key,
                names.together([called[handle] for handle in members]),
                tuple(keys[handle] for handle in members),
                active=any(map(health.standing if party[0].side == "foe" else health.fit, party)),
                owes=real.owes if party[0].side != "foe" else "",
            )
            for who in party:
                seen = _combatant(who, called[who.handle], keys[who.handle], key * bool(party[1:]))
                combatants[seen.handle] = seen
    recent = [fight.past.get(r, ()) for r in range(fight.round - _ROUNDS_BACK, fight.round + 1)]
    everything = (slot for slots in (*recent, fight.slots.values()) for slot in slots)
    slots = queries.in_order(fight, [slot for slot in everything if slot.lane in lanes])
    turn, now = _turn(fight, slots, lanes)
    # Where nothing is declared, a place in the order gives no action away.
    open_order = not (system.running or system.declares(fight.options))
    live: dict[int, Slot] = {}
    past: dict[int, list[Slot]] = {}
    number = played = 0
    current = None
    for slot in slots:
        lane = lanes[slot.lane]
        foe = combatants[lane.members[0]].side == "foe"
        begun = slot.played or (slot.round, slot.tick if slot.starts is None else slot.starts) < now
        if system.running and slot.starts is not None:
            begun = slot.played or slot.starts <= now[1]
        if foe and not (begun or (open_order and slot.status == "due" and slot.round <= now[0])):
            continue
        number, played = number + 1, played + bool(slot.played)
        kind = "attack" if foe and not begun else slot.kind
        label = _DEEDS[kind] if foe or kind == "spell" else slot.label
        status = "now" if slot is turn and slot.status == "done" else slot.status
        seen_slot = Slot(
            number, lane.key, lane.name, slot.round, slot.tick, "" if foe and not begun else label,
            (Term(0),), kind, status, slot.starts, sequence=slot.round, order=slot.order,
            rank=slot.rank, played=played * bool(slot.played),
        )  # fmt: skip
        current = number if slot is turn else current
        if slot.round < now[0] and not slot.pending:
            past.setdefault(slot.round, []).append(seen_slot)
        else:
            live[number] = seen_slot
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
