"""The built-in monsters and spells. A table is read at its first lookup, never at launch."""

import csv
import re
from functools import cache
from pathlib import Path

from rules.editions.edition import Edition
from rules.tables import spell_figures, spells
from saves.library.name_index import NameIndex
from saves.library.records import LibraryRecord, NameKey, RecordKind, name_key

FOLDER = Path(__file__).parent / "bestiary"
_CREDITS = {"srd-monsters": "SRD 5.2.1", "srd-spells": "SRD 5.2", "basic-fantasy": "Basic Fantasy"}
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
        figures = {key: value for key, value in row.items() if value}
        record = LibraryRecord(title, figures, source, ascends=True, is_built_in=True)
        table[name_key(title)] = record
        for alias in filter(None, also.split("|")):
            table.setdefault(name_key(alias), record._replace(name=alias))
    return table


def monster(name: str, edition: Edition) -> LibraryRecord | None:
    for bestiary in edition.bestiaries:
        if record := _table(bestiary).get(name_key(name)):
            return record
    return None


def spell(name: str, edition: Edition) -> dict[str, str]:
    """What is known of a spell beyond its casting time: `level`, `effect`, `lasts` and so on."""
    old_school, srd = spells.find(name), _table("srd-spells")
    unsigned = re.sub(r"^\w+['’]s ", "", name)  # the SRD drops the wizards' names
    other_name = old_school.name if old_school else unsigned
    modern = srd.get(name_key(name)) or srd.get(name_key(other_name))
    if modern and edition.spell_durations == "srd":
        more = spell_figures.SRD_UPCAST.get(modern.name)
        return {
            **modern.fields,
            **edition.spells.get(modern.name, {}),
            **({"more": more} if more else {}),
        }
    if old_school:
        lasting = {"effect": old_school.effect, "lasts": old_school.rounds}
        tables = spell_figures.OSRIC if edition.spell_durations == "srd" else edition.spells
        return {**(lasting if old_school.effect else {}), **tables.get(old_school.name, {})}
    return {"level": modern.fields["level"]} if modern else {}  # its duration would be wrong here


@cache
def index(kind: RecordKind, edition: Edition) -> NameIndex:
    """By lower-case name, as a lookup would find them."""
    tables = []
    if kind == "monster":
        tables = [_table(bestiary) for bestiary in edition.bestiaries]
    elif kind == "spell":
        old_school = {name_key(name): LibraryRecord(name, {}, "OSRIC") for name in spells.NAMES}
        tables = [old_school, _table("srd-spells")]
    found: _Table = {}
    for table in tables:
        for key, record in table.items():
            found.setdefault(key, record)
    return NameIndex({record.name.casefold(): record for record in found.values()})
