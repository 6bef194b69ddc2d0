"""The text of a save as a fight: quickly if Segue wrote it, and with care if it was edited."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import structs
from msgspec.structs import replace

from rules import limits, systems
from rules.model.creature import Combatant, Effect
from rules.model.encounter import CombatantSpec, Encounter
from rules.model.fight import Fight
from rules.model.timeline import Lane, Slot
from rules.parsing import dice, fields, text
from rules.refusal import Refusal
from rules.tables import weapons
from saves import files
from saves.format import toml_tables
from saves.format.encoding import COUNTERS, FORMAT, HEAD, digest
from saves.library import library

T = TypeVar("T")
_KEYS = ("format", "stamp", *HEAD, "options", "combatant", "timeline")
_RECENT = 400_000  # characters
_RECORDS = ("handles", "lanes", "slots", "past")
_COMBATANT_KEYS = [field.encode_name for field in structs.fields(Combatant)]
_FORMAT = re.compile(r"""^[ \t]*["']?format["']?[ \t]*=[ \t]*["']?([0-9]{0,9})""", re.I | re.M)


class Saved(NamedTuple):
    fight: Fight
    stamp: str
    edited: bool
    newcomers: tuple[CombatantSpec, ...] = ()  # written in by hand


def _format_line(content: str) -> re.Match[str] | None:
    return _FORMAT.search(content[:100_000].split("[[")[0])


def is_save(content: str) -> bool:
    return bool(_format_line(content))


def refuse_newer(content: str) -> None:
    found = _format_line(content)
    if found and int(found[1] or 0) > FORMAT:
        raise Refusal(
            f"it is in save format {found[1]}, from a newer Segue; this one reads format {FORMAT}. "
            "Upgrade Segue to open it."
        )


def decode(content: str, recent: bool = False) -> Saved:
    """With `recent`, the oldest slots of a long fight are left unread."""
    refuse_newer(content)
    head, opening, rows = content.rpartition("\npast = [\n")
    cut = rows.find("\n", len(rows) - _RECENT) + 1 if recent and len(rows) > _RECENT else 0
    top = toml_tables.folded(
        files.parse_toml(head + opening + rows[cut:] if cut else content), _KEYS, "key"
    )
    timeline = toml_tables.folded(top.get("timeline", {}), (*COUNTERS, "prepared", *_RECORDS))
    for key, table in (("format", top), ("system", top), *((key, timeline) for key in _RECORDS)):
        if key not in table:
            raise Refusal(f"{key} is missing; the file may have been cut short.")
    text.whole(toml_tables.plain("format", top["format"]), "format", FORMAT, FORMAT)
    stamp = str(top.get("stamp", "")).casefold()
    edited = stamp != digest(content.partition(f'stamp = "{stamp}"\n')[2].encode())
    system = systems.named(toml_tables.plain("system", top["system"]))
    given = {key: top[key] for key in HEAD if key in top} | {
        "name": text.tidy(toml_tables.plain("name", top.get("name", "")))[: limits.NAME],
        "system": system.name,
        "ended": text.yes_or_no(toml_tables.plain("ended", top.get("ended", False)), "ended"),
        "options": toml_tables.read_options(top.get("options", {}), system),
    }
    fight = _converted(given | {key: timeline[key] for key in COUNTERS if key in timeline}, Fight)
    past: dict[int, list[Slot]] = {}
    for slot in _records(timeline, "past", Slot):
        past.setdefault(slot.round, []).append(slot)
    lanes = {lane.key: lane for lane in _records(timeline, "lanes", Lane)}
    combatants, newcomers = _combatants(toml_tables.rows(top.get("combatant", [])), edited, lanes)
    fight = replace(
        fight,
        prepared=next(iter(_records(timeline, "prepared", Encounter)), None),
        handles=next(iter(_records(timeline, "handles", dict[str, tuple[str, int]])), {}),
        combatants=combatants,
        lanes=lanes,
        slots={slot.id: slot for slot in _records(timeline, "slots", Slot)},
        past={round_: tuple(slots) for round_, slots in past.items()},
    )
    _check_timeline(fight)
    return Saved(fight, stamp, edited, tuple(library.completed(e, system) for e in newcomers))


def _converted(table: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(table, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, field = str(error).replace("`", "").partition(" - at $.")
        raise Refusal(f"{field or 'a field'} is wrong: {cause[:100].lower()}.") from None


def _records(timeline: dict[str, Any], key: str, kind: type[T]) -> list[T]:
    decoder = msgspec.json.Decoder(kind)
    try:
        return [decoder.decode(row) for row in toml_tables.rows(timeline.get(key, []))]
    except (msgspec.DecodeError, TypeError) as error:
        raise Refusal(f"timeline.{key} is damaged: {str(error)[:100]}.") from None


def _combatants(
    rows: list[Any], edited: bool, lanes: Mapping[str, Lane]
) -> tuple[dict[str, Combatant], list[CombatantSpec]]:
    """Those who have a place in the fight, and those who were added in an editor."""
    if len(rows) > limits.COMBATANTS:
        raise Refusal(f"it has {len(rows):,} combatants; a fight holds {limits.COMBATANTS:,}.")
    seated = {handle for lane in lanes.values() for handle in lane.members}
    combatants: dict[str, Combatant] = {}
    newcomers = []
    for number, row in enumerate(_with_handles(rows, lanes) if edited else rows, 1):
        try:
            if edited and not (isinstance(row, dict) and "handle" in map(fields.spelling, row)):
                newcomers += [toml_tables.entry(row)] if row else []
                continue
            who = _hand_written(row) if edited else _converted(row, Combatant)
        except Refusal as refusal:
            raise refusal.about(toml_tables.row_title(row, number)) from None
        twin = combatants.get(who.handle)
        if who.handle in seated and not twin:
            combatants[who.handle] = who
            continue
        # Of a table and its copy, the original is the one that kept its name.
        if twin and who.handle in lanes and who.name == lanes[who.handle].name != twin.name:
            combatants[who.handle], who = who, twin
        hp = {} if who.hp is None else {"hp": str(who.hp), "max_hp": str(who.max_hp or "")}
        newcomers.append(CombatantSpec(who.name, 1, fields.written(who) | hp | {"like": "none"}))
    return combatants, newcomers


def _with_handles(rows: list[Any], lanes: Mapping[str, Lane]) -> Iterator[Any]:
    """A handle never changes, so one that was altered or deleted is put back by the name."""
    spelt = [
        {fields.spelling(k): v for k, v in r.items()} if isinstance(r, dict) else {} for r in rows
    ]
    claimed = {str(row.get("handle")).casefold() for row in spelt}
    free = {
        each.name: key
        for key, each in lanes.items()
        if each.members == (key,) and key not in claimed
    }
    for row, known in zip(rows, spelt, strict=True):
        handle = (
            None if str(known.get("handle")) in lanes else free.pop(str(known.get("name")), None)
        )
        yield known | {"handle": handle} if handle else row


def _hand_written(row: object) -> Combatant:
    table = toml_tables.folded(row, _COMBATANT_KEYS)
    typed = {
        key: toml_tables.plain(key, value)
        for key, value in table.items()
        if key in fields.READERS and key not in ("group", "hp")
    }
    table |= fields.read({"name": ""} | typed)
    if "hp" in table:
        hp = toml_tables.plain("hp", table["hp"])
        table["hp"] = text.whole(hp, "hp", -limits.POINTS, limits.POINTS)
    if "weapon" in table:
        table["weapon"], plus = weapons.named(typed["weapon"] or "none")
        table |= {} if plus is None else {"plus": plus}
    for key in ("handle", "group"):
        table[key] = toml_tables.plain(key, table.get(key, "")).casefold()
    for key in table.keys() & {"slain", "stable", "owes_save"}:
        table[key] = text.yes_or_no(toml_tables.plain(key, table[key]), key)
    effects = toml_tables.rows(table.get("effects", []))
    if len(effects) > limits.EFFECTS:
        raise Refusal(f"it has {len(effects):,} effects; the limit is {limits.EFFECTS}.")
    table["effects"] = [_effect(effect) for effect in effects]
    return _converted(table, Combatant)


def _effect(row: object) -> dict[str, Any]:
    table = toml_tables.folded(
        {"name": row} if isinstance(row, str) else row, Effect.__struct_fields__
    )
    table["name"] = text.name(toml_tables.plain("name", table.get("name", "")), "effect's name")
    for key in table.keys() & {"damage", "heal"}:
        table[key] = dice.parse(toml_tables.plain(key, table[key])).text
    for key in table.keys() & {"until", "when", "by"}:
        table[key] = toml_tables.plain(key, table[key]).casefold()
    return table


def _check_timeline(fight: Fight) -> None:
    seated = [handle for lane in fight.lanes.values() for handle in lane.members]
    if len(seated) != len(set(seated)) or not all(lane.members for lane in fight.lanes.values()):
        raise Refusal("timeline.lanes is damaged: each combatant has exactly one lane.")
    if fight.turn is not None and fight.turn not in fight.slots:
        raise Refusal(f"timeline.turn is {fight.turn}, and there is no such slot.")
    for slot in fight.slots.values():
        if not slot.terms or (slot.pending and slot.lane not in fight.lanes):
            raise Refusal(f"timeline.slots is damaged at slot {slot.id}.")
