"""A party's spreadsheet, saved as CSV. Columns are known by their headings."""

import csv
import io
import re
from functools import partial
from itertools import islice

from rules import limits
from rules.model.creature import ability_modifier
from rules.model.encounter import CombatantSpec
from rules.parsing import fields, text, values
from rules.refusal import Refusal
from rules.wording import listed
from saves.library.importers.imported import Imported

_HEADINGS = {
    "name": "name character charactername partymember partymembername pc pcname hero creature",
    "hp": "hp health hitpoints hits currenthp hpcurrent currenthitpoints",
    "max_hp": "maxhp hpmax maxhealth maxhitpoints hitpointmaximum maximumhp",
    "ac": "ac armorclass armourclass",
    "str": "str strength", "dex": "dex dexterity", "int": "int intelligence", "wis": "wis wisdom",
    "init": "init initiativebonus initbonus initiativemodifier initmod initiativemod",
    "side": "side team faction", "attacks": "attacks at attacksperround", "level": "level lvl",
    "weapon": "weapon mainweapon", "offhand": "offhand", "note": "note notes",
    "thac0": "thac0 thaco",
    **{key: key for key in ("balance", "reaction", "sdiw", "size", "plus", "damage", "xp")},
}  # fmt: skip
_FIELD = {heading: key for key, headings in _HEADINGS.items() for heading in headings.split()}
_BLANKS = ("", "-", "–", "—", "n/a", "na", "null", "none", "#n/a")
_TITLE_ROWS = 30
_ROWS = partial(csv.reader, skipinitialspace=True)


def _field(heading: str) -> str | None:
    return _FIELD.get(re.sub(r"[\W_]", "", heading.casefold()).removesuffix("score"))


def read(content: str) -> Imported:
    try:
        return _read(content)
    except csv.Error as error:
        raise Refusal(f"it is not a CSV file ({error}).") from None


def _read(content: str) -> Imported:
    # The heading row is the one, under any separator, in which the most columns are known.
    best, separator, top = 0, ",", 0
    for each in ",;\t|":
        for number, row in enumerate(
            islice(_ROWS(io.StringIO(content[:100_000]), delimiter=each), _TITLE_ROWS)
        ):
            known = set(map(_field, row)) - {None}
            if "name" in known and len(known) > best:
                best, separator, top = len(known), each, number
    if not best:
        raise Refusal(
            "it has no heading row with a Name column, so what the columns hold is ambiguous. "
            "Add one, such as Name,HP,AC,Dex."
        )
    reader = _ROWS(io.StringIO(content), delimiter=separator)
    headings = [text.tidy(cell) for cell in next(islice(reader, top, None))]
    keys = list(map(_field, headings))
    for key in filter(None, keys):
        if keys.count(key) > 1:
            twins = listed(h for h, k in zip(headings, keys, strict=True) if k == key)
            raise Refusal(f"the columns {twins} would both be {key}. Rename or remove one.")
    imported = Imported()
    pairs = list(zip(headings, keys, strict=True))
    imported.remarks.append("Columns: " + ", ".join(f"{h} -> {key}" for h, key in pairs if key))
    imported.skipped += [f"the column {heading}" for heading, key in pairs if heading and not key]
    for row in reader:
        cells = [text.tidy(cell) for cell in row]
        if not any(cells) or cells == headings:
            continue
        try:
            if any(cells[len(keys) :]):
                raise Refusal("it has more cells than there are headings.")
            typed = {
                k: c for k, c in zip(keys, cells, strict=False) if k and c.casefold() not in _BLANKS
            }
            if cells[0].startswith("# ") or "name" not in typed or _is_total(typed["name"]):
                imported.skipped.append(f"line {reader.line_num} ({text.brief(' '.join(cells))})")
            else:
                imported.joining.append(_entry(typed))
        except Refusal as refusal:
            raise Refusal(f"line {reader.line_num}: {refusal}") from None
        if len(imported.joining) + len(imported.skipped) > 2 * limits.COMBATANTS:
            raise Refusal(f"it has too many rows: a fight holds {limits.COMBATANTS:,} combatants.")
    # Among rows with figures, one with only a name is a heading or a remark.
    if any(entry.fields.keys() - {"side"} for entry in imported.joining):
        bare = [entry for entry in imported.joining if not entry.fields.keys() - {"side"}]
        imported.skipped += [f"{entry.name} (no figures)" for entry in bare]
        imported.joining = [entry for entry in imported.joining if entry.fields.keys() - {"side"}]
    if {"init", "dex"} <= set(keys):
        imported.remarks.append("The initiative bonus is taken to include Dex")
    return imported


def _is_total(name: str) -> bool:
    return name.casefold().rstrip(":") in ("total", "totals", "sum", "average")


def _entry(typed: dict[str, str]) -> CombatantSpec:
    name, team = typed.pop("name"), typed.get("side", "pc")
    typed = {
        key: re.sub(r"^'?([-+]?\d+)[.,]0+$|^'([-+]?\d+)$", r"\1\2", v) for key, v in typed.items()
    }
    if team.casefold() not in values.SIDES:
        raise Refusal(f"the side {text.brief(team)} is ambiguous. Make it pc, ally or foe.")
    typed["side"] = values.SIDES[team.casefold()]
    for key in typed.keys() & {"ac", "level"}:  # `4 (2)` and `4/5` give the first
        typed[key] = re.sub(r"(?<=\d) ?[(/].*", "", typed[key])
    if both := re.fullmatch(r"(-?\d+) ?/ ?(\d+)", typed.get("hp", "")):
        typed["hp"], typed["max_hp"] = both.groups()
    found = fields.read(typed)
    if "init" in found and found.get("dex"):
        typed["init"] = str(found["init"] - ability_modifier(found["dex"]))
    return CombatantSpec(text.name(name), 1, typed)
