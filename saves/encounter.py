"""Encounter files: written by the DM, and only ever read by Segue."""

from pathlib import Path

from rules import fields, limits, systems, text
from rules.model import Encounter, Entry
from rules.refusal import Refusal
from saves import files, tables

_KEYS = ("name", "system", "options", "combatant")
_ENTRY_KEYS = (*fields.READERS, "count", "overrule")


def load(path: Path) -> Encounter:
    with files.about(path):
        return parse(files.read_text(path), path)


def parse(content: str, path: Path) -> Encounter:
    if (many := content.count("[[")) > 10 * limits.COMBATANTS:
        raise Refusal(f"it has {many:,} tables; a fight holds {limits.COMBATANTS:,} combatants.")
    top = tables.folded(files.parse_toml(content), _KEYS, "key")
    if not top:
        raise Refusal("it is empty. An encounter has a [[combatant]] table for each combatant.")
    system = systems.named(tables.plain("system", top.get("system", systems.DEFAULT)))
    entries = []
    for number, row in enumerate(tables.rows(top.get("combatant", [])), 1):
        try:
            if row != {}:
                entries.append(_entry(row))
        except Refusal as refusal:
            raise Refusal(f"{tables.row_title(row, number)}: {refusal}") from None
    if (many := sum(entry.count for entry in entries)) > limits.COMBATANTS:
        raise Refusal(f"it has {many:,} combatants; a fight holds {limits.COMBATANTS:,}.")
    name = tables.plain("name", top.get("name", "")) or path.stem[: limits.NAME]
    options = tables.read_options(top.get("options", {}), system)
    return Encounter(text.name(name), system.name, options, tuple(entries))


def _entry(row: object) -> Entry:
    typed = {
        key: tables.plain(key, value) for key, value in tables.folded(row, _ENTRY_KEYS).items()
    }
    typed = {key: value for key, value in typed.items() if value}
    name = text.name(typed.pop("name", ""))
    count = text.whole(typed.pop("count", "1"), "count", 1, limits.COMBATANTS)
    overrule = text.yes_or_no(typed.pop("overrule", "no"), "overrule")
    fields.read(typed)
    return Entry(name, count, typed, overrule)
