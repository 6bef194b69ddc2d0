"""A weapon's name as it is typed, and a combatant taking that weapon up."""

import re
from typing import NamedTuple

from rules import limits
from rules.model.creature import NATURAL, Combatant, NamedAction
from rules.model.frozen import replace
from rules.parsing import text
from rules.refusal import Refusal
from rules.tables import damage_types, weapons

_PLUS = re.compile(r"(.*?)\s*([+-][0-9]{1,2})|([+-][0-9]{1,2})\s+(.*)")
_NO_WEAPON = ("none", "natural", "naturalweapons")


class WeaponName(NamedTuple):
    name: str  # as the table spells it; NATURAL for none
    plus: int | None  # if one was written with it


def read_weapon(typed: str) -> WeaponName:
    """`Longsword +1` and `+1 long sword` are both the long sword, with a plus of 1."""
    name, plus = text.name(typed or NATURAL, "weapon"), None
    if found := _PLUS.fullmatch(name):
        name, plus = found[1] or found[4] or name, int(found[2] or found[3])
    if weapons.squash(name) in _NO_WEAPON:
        return WeaponName(NATURAL, plus)
    known = weapons.find(name)
    if known and (metal := damage_types.metal_in(name)):
        return WeaponName(f"{metal} {known.name}", plus)
    return WeaponName(known.name if known else name, plus)


def with_action(who: Combatant, action: NamedAction, even_if_bare: bool = False) -> Combatant:
    """The combatant with this action, in place of any that it had of that name."""
    actions = list(who.stats.actions)
    if old := who.stats.action(action.name):
        actions[actions.index(old)] = action
    elif even_if_bare or action != NamedAction(action.name):  # a bare name needs no record
        actions.append(action)
    if len(actions) > limits.ACTIONS:
        raise Refusal(f"{who.name} has {limits.ACTIONS - 1} actions, which is the limit.")
    return who.with_stats(replace(who.stats, actions=tuple(actions)))


def draw(who: Combatant, weapon: WeaponName) -> Combatant:
    """Change weapons in play. Each keeps its own figures, so a +1 sword is +1 when it is back."""
    action = who.stats.action(weapon.name) or _new_action(who, weapon.name)
    if weapon.plus is not None:
        action = replace(action, plus=weapon.plus)
    who = with_action(who, action)
    is_usual = action.name == who.stats.actions[0].name
    return who.with_condition(replace(who.condition, wielding="" if is_usual else action.name))


def make_usual(who: Combatant) -> Combatant:
    """Make the weapon in hand the one that it begins a fight with."""
    in_hand = who.weapon
    others = [each for each in who.stats.actions if each != in_hand]
    if who.side == "pc":  # a player may choose any of its weapons from a seat
        others = [each for each in others if each != NamedAction(NATURAL)][-limits.ACTIONS + 1 :]
    else:
        others = [each for each in others if each != NamedAction(each.name)]
        if not others and in_hand.name != NATURAL and weapons.is_monsters_own(who, in_hand):
            others = [NamedAction(NATURAL)]  # or its pincer would be taken for a weapon
    who = who.with_stats(replace(who.stats, actions=(in_hand, *others)))
    return who.with_condition(replace(who.condition, wielding=""))


def _new_action(who: Combatant, name: str) -> NamedAction:
    """Figures that were given before any weapon was named are meant for the first one."""
    unnamed = who.weapon
    if unnamed.name != NATURAL or len(who.stats.actions) > 1:
        return NamedAction(name)
    # A bestiary's damage is that of claws and teeth, and does not pass to a sword.
    keeps_damage = "damage" in who.stats.typed or weapons.is_natural(name)
    return NamedAction(name, plus=unnamed.plus, damage=unnamed.damage if keeps_damage else ())
