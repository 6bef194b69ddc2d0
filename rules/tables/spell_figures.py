"""The saves, damage and healing of old-school spells, as a library's spell would give them.

`level` is the caster's, and `most` the level at which a spell stops growing. `save` is written as
in the command, and `few` is added to it when there is one target, two, and so on. A `single` spell
has one target, and an `attack` must hit first. A name that begins with a class is for that class.
"""

from collections.abc import Mapping

from rules.tables import rows

Figures = Mapping[str, Mapping[str, str]]


def _of(*books: str) -> Figures:
    """A later book's row replaces an earlier one's."""
    chosen = (row for row in _ROWS if row["book"] in books)
    return {row["name"]: {k: v for k, v in list(row.items())[2:] if v} for row in chosen}


_ROWS = rows.read("spell-figures")
OSRIC, SECOND_EDITION, BASIC = _of("osric"), _of("osric", "2e"), _of("osric", "bx")
SRD_REACTIONS = ("counterspell", "feather fall", "hellish rebuke", "shield")


VARIABLES_IN_WORDS = {
    "(few missiles)": "1 missile, and 2 more at levels 6, 11 and so on",
    "(missiles)": "1 missile, and 1 more at levels 3, 5 and so on",
    "(tier)": "tier is 1, and 1 more at levels 5, 11 and 17",
}


def variables(level: int) -> dict[str, int]:
    """The words of the figures that follow from the caster's level. The longest is first."""
    return {
        "few missiles": 1 + (level - 1) // 5 * 2,
        "missiles": (level + 1) // 2,
        "level": level,
        "tier": 1 + min(3, (level + 1) // 6),  # a cantrip grows at 5, 11 and 17
    }
