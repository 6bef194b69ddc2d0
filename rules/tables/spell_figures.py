"""The saves, damage and healing of the common spells, as a library's spell would give them.

`level` is the caster's, and `most` the level at which a spell stops growing. `save` is written as
in the command, and `repeats` if it is made again each turn. A `single` spell has one target.
"""

from collections.abc import Mapping

Figures = Mapping[str, Mapping[str, str]]

_NEGATED = """charm monster, charm person, confusion, fear, hold monster, hold person,
polymorph other, ray of enfeeblement, suggestion, web"""
OSRIC: Figures = {
    **{" ".join(name.split()): {"save": "spell"} for name in _NEGATED.split(",")},
    "burning hands": {"damage": "level fire"},
    "call lightning": {"save": "spell", "damage": "2d8+(level)d8 lightning"},
    "cone of cold": {"save": "spell", "damage": "(level)d4+level cold"},
    "cure critical wounds": {"heal": "3d8+3"},
    "cure light wounds": {"heal": "1d8"},
    "cure serious wounds": {"heal": "2d8+1"},
    "disintegrate": {"save": "spell", "effect": "dead"},
    "entangle": {"save": "spell"},
    "fireball": {"save": "spell", "damage": "(level)d6 fire"},
    "flame strike": {"save": "spell", "damage": "6d8 fire"},
    "ice storm": {"damage": "3d10 cold"},
    "lightning bolt": {"save": "spell", "damage": "(level)d6 lightning"},
    "magic missile": {"damage": "(missiles)d4+missiles force", "single": "yes"},
    "shocking grasp": {"damage": "1d8+level lightning"},
    "stinking cloud": {"save": "poison"},
}
SECOND_EDITION: Figures = {
    **OSRIC,
    "burning hands": {"save": "spell", "damage": "1d3+2*level fire", "most": "10"},
    "fireball": {**OSRIC["fireball"], "most": "10"},
    "lightning bolt": {**OSRIC["lightning bolt"], "most": "10"},
    "magic missile": {**OSRIC["magic missile"], "most": "9"},
    "slow": {"save": "spell -4"},
}
BASIC: Figures = {
    **OSRIC,
    "cure light wounds": {"heal": "1d6+1"},
    "cure serious wounds": {"heal": "2d6+2"},
    "magic missile": {"damage": "(few missiles)d6+few missiles force", "single": "yes"},
}


def _blast(save: str, damage: str) -> dict[str, str]:
    """Its damage is all of it, whatever its duration."""
    return {"save": save, "damage": damage, "effect": "", "lasts": ""}


def _each(names: str, **figures: str) -> Figures:
    return {name.strip(): figures for name in names.split(",")}


SRD: Figures = {
    **_each("bane, banishment", save="cha"),
    **_each("charm monster, charm person, fear, polymorph, suggestion", save="wis"),
    **_each(
        "confusion, hideous laughter, hold monster, hold person, slow", save="wis", repeats="yes"
    ),
    "hypnotic pattern": {"save": "wis", "effect": "incapacitated", "concentration": "yes"},
    "blight": _blast("con", "8d8 necrotic"),
    "blindness/deafness": {"save": "con", "effect": "blinded", "repeats": "yes"},
    "burning hands": _blast("dex", "3d6 fire"),
    "call lightning": _blast("dex", "3d10 lightning"),
    "chain lightning": _blast("dex", "10d8 lightning"),
    "circle of death": _blast("con", "8d8 necrotic"),
    "cloudkill": _blast("con", "5d8 poison"),
    "cone of cold": _blast("con", "8d8 cold"),
    "cure wounds": {"heal": "2d8+modifier"},
    "disintegrate": _blast("dex", "10d6+40 force none"),
    "entangle": {"save": "str"},
    "faerie fire": {"save": "dex"},
    "finger of death": _blast("con", "7d8+30 necrotic"),
    "fire storm": _blast("dex", "7d10 fire"),
    "fireball": _blast("dex", "8d6 fire"),
    "flame strike": _blast("dex", "5d6 fire + 5d6 radiant"),
    "harm": _blast("con", "14d6 necrotic"),
    "heal": {"heal": "70"},
    "healing word": {"heal": "2d4+modifier"},
    "hellish rebuke": _blast("dex", "2d10 fire"),
    "ice storm": _blast("dex", "2d10 bludgeoning + 4d6 cold"),
    "inflict wounds": _blast("con", "2d10 necrotic"),
    "lightning bolt": _blast("dex", "8d6 lightning"),
    "magic missile": {"damage": "3d4+3 force", "single": "yes"},
    "mass cure wounds": {"heal": "5d8+modifier"},
    "mass healing word": {"heal": "2d4+modifier"},
    "meteor swarm": _blast("dex", "20d6 fire + 20d6 bludgeoning"),
    "sacred flame": _blast("dex", "(tier)d8 radiant none"),
    "shatter": _blast("con", "3d8 thunder"),
    "sleep": {"save": "wis"},
    "thunderwave": _blast("con", "2d8 thunder"),
    "vicious mockery": _blast("wis", "(tier)d6 psychic none"),
    "wall of fire": _blast("dex", "5d8 fire"),
    "web": {"save": "dex", "effect": "restrained"},
}
# What each slot level above the spell's own adds.
SRD_UPCAST = {
    **dict.fromkeys(("burning hands", "fireball", "lightning bolt"), "1d6"),
    **dict.fromkeys(("blight", "cloudkill", "cone of cold", "mass cure wounds"), "1d8"),
    **dict.fromkeys(("shatter", "thunderwave", "wall of fire"), "1d8"),
    **dict.fromkeys(("call lightning", "hellish rebuke", "ice storm", "inflict wounds"), "1d10"),
    "circle of death": "2d8",
    "cure wounds": "2d8",
    "disintegrate": "3d6",
    "flame strike": "2d6",
    "heal": "10",
    "healing word": "2d4",
    "magic missile": "1d4+1",
    "mass healing word": "1d4",
}
SRD_REACTIONS = ("counterspell", "feather fall", "hellish rebuke", "shield")


def variables(level: int) -> dict[str, int]:
    """The words of the figures above that follow from the caster's level. The longest is first."""
    return {
        "few missiles": 1 + (level - 1) // 5 * 2,
        "missiles": (level + 1) // 2,
        "level": level,
        "tier": 1 + min(3, (level + 1) // 6),  # a cantrip grows at 5, 11 and 17
    }
