"""The old-school spells, each by class. The rows are read at the first lookup, never at launch."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from rules.model.frozen import replace
from rules.model.timeline import SEGMENTS_A_ROUND, Act
from rules.tables import classes, rows
from rules.tables.weapons import squash

CASTERS = ("magic-user", "cleric", "druid", "illusionist")
_BORROWS_FROM = {"paladin": "cleric", "ranger": "druid", "elf": "magic-user", "bard": "magic-user"}
_UNITS = {"s": "segments", "r": "rounds", "t": "turns"}


class Spell(NamedTuple):
    """One class's version of a spell."""

    name: str
    caster: str
    level: int
    time: str  # as in `time=`; nothing where it varies, and in B/X, which has none
    lasts: str  # `4+level r`, by the caster's level; nothing for until cleared

    @property
    def segments(self) -> int:
        number = int(self.time.removesuffix("r") or 0)
        return number * SEGMENTS_A_ROUND if self.time.endswith("r") else number

    @property
    def act(self) -> Act:
        act = Act("spell", self.name, level=self.level, caster=self.caster)
        if self.time.endswith("r"):
            return replace(act, rounds=self.segments // SEGMENTS_A_ROUND)
        return replace(act, speed=self.segments if self.time else None)

    @property
    def duration(self) -> str:
        """`4+level rounds`"""
        amount, _, unit = self.lasts.partition(" ")
        return f"{amount} {_UNITS[unit].removesuffix('s' if amount == '1' else '')}" if unit else ""

    def differs_from(self, other: "Spell") -> bool:
        return (self.time, self.lasts) != (other.time, other.lasts)

    @property
    def in_brief(self) -> str:
        """`the cleric's (time 5, 4+level rounds)`"""
        figures = filter(None, (self.time and f"time {self.time}", self.duration))
        return f"the {self.caster}'s ({', '.join(figures) or 'no set time'})"


@cache
def _table(spell_list: str) -> Mapping[str, list[Spell]]:
    """By squashed name. Of several versions, the usual one is first."""
    table: dict[str, list[Spell]] = {}
    for row in rows.read(f"{spell_list}-spells"):
        name, caster, level, time, lasts = row.values()
        spell = Spell(name, caster, int(level), time, lasts)
        table.setdefault(squash(name), []).append(spell)
    for row in rows.read("reversed-spells"):
        name, twin, lasts_as_long = row.values()
        for spell in () if squash(name) in table else table.get(squash(twin), ()):
            lasts = spell.lasts if lasts_as_long else ""
            reverse = spell._replace(name=name, lasts=lasts)
            table.setdefault(squash(name), []).append(reverse)
    aliases = {squash(row["alias"]): squash(row["name"]) for row in _aliases()}
    return table | {alias: table[name] for alias, name in aliases.items() if name in table}


def versions(name: str, spell_list: str = "osric") -> list[Spell]:
    """A spell that the edition's list lacks has the other list's figures."""
    key = squash(name)
    return _table(spell_list).get(key) or _table("osric").get(key) or _table("bx").get(key, [])


def components(spell: Act, is_modern: bool) -> str:
    """Such as `vsm`; nothing if they are not known. An old-school spell's go by its class."""
    known = _components().get(squash(spell.name), {})
    old_school = [letters for caster, letters in known.items() if caster != "srd"]
    own = known.get("srd" if is_modern else spell.caster)
    return own or next(iter(old_school), known.get("srd", ""))


def is_in_srd(name: str) -> bool:
    return "srd" in _components().get(squash(name), {})


@cache
def _components() -> Mapping[str, Mapping[str, str]]:
    table: dict[str, dict[str, str]] = {}
    for row in rows.read("spell-components"):
        table.setdefault(squash(row["name"]), {})[row["caster"]] = row["components"]
    for row in rows.read("reversed-spells"):
        table.setdefault(squash(row["name"]), table.get(squash(row["cast as"]), {}))
    return table


def other_names(name: str) -> list[str]:
    """This one, and each that is another name for it."""
    return [name, *(row["alias"] for row in _aliases() if row["name"] == name)]


@cache
def _aliases() -> list[dict[str, str]]:
    return rows.read("spell-aliases")


def versions_for(name: str, spell_list: str, own_classes: Iterable[str]) -> list[Spell]:
    """Those of a caster's own classes; failing those, of their kin; failing those, all."""
    every, own = versions(name, spell_list), list(map(list_of, own_classes))
    kin = [classes.among(classes.CASTERS, each) for each in own]
    of_its_own = [spell for spell in every if spell.caster in own]
    return of_its_own or [spell for spell in every if spell.caster in kin] or every


def list_of(class_name: str) -> str:
    """The class whose spells this one casts; nothing for one that casts none."""
    return _BORROWS_FROM.get(class_name) or classes.among(CASTERS, class_name) or ""


def find(name: str) -> Spell | None:
    return next(iter(versions(name)), None)


def names(spell_list: str = "osric") -> list[str]:
    return sorted({spell.name for each in _table(spell_list).values() for spell in each})


def on_scroll(words: str) -> str:
    """`fireball` for `read scroll of fireball` or `fireball scroll`; nothing for no scroll."""
    before, scroll, after = words.casefold().partition("scroll")
    filler = r"^(?:(?:other|reads?|an?|the|his|her|of)\b ?)*"
    return re.sub(filler, "", (after if after.strip() else before).strip()) if scroll else ""
