"""A class and its level, as books print them: `Clr4`, `Fighter, Level 7`, `4th-level thief`."""

import re

from rules.tables import classes, sheets
from saves.library.statblocks.creature import Creature

_SHORT = {
    "F": "fighter", "Ftr": "fighter", "C": "cleric", "Clr": "cleric", "Cl": "cleric",
    "Pr": "priest", "T": "thief", "Th": "thief", "Thf": "thief", "Rog": "rogue", "M": "mage",
    "MU": "mage", "M-U": "mage", "Mag": "mage", "W": "wizard", "Wiz": "wizard", "Sor": "sorcerer",
    "P": "paladin", "Pal": "paladin", "R": "ranger", "Rgr": "ranger", "I": "illusionist",
    "Ill": "illusionist", "A": "assassin", "Asn": "assassin", "D": "druid", "Drd": "druid",
    "Dr": "druid", "Bbn": "barbarian", "Brd": "bard", "Mnk": "monk", "War": "warrior",
}  # fmt: skip
_IN_FULL = sorted({*classes.NAMES, *classes.CASTERS, *sheets.srd_classes()}, key=len, reverse=True)
_CLASS = rf"(?i:{'|'.join(_IN_FULL)}|thieves)"
_CODE = rf"(?:{'|'.join(sorted(_SHORT, key=len, reverse=True))})"
_RACE = rf"(?:(?P<race>(?i:{'|'.join(sheets.races())})) )?"
_SEX = r"(?i:(?:fe)?male )?"
_LEVEL_WORD = r"(?i:level|lvl)"
WITH_ITS_LEVEL = re.compile(rf"\b({_CLASS}), {_LEVEL_WORD}:? (\d)")  # and that is no label
_FORMS = [
    re.compile(
        rf"{_SEX}{_RACE}(?P<each>(?:{_CODE}|{_CLASS}) ?\d\d?(?:/(?:{_CODE}|{_CLASS}) ?\d\d?)*)"
    ),
    re.compile(
        rf"{_SEX}{_RACE}(?P<names>{_CLASS}(?:/{_CLASS})*),? (?:{_LEVEL_WORD} ?)?"
        r"(?P<levels>\d\d?(?:/\d\d?)*)"
    ),
    re.compile(
        rf"(?i:an? )?(?:(?P<levels>\d\d?)(?i:[a-z]{{1,2}}[- ]{_LEVEL_WORD})"
        rf"|{_LEVEL_WORD} (?P<level>\d\d?)) "
        rf"{_SEX}(?:(?P<race>[A-Za-z-]+) )??(?P<names>{_CLASS}(?:/{_CLASS})*)s?"
    ),
]


def read(printed: str, creature: Creature) -> bool:
    """Whether all of this is a class and a level. If so, the creature has them."""
    found = next(filter(None, (form.fullmatch(printed.strip(" .")) for form in _FORMS)), None)
    if found is None or "class" in creature.fields:
        return False
    parts = found.groupdict()
    if each := parts.get("each"):
        pairs = re.findall(r"([^\d/]+?) ?(\d+)", each)
        names, levels = [name for name, _ in pairs], "/".join(level for _, level in pairs)
    else:
        names, levels = found["names"].split("/"), parts.get("level") or found["levels"]
    if levels.count("/") not in (0, len(names) - 1):
        return False
    in_full = [_SHORT.get(name, name.casefold().replace("thieves", "thief")) for name in names]
    if "/" in levels:
        in_full = list(map(" ".join, zip(in_full, levels.split("/"), strict=True)))
    creature.give("class", "/".join(in_full))
    creature.give("level", max(levels.split("/"), key=int))
    creature.give("race", (parts.get("race") or "").casefold())
    return True
