"""The answer to `state`: the fight and nothing but the fight. docs/scripting.md has its keys."""

from typing import Any

from rules import health, queries
from rules.model import Fight, Slot
from rules.systems import SYSTEMS
from tui.reports import card


def as_json(fight: Fight) -> dict[str, Any]:
    system = SYSTEMS[fight.system]

    def slot(each: Slot) -> dict[str, Any]:
        return {
            "name": each.name,
            "round": each.round,
            "at": system.at(each.tick),
            "starts": each.starts,
            "kind": each.kind,
            "status": each.status,
            "action": each.label,
            "why": queries.arithmetic(fight, each),
        }

    return {
        "name": fight.name,
        "system": fight.system,
        "options": dict(fight.options),
        "round": fight.round,
        "ended": fight.ended,
        "turn": slot(fight.current) if fight.current else None,
        "owed": [{"name": owed.name, "die": owed.die} for owed in queries.owed(fight)],
        "combatants": [
            {
                "name": who.name,
                "handle": who.handle,
                "side": who.side,
                "hp": who.hp,
                "max_hp": who.max_hp,
                "temp_hp": who.temp_hp,
                "taken": who.taken,
                "health": health.state(who, fight.options),
                "ac": who.ac,
                "hd": who.hd,
                "effects": [effect.name for effect in who.effects],
            }
            for who in fight.combatants.values()
        ],
        "timeline": list(map(slot, queries.timeline(fight))),
    }


def position(fight: Fight) -> str:
    """`Round 2, segment 15`"""
    system = SYSTEMS[fight.system]
    if not fight.round:
        return "Ended" if fight.ended else "Not started"
    at = system.at(fight.tick)
    where = f"{system.unit} {at}" if isinstance(at, int) else f"at its {at}"
    where = "ended" if fight.ended else "top" if queries.at_top(fight) else where
    return f"Round {fight.round}, {where}"


def as_lines(fight: Fight) -> list[str]:
    lines = [f"{fight.name or 'Fight'} ({fight.system}). {position(fight)}"]
    if slot := fight.current:
        lines.append(f"Now: {slot.name}, {slot.label}")
    if owed := queries.owed(fight):
        lines.append(f"Owed: {', '.join(f'{each.name} d{each.die}' for each in owed)}")
    if coming := queries.upcoming(fight)[:8]:
        lines.append(f"Next: {', '.join(f'{s.name} {queries.count_of(fight, s)}' for s in coming)}")
    for who in fight.combatants.values():
        state = health.state(who, fight.options)
        facts = [card.hit_points(who), state * (state != "up"), *(e.name for e in who.effects)]
        lines.append(f"  {who.handle:6} {who.name}  {', '.join(filter(None, facts))}".rstrip())
    return lines
