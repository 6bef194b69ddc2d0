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
    return fight.options.get("death", system_of(fight).rulings.death)


def state(fight: Fight, who: Combatant) -> HealthState:
    hp = who.condition.hp
    if who.condition.slain:
        return "dead"
    if hp is None or hp > 0:
        return "up"
    if who.side != "pc" and can_come_back(who):
        return "down"
    rule = death_rule(fight)
    if who.is_foe or rule == "0" or (rule == "-10" and hp <= DEATHS_DOOR):
        return "dead"
    if who.condition.stable:
        return "stable"
    is_only_down = rule == "-10" and hp == 0 and not system_of(fight).rulings.bleeds_at_zero
    return "down" if is_only_down else "dying"


def saves_on_own_turn(fight: Fight, who: Combatant) -> bool:
    """Whether it is dying, and makes a death save on its own count in each round."""
    return (
        system_of(fight).rulings.death_saves_on_own_turn
        and death_rule(fight) == "saves"
        and state(fight, who) == "dying"
    )


def can_come_back(who: Combatant) -> bool:
    """Whether it heals by itself from 0 HP, as a troll does."""
    if who.stats.regen and who.stats.regen.from_zero:
        return True
    return who.is_foe and any(effect.heal for effect in who.condition.effects)


def wounds_of(who: Combatant) -> int:
    hp = who.condition.hp
    return who.condition.taken if hp is None else (who.stats.max_hp or hp) - hp


def is_beaten(who: Combatant) -> bool:
    if who.condition.effects and conditions.borne_by(who) & conditions.BEATEN:
        return True
    return not standing(who)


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


def outcome(combatants: Collection[Combatant], by_wounds_alone: bool = False) -> str:
    """Which side is out of the fight, in words; nothing while both fight on."""
    party_fights = any(on_the_field(who) for who in combatants if not who.is_foe)
    upright = (who for who in combatants if who.side == "foe" and on_the_field(who))
    foes_fight = any(by_wounds_alone or not is_beaten(who) for who in upright)
    if party_fights and foes_fight:
        return ""
    foes = [who for who in combatants if who.side == "foe"]
    if not foes or all(who.is_foe for who in combatants):
        return ""  # there is only one side
    if not party_fights:
        return "The party is down" if foes_fight else "Both sides are down"
    waiting = sum(1 for who in foes if who.is_waiting)
    if waiting == len(foes):
        return ""
    out = "The foes are beaten" if any(map(on_the_field, foes)) else "The foes are down"
    return f"{out}, with {counted(waiting, 'reinforcement')} to come" if waiting else out
