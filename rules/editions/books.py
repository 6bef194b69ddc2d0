"""The four editions."""

from rules.editions.edition import Edition
from rules.tables import classes, modifiers, spell_figures

_OLD_SCHOOL = ("basic-fantasy",)  # the SRD's figures are too large for old-school play
_ADVANCED_COLUMNS = {"paralysis": "death", "poison": "death", "rod": "wand"}


def _second_edition_thac0(whole: int, plus: int) -> int:
    if whole == 0 or (whole == 1 and plus < 0):
        return 20
    counted = whole + 1 if plus >= 3 else whole
    return max(5, 19 - (counted - 1) // 2 * 2)


def _osric_level(whole: int, plus: int) -> int:
    if whole == 0 or (whole == 1 and plus < -1):
        return 0
    if whole == 1 and plus == -1:
        return 1
    return whole + 2 if plus > 0 else whole + 1


def _osric_thac0(whole: int, plus: int) -> int:
    return classes.at_level(classes.OSRIC_THAC0["fighter"], _osric_level(whole, plus))


def _basic_thac0(whole: int, plus: int) -> int:
    counted = max(1, whole + 1 if plus > 0 else whole)
    return 20 - counted if counted <= 8 else max(5, 12 - (counted - 8) // 2)


def _basic_level(whole: int, plus: int) -> int:
    return 0 if whole == 1 and plus < 0 else whole


SECOND_EDITION = Edition(
    "AD&D 2e",
    armour_ascends=False,
    bestiaries=_OLD_SCHOOL,
    spell_durations="osric",
    spells=spell_figures.SECOND_EDITION,
    weapon_damage="2e",
    modifiers=modifiers.ADVANCED,
    monster_thac0=_second_edition_thac0,
    monster_level=_osric_level,
    morale_dice="2d10",
    class_thac0=classes.SECOND_THAC0,
    class_saves=classes.OSRIC_SAVES,
    save_columns=_ADVANCED_COLUMNS,
)
OSRIC = Edition(
    "OSRIC",
    armour_ascends=False,
    bestiaries=_OLD_SCHOOL,
    spell_durations="osric",
    spells=spell_figures.OSRIC,
    weapon_damage="osric",
    modifiers=modifiers.OSRIC,
    monster_thac0=_osric_thac0,
    monster_level=_osric_level,
    morale_dice="d%",
    class_thac0=classes.OSRIC_THAC0,
    class_saves=classes.OSRIC_SAVES,
    save_columns=_ADVANCED_COLUMNS,
)
BASIC_EXPERT = Edition(
    "B/X",
    armour_ascends=False,
    bestiaries=_OLD_SCHOOL,
    spell_durations="osric",
    spells=spell_figures.BASIC,
    weapon_damage="bx",
    modifiers=modifiers.BASIC,
    monster_thac0=_basic_thac0,
    monster_level=_basic_level,
    morale_dice="2d6",
    class_thac0=classes.BASIC_THAC0,
    class_saves=classes.BASIC_SAVES,
    save_columns={"paralysis": "petrification", "poison": "death", "rod": "spell"},
)
SRD = Edition(
    "SRD 5.2",
    armour_ascends=True,
    bestiaries=("srd-monsters", *_OLD_SCHOOL),  # it lacks some old staples, such as the orc
    spell_durations="srd",
    spells=spell_figures.SRD,
    weapon_damage="srd",
    modifiers=modifiers.SRD,
    monster_thac0=_second_edition_thac0,  # for an old module's monster
    monster_level=_basic_level,
    morale_dice="2d6",
    has_criticals=True,
    bane_is_final=True,
    reactions=spell_figures.SRD_REACTIONS,
)
