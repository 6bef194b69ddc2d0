"""The built-in monsters and spells. A table is read at its first lookup, never at launch."""

import csv
import re
from functools import cache
from pathlib import Path

import msgspec

from rules.editions.edition import Edition
from rules.tables import spells
from rules.tables.spells import Spell
from saves.library.name_index import NameIndex
from saves.library.records import LibraryRecord, NameKey, RecordKind, name_key

FOLDER = Path(__file__).parent / "bestiary"
_CREDITS = {
    "srd-monsters": "SRD 5.2.1",
    "srd-spells": "SRD 5.2.1",
    "basic-fantasy": "Basic Fantasy",
}
_Table = dict[NameKey, LibraryRecord]


@cache
def _table(name: str) -> _Table:
    with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    table: _Table = {}
    for row in rows:
        title, also, assumed = row.pop("name"), row.pop("also", ""), row.pop("assumed", "")
        source = f"{_CREDITS[name]}, {title}"
        if assumed:
            source += f" ({assumed} assumed)"
        actions = msgspec.json.decode(row.pop("action", "") or "[]")  # all in one cell
        figures = {key: value for key, value in row.items() if value}
        record = LibraryRecord(title, figures, source, ascends=True, actions=actions)
        table[name_key(title)] = record
        for alias in filter(None, also.split("|")):
            table.setdefault(name_key(alias), record._replace(name=alias))
    return table


def monster(name: str, edition: Edition) -> LibraryRecord | None:
    for bestiary in edition.bestiaries:
        if record := _table(bestiary).get(name_key(name)):
            return record
    return None


def spell(name: str, edition: Edition, caster: str = "") -> dict[str, str]:
    """What is known of a spell beyond its casting time: `level`, `effect`, `lasts` and so on."""
    versions = spells.versions_for(name, edition.rulings.spell_list, [caster])
    if versions and not edition.has_srd_spells:
        return _old_school_figures(versions[0], edition)
    modern = srd_spell(name)
    if modern and edition.has_srd_spells:
        return dict(modern.fields)
    if versions:
        return _old_school_figures(versions[0], edition)
    return {"level": modern.fields["level"]} if modern else {}  # its duration would be wrong here


def srd_spell(name: str) -> LibraryRecord | None:
    srd, old_school = _table("srd-spells"), spells.find(name)
    unsigned = re.sub(r"^\w+['’]s ", "", name)  # the SRD drops the wizards' names
    return srd.get(name_key(name)) or srd.get(name_key(old_school.name if old_school else unsigned))


def _old_school_figures(spell: Spell, edition: Edition) -> dict[str, str]:
    more = edition.spells.get(f"{spell.caster} {spell.name}", edition.spells.get(spell.name, {}))
    figures = {"save": spell.save}
    if "damage" not in more:  # if it does damage, how long it lasts is not its targets' affair
        figures |= {"effect": spell.effect, "lasts": spell.lasts}
    return {key: value for key, value in {**figures, **more}.items() if value}


@cache
def index(kind: RecordKind, edition: Edition) -> NameIndex:
    """By lower-case name, as a lookup would find them."""
    tables = []
    if kind == "monster":
        tables = [_table(bestiary) for bestiary in edition.bestiaries]
    elif kind == "spell":
        names = [*spells.names(edition.rulings.spell_list), *spells.names()]
        old_school = {name_key(name): LibraryRecord(name, {}, "") for name in names}
        tables = [old_school, _table("srd-spells")]
    found: _Table = {}
    for table in tables:
        for key, record in table.items():
            found.setdefault(key, record)
    return NameIndex({record.name.casefold(): record for record in found.values()})
