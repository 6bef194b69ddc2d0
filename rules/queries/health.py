"""What hit points and effects add up to, for one combatant and for a side."""

from collections.abc import Collection, Iterable
from typing import Literal

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.systems import system_of
from rules.tables import conditions
from rules.wording import counted

HealthState = Literal["up", "down", "dying", "stable", "dead"]
DEATHS_DOOR = -10


def death_rule(fight: Fight) -> str:
    return fight.options.get("death", system_of(fight).edition.death_rule)


def state(fight: Fight, who: Combatant) -> HealthState:
    hp = who.hp
    if who.slain:
        return "dead"
    if hp is None or hp > 0:
        return "up"
    rule = death_rule(fight)
    if who.is_foe or rule == "0" or (rule == "-10" and hp <= DEATHS_DOOR):
        return "dead"
    if who.stable:
        return "stable"
    return "down" if rule == "-10" and hp == 0 else "dying"


def is_dead(fight: Fight, who: Combatant) -> bool:
    return state(fight, who) == "dead"


def standing(who: Combatant) -> bool:
    """Whether it is neither slain nor out of hit points."""
    return not who.slain and (who.hp is None or who.hp > 0)


def fit(who: Combatant) -> bool:
    """Whether it gets slots."""
    if not standing(who) or who.arrives:
        return False
    return not (who.effects and conditions.disabled_by(who))


def unfit_reason(fight: Fight, who: Combatant) -> str:
    if who.arrives:
        return "waiting to arrive"
    if not standing(who):
        return state(fight, who)
    return conditions.disabled_by(who) or ""


def upheld_by(handle: str, bearers: Iterable[Combatant]) -> list[str]:
    """The names of the effects on these bearers that someone concentrates on."""
    effects = (effect for who in bearers for effect in who.effects)
    return list(dict.fromkeys(effect.name for effect in effects if effect.by == handle))


def outcome(combatants: Collection[Combatant]) -> str:
    """Which side is out of the fight, in words; nothing while both fight on."""
    party = [who for who in combatants if not who.is_foe]
    foes = [who for who in combatants if who.is_foe]
    if not party or not foes:
        return ""
    party_fights = any(map(on_the_field, party))
    if any(map(on_the_field, foes)):
        return "" if party_fights else "The party is down"
    if not party_fights:
        return "Both sides are down"
    waiting = sum(1 for who in foes if who.arrives)
    if waiting == len(foes):
        return ""
    if waiting:
        return f"The foes are down, with {counted(waiting, 'reinforcement')} to come"
    return "The foes are down"


def on_the_field(who: Combatant) -> bool:
    return standing(who) and not who.arrives
