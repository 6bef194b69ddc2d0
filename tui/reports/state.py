"""The answer to `state`: the fight and nothing but the fight. docs/scripting.md has its keys."""

from typing import Any

from rules.model.fight import Fight
from rules.model.timeline import Slot
from rules.queries import health
from rules.queries.order import at_top, every_slot, upcoming
from rules.queries.owed import dice_owed
from rules.queries.phrases import arithmetic_of, where_it_falls
from rules.systems import system_of
from tui.reports import card


def as_json(fight: Fight) -> dict[str, Any]:
    system = system_of(fight)

    def slot(each: Slot) -> dict[str, Any]:
        return {
            "name": each.name,
            "round": each.round,
            "at": system.clock.at(each.tick),
            "starts": each.starts,
            "kind": each.kind,
            "status": each.status,
            "action": each.full_label,
            "why": arithmetic_of(system_of(fight).clock, each),
        }

    return {
        "name": fight.name,
        "system": fight.system,
        "options": dict(fight.options),
        "round": fight.round,
        "ended": fight.ended,
        "turn": slot(fight.current) if fight.current else None,
        "owed": [{"name": owed.name, "die": owed.die} for owed in dice_owed(fight)],
        "combatants": [
            {
                "name": who.name,
                "handle": who.handle,
                "side": who.side,
                "hp": who.hp,
                "max_hp": who.max_hp,
                "temp_hp": who.temp_hp,
                "taken": who.taken,
                "health": health.state(fight, who),
                "ac": who.ac,
                "hd": who.hd,
                "effects": [effect.name for effect in who.effects],
            }
            for who in fight.combatants.values()
        ],
        "timeline": list(map(slot, every_slot(fight))),
    }


def position(fight: Fight) -> str:
    """`Round 2, segment 15`"""
    system = system_of(fight)
    if not fight.round:
        return "Ended" if fight.ended else "Not started"
    at = system.clock.at(fight.tick)
    where = f"{system.clock.unit} {at}" if isinstance(at, int) else f"at its {at}"
    where = "ended" if fight.ended else "top" if at_top(fight) else where
    return f"Round {fight.round}, {where}"


def as_lines(fight: Fight) -> list[str]:
    lines = [f"{fight.name or 'Fight'} ({fight.system}). {position(fight)}"]
    if slot := fight.current:
        lines.append(f"Now: {slot.name}, {slot.full_label}")
    if owed := dice_owed(fight):
        lines.append(f"Owed: {', '.join(f'{each.name} d{each.die}' for each in owed)}")
    if coming := upcoming(fight)[:8]:
        clock = system_of(fight).clock
        lines.append(f"Next: {', '.join(f'{s.name} {where_it_falls(clock, s)}' for s in coming)}")
    for who in fight.combatants.values():
        state = health.state(fight, who)
        facts = [card.hit_points(who), state * (state != "up"), *(e.name for e in who.effects)]
        lines.append(f"  {who.handle:6} {who.name}  {', '.join(filter(None, facts))}".rstrip())
    return lines
