"""The built-in arms: AD&D 2e speed factors and d20 3.5 weights for a Medium wielder."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.model.creature import NATURAL, Combatant, NamedAction
from rules.model.timeline import Act
from rules.tables import weapon_damage


class Weapon(NamedTuple):
    name: str
    speed: int
    pounds: float
    speed_1e: int | None = None  # where the first edition's differs
    sized: bool = True  # whether the wielder's size counts under d20's speed option


FIST = Weapon("fist", 1, 0)
TABLE = (
    FIST,
    Weapon("dagger", 2, 1),
    Weapon("knife", 2, 0.5),
    Weapon("dart", 2, 0.5),
    Weapon("short sword", 3, 2),
    Weapon("club", 4, 3),
    Weapon("hand axe", 4, 3),
    Weapon("throwing axe", 4, 2),
    Weapon("quarterstaff", 4, 4),
    Weapon("warhammer", 4, 5),
    Weapon("sickle", 4, 2),
    Weapon("rapier", 4, 2),
    Weapon("javelin", 4, 2),
    Weapon("scimitar", 5, 4, speed_1e=4),
    Weapon("long sword", 5, 4),
    Weapon("broad sword", 5, 4),
    Weapon("blowgun", 5, 1),
    Weapon("bastard sword", 6, 6),
    Weapon("spear", 6, 6, speed_1e=7),
    Weapon("light lance", 6, 10, speed_1e=7),
    Weapon("sling", 6, 0),
    Weapon("battle axe", 7, 6),
    Weapon("mace", 7, 8),
    Weapon("morning star", 7, 6),
    Weapon("flail", 7, 5),
    Weapon("pick", 7, 6),
    Weapon("trident", 7, 4),
    Weapon("short bow", 7, 2),
    Weapon("composite short bow", 6, 2),
    Weapon("composite long bow", 7, 3),
    Weapon("long bow", 8, 3),
    Weapon("whip", 8, 2),
    Weapon("glaive", 8, 10),
    Weapon("guisarme", 8, 12),
    Weapon("ranseur", 8, 12),
    Weapon("heavy lance", 8, 10),
    Weapon("maul", 8, 10),
    Weapon("halberd", 9, 12),
    Weapon("great axe", 9, 12),
    Weapon("great club", 9, 8),
    Weapon("two-handed sword", 10, 8),
    Weapon("awl pike", 13, 18),
    Weapon("gauntlet", 2, 1),
    Weapon("spiked gauntlet", 2, 1),
    Weapon("punching dagger", 2, 1),
    Weapon("sap", 2, 2),
    Weapon("sai", 2, 1),
    Weapon("shuriken", 2, 0.5),
    Weapon("kukri", 3, 2),
    Weapon("nunchaku", 3, 2),
    Weapon("siangham", 3, 1),
    Weapon("kama", 4, 2),
    Weapon("light hammer", 4, 2),
    Weapon("light pick", 5, 3),
    Weapon("short spear", 5, 3),
    Weapon("falchion", 5, 8),
    Weapon("light mace", 6, 4),
    Weapon("spiked chain", 6, 10),
    Weapon("heavy mace", 7, 8),
    Weapon("heavy pick", 7, 6),
    Weapon("heavy flail", 7, 10),
    Weapon("dwarven waraxe", 7, 8),
    Weapon("long spear", 8, 9),
    Weapon("scythe", 8, 10),
    Weapon("bolas", 8, 2),
    Weapon("net", 10, 6),
    Weapon("hand crossbow", 5, 2, sized=False),
    Weapon("light crossbow", 7, 4, sized=False),
    Weapon("heavy crossbow", 10, 8, sized=False),
    Weapon("arquebus", 15, 10, sized=False),
)
_ALIASES = {
    "fists": "fist",
    "unarmed": "fist",
    "staff": "quarterstaff",
    "hammer": "warhammer",
    "greatsword": "two-handed sword",
    "pike": "awl pike",
    "lance": "heavy lance",
    "crossbow": "light crossbow",
    "sword": "long sword",
    "axe": "battle axe",
    "bow": "short bow",
    "polearm": "halberd",
    "footmansmace": "mace",
    "footmansflail": "flail",
    "footmanspick": "pick",
    "warpick": "pick",
    "compositebow": "composite long bow",
    "unarmedstrike": "fist",
    "lightflail": "flail",
    "waraxe": "dwarven waraxe",
}
_SILVER = re.compile("^silver(?:ed)? ", re.I)
_TWO_HANDED = (
    "awl pike", "battle axe", "glaive", "great axe", "great club", "guisarme", "halberd", "maul",
    "quarterstaff", "ranseur", "two-handed sword", "long spear", "scythe", "spiked chain",
)  # fmt: skip
# These leave no hand free either, though B/X does not count them as slow for that.
_ALSO_IN_BOTH_HANDS = (
    "short bow", "long bow", "composite short bow", "composite long bow", "light crossbow",
    "heavy crossbow", "arquebus", "sling", "falchion", "heavy flail",
)  # fmt: skip
_NATURAL = """natural naturalweapons beak bite claw claws clawclawbite gore hoof hooves horn horns
rend slam sting tail talon talons tentacle tentacles touch tusk tusks
wing wings naturalattack""".split()


def squash(name: str) -> str:
    """`Long-Sword` and `longsword` are one weapon."""
    return re.sub(r"[\W_]", "", name.casefold())


_BY_NAME = {squash(weapon.name): weapon for weapon in TABLE}
_BY_NAME |= {alias: _BY_NAME[squash(name)] for alias, name in _ALIASES.items()}
_BY_NAME |= {weapon.name: weapon for weapon in TABLE}
NAMES = tuple(weapon.name for weapon in TABLE)


def find(name: str) -> Weapon | None:
    return _BY_NAME.get(name) or _BY_NAME.get(squash(_SILVER.sub("", name)))


def is_silver(name: str) -> bool:
    return bool(_SILVER.match(name))


def is_two_handed(act: Act) -> bool:
    if act.kind == "weapon" and (weapon := find(act.name)):
        return weapon.name in _TWO_HANDED
    return squash(act.name).startswith("twohanded")


def takes_both_hands(name: str) -> bool:
    """A battle axe does only in B/X."""
    if weapon := find(name):
        return weapon.name in (*_TWO_HANDED, *_ALSO_IN_BOTH_HANDS) and weapon.name != "battle axe"
    return squash(name).startswith("twohanded")


def offhand_beside(who: Combatant, attacks: Iterable[Act | NamedAction]) -> str:
    """Its off-hand weapon, unless these leave no hand for one."""
    if who.stats.offhand and not any(takes_both_hands(each.name) for each in attacks):
        return who.stats.offhand
    return ""


def is_natural(name: str) -> bool:
    """Whether an action of this name is part of the creature, and so is timed by its size."""
    return name == NATURAL or (not find(name) and squash(name) in _NATURAL)


def is_unarmed(who: Combatant) -> bool:
    """Whether it is a PC of a person's size, with nothing to fight with but its hands."""
    is_a_person = who.side == "pc" and who.stats.size in ("small", "medium")
    return is_a_person and not who.stats.routine and who.weapon == NamedAction(NATURAL)


def in_hand(who: Combatant) -> Act:
    """What a combatant declares when it declares nothing else."""
    weapon = who.weapon
    if who.side == "event":
        return Act("other", who.name)
    kind: Literal["natural", "weapon"] = "weapon"
    if is_natural(weapon.name) or is_monsters_own(who, weapon):
        kind = "natural"
    return Act(kind, weapon.name, weapon.speed, weapon.weight, weapon.plus)


def is_monsters_own(who: Combatant, action: NamedAction) -> bool:
    """One of several actions, such as an acid spit, that nothing marks as a weapon."""
    if who.side == "pc" or len(who.stats.actions) == 1 or not action.damage:
        return False
    return action.speed is None and action.weight is None and not find(action.name)


def ammunition(name: str) -> str:
    """What a missile weapon shoots; nothing for any other."""
    weapon = find(name)
    return weapon_damage.TABLE[weapon.name].ammunition if weapon else ""


def mentioned(prose: str) -> Weapon | None:
    """The first weapon that running text names."""
    words = re.findall(r"[a-z]+", prose.casefold())
    for start in range(len(words)):
        for length in (3, 2, 1):
            word = "".join(words[start : start + length])
            if weapon := find(word) or find(word.removesuffix("s")):
                return weapon
    return None
