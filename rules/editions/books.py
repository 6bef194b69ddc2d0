"""The four editions."""

from rules.editions.edition import Edition

_OLD_SCHOOL = ("basic-fantasy",)  # the SRD's figures are too large for old-school play

SECOND_EDITION = Edition(
    "AD&D 2e", armour_ascends=False, bestiaries=_OLD_SCHOOL, spell_durations="osric"
)
OSRIC = Edition("OSRIC", armour_ascends=False, bestiaries=_OLD_SCHOOL, spell_durations="osric")
BASIC_EXPERT = Edition("B/X", armour_ascends=False, bestiaries=_OLD_SCHOOL, spell_durations="osric")
SRD = Edition(
    "SRD 5.2",
    armour_ascends=True,
    bestiaries=("srd-monsters", *_OLD_SCHOOL),  # it lacks some old staples, such as the orc
    spell_durations="srd",
)
