"""JSON files: Improved Initiative's exports, old and new, and pages of the 5e API and Open5e."""

import re
from contextlib import suppress
from typing import Any

from rules import limits
from rules.model.encounter import CombatantSpec
from rules.model.frozen import replace
from rules.parsing import fields, text
from rules.refusal import Refusal
from rules.systems.system import System
from rules.wording import listed
from saves.library.importers import json_creatures
from saves.library.importers.imported import Imported
from saves.library.importers.json_creatures import is_player
from saves.library.importers.json_values import as_list, first, get, loads, word
from saves.library.statblocks import reader
from saves.library.statblocks.creature import Creature

# By format, the keys that give it away.
_NOT_READ = {
    "a Foundry actor": ("prototypetoken", "system.attributes", "data.attributes"),
    "D&D Beyond's": (
        "basehitpoints", "averagehitpoints", "readonlyurl", "character.basehitpoints",
    ),
    "5etools data": ("monster", "hp.average"),
}  # fmt: skip
_NO_PLACE_FOR = {"tags": "its tags", "initiative": "its initiative"}


def read(content: str, system: System, encounter: str = "") -> Imported:
    data, imported = loads(content), Imported()
    _refuse_other_formats(data)
    encounters, others = [], set()
    for number, (section, record) in enumerate(_records_in(data), 1):
        if not re.search(r"(?i)^$|^creatures|characters|^savedencounters", section):
            others.add(section)
            continue
        with suppress(Refusal):  # an old export holds each record as JSON in a string
            record = loads(record) if isinstance(record, str) and section else record
        with imported.skipping(word(get(record, "name")) or f"record {number}"):
            if _fighters(record) is not None:
                encounters.append(record)
            elif get(record, "statblock") or is_player(record) or "character" in section.lower():
                is_a_pc = is_player(get(record, "statblock") or record, unless_it_says=True)
                side = "pc" if is_a_pc else "foe"
                imported.joining.append(_combatant(imported, record, system, side))
            else:
                imported.monsters.append(_spec(imported, json_creatures.read(record)))
    imported.skipped += sorted(others)
    _take_encounter(imported, encounters, encounter, system)
    return imported


def _refuse_other_formats(data: Any) -> None:
    for record in [*as_list(data)[:1], *as_list(get(data, "data"))[:1]]:
        for name, keys in _NOT_READ.items():
            if first(record, *keys) is not None:
                raise Refusal(
                    f"it is {name}, which Segue does not read.", "Paste the stat block's text."
                )


def _fighters(record: Any) -> Any:
    """An encounter's; None for any other record."""
    found = get(record, "combatants")
    old = get(record, "creatures")
    return (
        old
        if found is None and isinstance(old, list) and all(isinstance(each, dict) for each in old)
        else found
    )


def _records_in(data: Any) -> list[tuple[str, Any]]:
    """Each record, with the section of an export that it is in, if it is in one."""
    records = [("", each) for each in as_list(get(data, "results") or data)]
    if isinstance(data, dict) and not (first(data, "name", "results") or _fighters(data)):
        records = []
        for key, value in data.items():  # such as ImprovedInitiative.Creatures.abc123
            section, _, id_ = re.sub(r"(?i)^improvedinitiative\.", "", key).partition(".")
            if id_:
                records.append((section, value))
    if len(records) > limits.MONSTERS:
        raise Refusal(f"it has {len(records):,} records; the limit is {limits.MONSTERS:,}.")
    return records


def _take_encounter(imported: Imported, encounters: list[Any], wanted: str, system: System) -> None:
    names = [word(get(each, "name")) for each in encounters]
    if wanted:
        encounters = [
            e for e, n in zip(encounters, names, strict=True) if n.casefold() == wanted.casefold()
        ]
        if not encounters:
            raise Refusal(
                f"it has no encounter {text.brief(wanted)}, only {listed(names) or 'none'}."
            )
    elif len(encounters) > 1:
        imported.skipped.append(f"the encounters {listed(names)} (add encounter=NAME for one)")
        return
    for record in as_list(_fighters(encounters[0])) if encounters else ():
        with imported.skipping(word(first(record, "statblock.name", "name")) or "a combatant"):
            side = "pc" if is_player(get(record, "statblock")) else "foe"
            spec = _combatant(imported, record, system, side)
            if side == "pc":
                imported.joining = [each for each in imported.joining if each.name != spec.name]
            imported.joining.append(spec)


def _spec(imported: Imported, creature: Creature) -> CombatantSpec:
    if creature.unread:
        imported.skipped.append(f"{listed(creature.unread)} of {creature.name}")
    return reader.as_spec(creature, source="")


def _combatant(imported: Imported, record: Any, system: System, side: str) -> CombatantSpec:
    block = get(record, "statblock") or record
    spec = _spec(imported, json_creatures.read(block, is_a_pc=side == "pc"))
    typed = {**spec.fields, "side": side, "source": "An import"}  # so its AC follows the system
    if "ac" in typed:
        ac = fields.read({"ac": typed["ac"]})["ac"]
        typed["ac"] = str(system.edition.armour(ac, ascending=True))
    if current := word(get(record, "currenthp")):
        typed |= {"max_hp": word(get(record, "maxhp")) or typed.get("hp", ""), "hp": current}
    typed["temp_hp"] = word(get(record, "temporaryhp") or "")
    typed["note"] = word(first(record, "currentnotes", "notes"))[: limits.NOTE]
    if word(get(record, "hidden")).casefold() == "true":
        typed["hidden"] = "yes"
    typed = {key: value for key, value in typed.items() if value}
    fields.read(typed)
    name = text.name(word(first(record, "alias", "name")) or spec.name)
    if dropped := [what for key, what in _NO_PLACE_FOR.items() if get(record, key)]:
        imported.skipped.append(f"{name}: {listed(dropped)}")
    return replace(spec, name=name, fields=typed)
