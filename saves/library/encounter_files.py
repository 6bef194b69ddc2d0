"""Encounter files: written by the DM, and only ever read by Segue."""

import re
from itertools import groupby
from pathlib import Path

import tomli_w

from rules import limits, systems
from rules.model.creature import Combatant
from rules.model.encounter import CombatantSpec, Encounter
from rules.model.fight import Fight
from rules.parsing import fields, names, text
from rules.refusal import Refusal
from rules.systems import system_of
from rules.tables import weapons
from saves import files
from saves.format import toml_tables
from saves.library import library

_HEADING = re.compile(r"^[ \t]*\[\[ *combatants? *\]\]", re.I | re.M)
_KEYS = ("name", "system", "options", "party", "combatant")


def load(path: Path, system: str | None) -> Encounter:
    with files.about(path):
        return parse(files.read_text(path), path, system)


def parse(content: str, path: Path, played_as: str | None) -> Encounter:
    """`played_as` is the fight's system, where that may differ from the file's."""
    if (many := content.count("[[")) > 10 * limits.COMBATANTS:
        raise Refusal(f"it has {many:,} tables; a fight holds {limits.COMBATANTS:,} combatants.")
    content = _HEADING.sub("[[combatant]]", content)  # or their order would be lost
    top = toml_tables.folded(files.parse_toml(content), _KEYS, "key")
    if not top:
        raise Refusal("it is empty. An encounter has a [[combatant]] table for each combatant.")
    system = systems.named(toml_tables.plain("system", top.get("system", systems.DEFAULT)))
    played = systems.named(played_as) if played_as else system
    party = toml_tables.plain("party", top.get("party", ""))
    entries = list(library.party(party, played)) if party else []
    for number, row in enumerate(toml_tables.rows(top.get("combatant", [])), 1):
        try:
            if row != {}:
                entries.append(library.completed(toml_tables.entry(row), played))
        except Refusal as refusal:
            raise refusal.about(toml_tables.row_title(row, number)) from None
    if (many := sum(entry.count for entry in entries)) > limits.COMBATANTS:
        raise Refusal(f"it has {many:,} combatants; a fight holds {limits.COMBATANTS:,}.")
    name = toml_tables.plain("name", top.get("name", "")) or path.stem[: limits.NAME]
    options = toml_tables.read_options(top.get("options", {}), system)
    return Encounter(text.name(name), system.name, options, tuple(entries))


def write(fight: Fight, path: Path) -> None:
    """A new encounter file with everyone in the fight, unhurt."""
    head = {"name": fight.name or path.stem, "system": fight.system}
    options = {"options": dict(fight.options)} if fight.options else {}
    rows = []
    for (kind, _, figures), same in groupby(fight.combatants.values(), _kind):
        everyone = list(same)
        row = {"name": kind if everyone[1:] else everyone[0].name}
        row |= {"count": str(len(everyone))} if everyone[1:] else {}
        if everyone[0].max_hp is not None:
            each = [str(who.max_hp) for who in everyone]
            row["hp"] = ", ".join(each) if len(set(each)) > 1 else each[0]
        row |= figures | ({"group": "yes"} if everyone[0].group and everyone[1:] else {})
        system = system_of(fight)
        if library.completed(CombatantSpec(row["name"], 1, figures), system).defaults:
            row["like"] = "none"  # these are its figures, whatever the bestiary says
        if system.scheduler.objection(everyone[0], weapons.in_hand(everyone[0])):
            row["overrule"] = "yes"
        rows.append(row)
    files.create(path, tomli_w.dumps(head | options) + toml_tables.dumped("combatant", rows))


def _kind(who: Combatant) -> tuple[str, tuple[str, bool], dict[str, str]]:
    figures = {key: value for key, value in fields.written(who).items() if key != "hp"}
    return names.split(who.name)[0], (who.group, who.max_hp is None), figures
