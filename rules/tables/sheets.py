"""What scores, classes and races give. docs/sheets.md credits the sources."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.tables import classes, rows

SPECIALIST = "specialist"


_rows = cache(rows.read)  # each table is asked about many times


def _rows_of(table: str, book: str) -> Iterator[dict[str, str]]:
    return (row for row in _rows(table) if book in row["books"].split())


class Bonus(NamedTuple):
    hit: int = 0
    damage: int = 0


@cache
def score_bonus(book: str, score: str, value: float | None) -> Bonus:
    """Of an old edition's `str` or `dex`; and as `hit`, of its `wis saves` or `dex saves`.

    A Strength of 18/76 is 18.76, and 18/00 is 18.999.
    """
    bands = {
        float(row["from"]): Bonus(int(row["hit"]), int(row["damage"]))
        for row in _rows_of("score-bonuses", book)
        if row["score"] == score
    }
    if value is None or not bands:
        return Bonus()
    return classes.at_level(bands, value)


class Training(NamedTuple):
    rate: str = ""  # attacks a round; nothing if it adds none
    bonus: Bonus = Bonus()


@cache
def training(book: str, class_name: str, level: int, weapon_words: tuple[str, ...]) -> Training:
    """What a class, or SPECIALIST, has with a weapon that goes by these words."""
    own = list(_rows_of("class-attacks", book))
    name = classes.among(tuple(n for row in own for n in row["classes"].split()), class_name)
    for row in own:
        if name in row["classes"].split() and {*weapon_words} & {*row["with"].split()}:
            steps = (each.split(":") for each in row["rates"].split())
            reached = [rate for lowest, rate in steps if int(lowest) <= level]
            return Training("".join(reached[-1:]), Bonus(int(row["hit"]), int(row["damage"])))
    return Training()


class Trait(NamedTuple):
    """What a race or a class has against some enemies, or with some weapons."""

    of: str
    hit: int
    damage_a_level: int  # in melee
    ac: int  # it is so much harder to hit
    races: tuple[str, ...]  # of the enemy
    kinds: tuple[str, ...]
    weapons: tuple[str, ...]
    left: str  # to the DM


@cache
def traits(book: str, race_or_class: str) -> tuple[Trait, ...]:
    found = []
    for row in _rows_of("traits", book):
        if row["of"] == race_or_class:
            hit, damage, ac = (int(row[key] or 0) for key in ("hit", "damage a level", "ac"))
            races, kinds, arms = (tuple(row[key].split()) for key in ("races", "kinds", "weapons"))
            found.append(Trait(row["of"], hit, damage, ac, races, kinds, arms, row["left"]))
    return tuple(found)


def score_against(effect: str, damage_type: str) -> str:
    """The score that counts on a save against such magic or such a blast, if one does."""
    for row in _rows("score-saves"):
        if effect and effect in row["effects"].split(", "):
            return row["score"]
        if damage_type and damage_type in row["blasts"].split(", "):
            return row["score"]
    return ""


class Race(NamedTuple):
    name: str
    saves_by_con: tuple[str, ...] = ()  # the kinds of save that its Constitution adds to
    resists: tuple[str, ...] = ()  # conditions, where magic brings them
    per_cent: int = 0  # how often it does


@cache
def race(book: str, name: str) -> Race:
    for row in _rows_of("races", book):
        if name in row["names"].split():
            lists = tuple(row["saves by con"].split()), tuple(row["resists"].split())
            return Race(row["names"].split()[0], *lists, int(row["per cent"] or 0))
    return Race(name)


@cache
def races() -> dict[str, str]:
    """The usual name of a race, by each word for it."""
    every = (row["names"].split() for row in _rows("races"))
    return {word: names[0] for names in every for word in names}


def hyphenated(words: str) -> str:
    """`half elf` is `half-elf`."""
    return re.sub(r"^half[ -]?(?=elf|elven|orc)", "half-", words)


@cache
def _proficient_saves() -> dict[str, list[str]]:
    every = _rows("srd-class-saves")
    return {name: row["saves"].split() for row in every for name in row["classes"].split()}


def is_proficient(class_name: str, ability: str) -> bool:
    """In the SRD's saving throws."""
    return ability in _proficient_saves().get(class_name, ())


def srd_classes() -> tuple[str, ...]:
    return tuple(_proficient_saves())


def turning(undead_type: int, level: int) -> str:
    """The d20 that is needed; T for turned; D for destroyed, and D* for more; - for never."""
    row = _rows("turning")[undead_type - 1]
    return classes.at_level({int(key): row[key] for key in row if key.isdecimal()}, level)


def undead_type(hit_dice: int) -> int:
    return next(
        int(r["type"]) for r in _rows("turning") if min(hit_dice, 99) <= int(r["most hit dice"])
    )


def turned_at_once(undead_type: int, entry: str) -> str:
    """Dice for how many."""
    return "1d6+6" if entry == "D*" else _rows("turning")[undead_type - 1]["many"]


def turns_at(class_name: str, level: int) -> int:
    """The level of the cleric whom this class is as good as; 0 if it does not turn."""
    behind = {row["class"]: int(row["levels behind"]) for row in _rows("turners")}
    name = classes.among(behind, class_name)
    return max(0, level - behind[name]) if name else 0
