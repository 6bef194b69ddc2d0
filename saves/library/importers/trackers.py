"""JSON from Improved Initiative, old and new, and from the 5e API."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from rules import limits
from rules.model.creature import SIZES
from rules.model.encounter import CombatantSpec
from rules.model.frozen import replace
from rules.parsing import dice, fields, text
from rules.refusal import Refusal
from rules.systems.system import System
from rules.wording import listed
from saves.library import as_printed
from saves.library.importers.imported import Imported

_MOST = 20_000  # monsters in one file
_SCORES = {"str": "strength", "dex": "dexterity", "int": "intelligence", "wis": "wisdom"}


def _get(value: Any, *path: str) -> Any:
    """A nested value whatever the keys' letter case, or None."""
    for key in path:
        items = value.items() if isinstance(value, dict) else ()
        value = next((each for name, each in items if name.strip().casefold() == key), None)
    return value


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _word(value: Any) -> str:
    return "" if value is None else text.tidy(str(value))


def _loads(content: str) -> Any:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise Refusal(f"line {error.lineno} is not valid JSON: {error.msg.lower()}.") from None
    except (RecursionError, ValueError):
        raise Refusal("its JSON is nested too deeply, or holds an endless number.") from None


def read(content: str, system: System, encounter: str = "") -> Imported:
    data, imported = _loads(content), Imported()
    records = _records_in(data)
    encounters, others = [], set()
    for number, (section, record) in enumerate(records, 1):
        if not re.search(r"(?i)^$|^creatures|characters|^savedencounters", section):
            others.add(section)
            continue
        with suppress(Refusal):  # an old export holds each record as JSON in a string
            record = _loads(record) if isinstance(record, str) and section else record
        with _skipping(imported, _word(_get(record, "name")) or f"record {number}"):
            if _get(record, "combatants") is not None:
                encounters.append(record)
            elif _get(record, "statblock") or _is_player(record) or "character" in section.lower():
                imported.joining.append(_combatant(record, system, "pc"))
            else:
                imported.monsters.append(_block(record, roll=True))
    imported.skipped += sorted(others)
    _take_encounter(imported, encounters, encounter, system)
    return imported


def _records_in(data: Any) -> list[tuple[str, Any]]:
    """Each record, with the section of an export that it is in, if it is in one."""
    records = [("", each) for each in _list(data)]
    if isinstance(data, dict) and not (_get(data, "name") or _get(data, "combatants")):
        records = []
        for key, value in data.items():  # such as ImprovedInitiative.Creatures.abc123
            section, _, id_ = re.sub(r"(?i)^improvedinitiative\.", "", key).partition(".")
            if id_:
                records.append((section, value))
    if len(records) > _MOST:
        raise Refusal(f"it has {len(records):,} records; the limit is {_MOST:,}.")
    return records


@contextmanager
def _skipping(imported: Imported, what: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        imported.skipped.append(f"{what[:80]} ({refusal.cause.rstrip('.')})")


def _take_encounter(imported: Imported, encounters: list[Any], wanted: str, system: System) -> None:
    names = [_word(_get(each, "name")) for each in encounters]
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
    for record in _list(_get(encounters[0], "combatants")) if encounters else ():
        with _skipping(imported, _word(_get(record, "statblock", "name")) or "a combatant"):
            spec = _combatant(
                record, system, "pc" if _is_player(_get(record, "statblock")) else "foe"
            )
            if spec.fields["side"] == "pc":
                imported.joining = [each for each in imported.joining if each.name != spec.name]
            imported.joining.append(spec)


def _is_player(block: Any) -> bool:
    return _word(_get(block, "player")).casefold() not in ("", "npc", "false")


def _combatant(record: Any, system: System, side: str) -> CombatantSpec:
    spec = _block(_get(record, "statblock") or record, roll=False)
    typed = {**spec.fields, "side": side, "source": "An import"}  # so its AC follows the system
    if "ac" in typed:
        typed["ac"] = str(
            system.edition.armour(fields.read({"ac": typed["ac"]})["ac"], ascending=True)
        )
    if current := _word(_get(record, "currenthp")):
        typed |= {"max_hp": _word(_get(record, "maxhp")) or typed.get("hp", ""), "hp": current}
    typed["temp_hp"] = _word(_get(record, "temporaryhp") or "")
    if _word(_get(record, "hidden")).casefold() == "true":
        typed["hidden"] = "yes"
    typed = {key: value for key, value in typed.items() if value}
    fields.read(typed)
    name = _word(_get(record, "alias")) or _word(_get(record, "name")) or spec.name
    return replace(spec, name=text.name(name), fields=typed)


def _block(block: Any, roll: bool) -> CombatantSpec:
    """A stat block in either format. With `roll`, its HP are dice where it gives real ones."""
    name = text.name(_word(_get(block, "name")))
    armour = next(iter(_list(_get(block, "armor_class") or _get(block, "ac"))), None)
    hp = _get(block, "hp") or _get(block, "hit_points")
    size = (_word(_get(block, "size")) or _word(_get(block, "type"))).casefold().split(" ")[0]
    typed = {
        "hp": _word(_get(hp, "value") if isinstance(hp, dict) else hp),
        "ac": _word(_get(armour, "value") if isinstance(armour, dict) else armour),
        "size": size if size in SIZES else "",
        "init": _word(_get(block, "initiativemodifier") or ""),
        "xp": _word(_get(block, "xp")) or as_printed.experience(_word(_get(block, "challenge"))),
    }
    if not (typed["hp"] or typed["ac"]):
        raise Refusal("it has no HP or AC")
    for key, long in _SCORES.items():
        typed[key] = _word(_get(block, "abilities", key) or _get(block, long) or "").removeprefix(
            "0"
        )
    formula = (_word(_get(block, "hit_points_roll")) or _word(_get(hp, "notes"))).strip("()")
    if roll and not re.match(r"1d1\b", formula):  # that one is a placeholder
        with suppress(Refusal):
            typed["hp"] = formula.replace(" ", "") if dice.parse(formula).dice else typed["hp"]
    typed |= _attacks(_list(_get(block, "actions"))[: limits.BLOWS])
    typed = {key: value for key, value in typed.items() if value}
    fields.read(typed)
    return CombatantSpec(name, 1, typed)


def _attacks(actions: list[Any]) -> dict[str, str]:
    attacks, multiattack = {}, ""
    for action in actions:
        name = _word(_get(action, "name"))
        words = _word(_get(action, "content") or _get(action, "desc"))[: limits.LINE]
        if name.casefold().startswith("multiattack"):
            multiattack = words
        elif bonus := re.search(r"([-+]\d{1,2}) to hit|Attack Roll:\W*([-+]\d{1,2})", words):
            hit = re.split(r"\. |\bor\b", words.partition("Hit:")[2])[0]
            rolls = re.findall(r"\((\d+d\d+(?: ?[-+] ?\d+)?)\)", hit) or re.findall(
                r"^\W*(\d+) ", hit
            )
            attacks[name] = int(bonus[1] or bonus[2]), "+".join(rolls)
    return as_printed.modern(attacks, multiattack)
