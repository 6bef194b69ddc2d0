"""A library's action, whose figures may depend on its user: `(level)d6`, `2d8+modifier`."""

import re
from collections.abc import Mapping

from rules import limits
from rules.model.creature import NamedAction
from rules.parsing import dice, named_actions, spans, text

# `level` is the user's, `slot` the spell's as it is cast, and `modifier` that of the best mental
# score. `tier` is 1, and 1 more at levels 5, 11 and 17.
_VARIABLE = re.compile(r"\b(?:level|slot|tier|modifier|dex_score)(?=\b|d[0-9])")
_SUM = re.compile(r"\(([-+*/0-9 ]+)\)")
_WITH_FORMULAS = (
    "damage heal temp_hp lasts gives gives_enemies affects most_hp save rays hit".split()
)
_OF_THE_ROW = ("also", "time", "class", "most", "components")  # these are not parts of the action
KEYS = (*named_actions.READERS, "rays", *_OF_THE_ROW)


def variables_in(row: Mapping[str, str]) -> set[str]:
    return {word for key in _WITH_FORMULAS for word in _VARIABLE.findall(row.get(key, ""))}


def worked_out(
    name: str,
    row: Mapping[str, str],
    level: int = 1,
    slot: int = 1,
    modifier: int = 0,
    dex: int = 10,
) -> NamedAction:
    """Refuses a row that will not read. It is not rolled to hit unless it says so."""
    most = text.whole(row.get("most", "99"), "most", 1, 99)
    figures = {"attack": "no"} | {key: row[key] for key in row if key not in _OF_THE_ROW}
    for key in figures.keys() & _WITH_FORMULAS:
        counted = level if key == "lasts" else min(level, most)
        tier = 1 + min(3, (level + 1) // 6)
        values = {
            "level": counted,
            "slot": slot,
            "tier": tier,
            "modifier": modifier,
            "dex_score": dex,
        }
        figures[key] = _with_numbers(figures[key], values)
    if spans.resembles(lasts := figures.get("lasts", "")):
        figures["lasts"] = spans.in_words(spans.read_lasting(lasts))
    if (damage := figures.get("damage", "")).endswith(" none"):
        figures["damage"] = damage.removesuffix(" none")
        figures["save"] = f"{figures['save']} none" if figures.get("save") else ""
    if rays := figures.pop("rays", ""):
        many = min(max(1, dice.parse(rays).low), limits.BLOWS)
        figures["damage"] = "/".join([figures.get("damage", "")] * many)
    return named_actions.with_figures(NamedAction(name), figures)


def at_slot(row: Mapping[str, str], slot: int) -> dict[str, str]:
    """The row for a spell that is cast at this level. What depends on its user stays a formula."""
    with_formulas = row.keys() & _WITH_FORMULAS
    return {**row, **{key: _with_numbers(row[key], {"slot": slot}) for key in with_formulas}}


def _with_numbers(formula: str, values: Mapping[str, int]) -> str:
    """A sum in brackets is worked out: it rounds down, and is never below 0."""
    formula = _VARIABLE.sub(lambda found: str(values.get(found[0], found[0])), formula)
    formula = re.sub(r"\+0\b", "", formula.replace("+-", "-"))
    while found := _SUM.search(formula):
        divided = re.sub(r"([0-9]+) ?/ ?([1-9][0-9]*)", _quotient, found[1])
        formula = formula.replace(found[0], str(max(0, dice.parse(divided).low)))
    return re.sub(r"\b0d[0-9]+", "0", formula)


def _quotient(found: re.Match[str]) -> str:
    return str(int(found[1]) // int(found[2]))
