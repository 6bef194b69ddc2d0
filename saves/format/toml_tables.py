"""TOML tables as people write them: any letter case, and numbers in or out of quotes."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import tomli_w

from rules import limits
from rules.model.encounter import CombatantSpec
from rules.parsing import fields, text
from rules.refusal import Refusal, did_you_mean
from rules.systems import options
from rules.systems.system import System
from rules.wording import listed

_PLURALS = {"option": "options", "parties": "party"} | {
    f"{word}s": word for word in ("combatant", "monster", "weapon", "spell", "member")
}
_ENTRY_KEYS = (*fields.READERS, "count", "overrule", "like")


def folded(table: object, known: Collection[str], what: str = "field") -> dict[str, Any]:
    """The table with its keys in standard spelling. Refuses a key that is not known."""
    if not isinstance(table, Mapping):
        raise Refusal(f"expected a table of {what}s, not {text.brief(str(table))}.")
    result: dict[str, Any] = {}
    for written, value in table.items():
        key = fields.spelling(written)
        key = _PLURALS.get(key, key)
        if key not in known:
            others = f"Use {listed(known, 'or', 30)}."
            raise Refusal(
                f"there is no {what} {text.brief(written)}.", did_you_mean(key, known, others)
            )
        if key in result and isinstance(value, list) and isinstance(result[key], list):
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
    if key == "hp" and isinstance(value, list) and not any(isinstance(v, list) for v in value):
        return ", ".join(plain(key, each) for each in value)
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


def entry(row: object) -> CombatantSpec:
    row = {"name": row} if isinstance(row, str) else row
    typed = {key: word for key, v in folded(row, _ENTRY_KEYS).items() if (word := plain(key, v))}
    name = text.name(typed.pop("name", ""))
    count = text.whole(typed.pop("count", "1"), "count", 1, limits.COMBATANTS)
    overrule = text.yes_or_no(typed.pop("overrule", "no"), "overrule")
    fields.read({key: value for key, value in typed.items() if key != "like"})
    return CombatantSpec(name, count, typed, overrule)


def row_title(row: object, number: int, kind: str = "combatant") -> str:
    names = (v for k, v in row.items() if k.casefold() == "name") if isinstance(row, dict) else ()
    return f"{kind} {number}" + "".join(f" ({text.tidy(str(name))[:40]})" for name in names)


def dumped(kind: str, each: Iterable[Mapping[str, Any]]) -> str:
    """An array of tables, each under its own heading so that it is easy to edit."""
    parts = []
    for row in each:
        figures = {
            key: int(value) if key != "name" and re.fullmatch("-?[0-9]{1,10}", value) else value
            for key, value in row.items()
            if isinstance(value, str)
        }
        parts.append(f"\n[[{kind}]]\n{tomli_w.dumps(figures)}")
        parts += [dumped(f"{kind}.{key}", v) for key, v in row.items() if isinstance(v, list)]
    return "".join(parts)
