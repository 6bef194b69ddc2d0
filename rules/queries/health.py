"""What hit points and effects add up to, for one combatant and for a side."""

from collections.abc import Collection, Iterable

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.players_view import HealthState, Vitals
from rules.systems import system_of
from rules.tables import conditions
from rules.wording import counted

DEATHS_DOOR = -10


def vitals_of(fight: Fight, who: Combatant) -> Vitals:
    now, most = who.condition, who.stats.max_hp
    return Vitals(state(fight, who), now.hp, most, now.temp_hp, now.taken, now.passes, now.failures)


def death_rule(fight: Fight) -> str:
    return fight.options.get("death", system_of(fight).edition.death_rule)


def state(fight: Fight, who: Combatant) -> HealthState:
    hp = who.condition.hp
    if who.condition.slain:
        return "dead"
    if hp is None or hp > 0:
        return "up"
    rule = death_rule(fight)
    if who.is_foe or rule == "0" or (rule == "-10" and hp <= DEATHS_DOOR):
        return "dead"
    if who.condition.stable:
        return "stable"
    return "down" if rule == "-10" and hp == 0 else "dying"


def is_dead(fight: Fight, who: Combatant) -> bool:
    return state(fight, who) == "dead"


def standing(who: Combatant) -> bool:
    """Whether it is neither slain nor out of hit points."""
    condition = who.condition
    return not condition.slain and (condition.hp is None or condition.hp > 0)


def on_the_field(who: Combatant) -> bool:
    return standing(who) and not who.is_waiting


def fit(who: Combatant) -> bool:
    """Whether it gets slots."""
    if who.condition.effects and conditions.disabled_by(who):
        return False
    return on_the_field(who)


def can_concentrate(who: Combatant) -> bool:
    return standing(who) and not conditions.disabled_by(who)


def unfit_reason(fight: Fight, who: Combatant) -> str:
    if not standing(who):
        return state(fight, who)
    return conditions.disabled_by(who) or "waiting to arrive"


def upheld_by(handle: str, bearers: Iterable[Combatant]) -> list[str]:
    """The names of the effects on these bearers that someone concentrates on."""
    effects = (effect for who in bearers for effect in who.condition.effects)
    return list(dict.fromkeys(effect.name for effect in effects if effect.by == handle))


def outcome(combatants: Collection[Combatant]) -> str:
    """Which side is out of the fight, in words; nothing while both fight on."""
    party_fights = any(on_the_field(who) for who in combatants if not who.is_foe)
    foes_fight = any(on_the_field(who) for who in combatants if who.is_foe)
    if party_fights and foes_fight:
        return ""
    foes = [who for who in combatants if who.is_foe]
    if len(foes) in (0, len(combatants)):
        return ""  # there is only one side
    if not party_fights:
        return "The party is down" if foes_fight else "Both sides are down"
    waiting = sum(1 for who in foes if who.is_waiting)
    if waiting == len(foes):
        return ""
    if waiting:
        return f"The foes are down, with {counted(waiting, 'reinforcement')} to come"
    return "The foes are down"
