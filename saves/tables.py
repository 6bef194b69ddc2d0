"""TOML tables as people write them: any letter case, and numbers in or out of quotes."""

from collections.abc import Collection, Mapping
from typing import Any

from rules import fields, options, text
from rules.refusal import Refusal, suggest
from rules.systems.protocol import System

_PLURALS = {"combatants": "combatant", "option": "options"}


def folded(table: object, known: Collection[str], what: str = "field") -> dict[str, Any]:
    """The table with its keys in standard spelling. Refuses a key that is not known."""
    if not isinstance(table, Mapping):
        raise Refusal(f"expected a table of {what}s, not {text.brief(str(table))}.")
    result: dict[str, Any] = {}
    for written, value in table.items():
        key = fields.spelling(written)
        key = _PLURALS.get(key, key)
        if key not in known:
            others = f"Use {text.listed(known, 'or', 30)}."
            raise Refusal(f"there is no {what} {text.brief(written)}.{suggest(key, known, others)}")
        if key == "combatant" and key in result:
            value = [*rows(result[key]), *rows(value)]
        elif key in result:
            raise Refusal(f"{key} is given twice. Keep one.")
        result[key] = value
    return result


def rows(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def plain(key: str, value: object) -> str:
    """A value as it would be typed in a command."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str | int | float):
        raise Refusal(f"{key} must be one number, or words in quotes.")
    return str(value).strip()


def read_options(table: object, system: System) -> dict[str, str]:
    if isinstance(table, list):
        table = {plain("options", name): True for name in table}
    if not isinstance(table, Mapping):
        raise Refusal("options must be a table, as in options = { death = 0 }.")
    chosen: dict[str, str] = {}
    for name, value in table.items():
        chosen = options.changed(chosen, system, name, plain(name, value))
    return chosen


def row_title(row: object, number: int) -> str:
    names = (v for k, v in row.items() if k.casefold() == "name") if isinstance(row, dict) else ()
    return f"combatant {number}" + "".join(f" ({text.tidy(str(name))[:40]})" for name in names)
