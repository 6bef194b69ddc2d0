"""What a combatant's hit points and effects add up to."""

from collections.abc import Mapping
from typing import Literal

from rules.model import Combatant
from rules.tables import conditions

State = Literal["up", "down", "dying", "stable", "dead"]
DEATH_RULES = ("-10", "0", "saves")
DEATHS_DOOR = -10


def death_rule(options: Mapping[str, str]) -> str:
    return options.get("death", DEATH_RULES[0])


def state(who: Combatant, options: Mapping[str, str]) -> State:
    if who.slain:
        return "dead"
    if who.hp is None or who.hp > 0:
        return "up"
    rule = death_rule(options)
    if who.side == "foe" or rule == "0" or (rule == "-10" and who.hp <= DEATHS_DOOR):
        return "dead"
    if who.stable:
        return "stable"
    return "down" if rule == "-10" and who.hp == 0 else "dying"


def standing(who: Combatant) -> bool:
    return not who.slain and (who.hp is None or who.hp > 0)


def fit(who: Combatant) -> bool:
    """Whether it gets slots."""
    return standing(who) and not who.arrives and not (who.effects and conditions.disabled_by(who))


def unfit_reason(who: Combatant, options: Mapping[str, str]) -> str:
    if who.arrives:
        return "waiting to arrive"
    return state(who, options) if not standing(who) else conditions.disabled_by(who) or ""


def enemies(one: Combatant, other: Combatant) -> bool:
    return (one.side == "foe") != (other.side == "foe")
