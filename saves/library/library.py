"""Figures by name: the DM's own library first, then the built-in bestiary.

Nothing is read until a name is looked up, so neither adds to the launch.
"""

import csv
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules import systems
from rules.model.encounter import CombatantSpec
from rules.parsing import fields, names, text
from rules.parsing.acts import SPELL_FIELDS, WEAPON_FIELDS
from rules.refusal import Refusal, suggest
from rules.systems.system import System
from rules.tables import spells, weapons
from rules.wording import listed
from saves import files, folders
from saves.files import Signature, signature
from saves.format import toml_tables
from saves.library.as_printed import hit_dice, singular, thac0

KINDS = ("monster", "party", "weapon", "spell")
OWN = "Your library"
TABLES = Path(__file__).parent / "bestiary"
_KEYS = {
    "monster": (*fields.READERS, "system"),
    "party": ("name", "system", "member"),
    "weapon": ("name", *WEAPON_FIELDS, "damage"),
    "spell": ("name", *SPELL_FIELDS, "effect", "lasts", "concentration"),
}
Key = tuple[str, ...]


class Record(NamedTuple):
    name: str
    fields: Mapping[str, str]
    source: str
    ascends: bool | None = None  # which way its AC runs; None for "the fight's way"
    members: tuple[CombatantSpec, ...] = ()

    def suited(self, typed: Mapping[str, str], system: System) -> dict[str, str]:
        figures = dict(typed)
        if (
            self.ascends is not None
            and (ac := fields.read({"ac": typed.get("ac", "")})["ac"]) is not None
        ):
            figures["ac"] = str(system.edition.armour(ac, self.ascends))
        return figures


def folder() -> Path:
    return folders.home() / "library"


@lru_cache(maxsize=4096)
def key(name: str) -> Key:
    """The same for `giant rats` and `Rat, Giant`; but one more word is another monster."""
    return tuple(
        sorted(map(singular, re.findall(r"[^\s,()'’-]+", name.casefold().replace("grey", "gray"))))
    )


@cache
def _table(name: str) -> dict[Key, Record]:
    found: dict[Key, Record] = {}
    with (TABLES / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    credit = "SRD 5.2" if name.startswith("srd") else "Basic Fantasy"
    for row in rows:
        title, also, assumed = row.pop("name"), row.pop("also", ""), row.pop("assumed", "")
        source = f"{credit}, {title}" + f" ({assumed} assumed)" * bool(assumed)
        record = Record(title, {k: v for k, v in row.items() if v}, source, ascends=True)
        found[key(title)] = record
        for alias in filter(None, also.split("|")):
            found.setdefault(key(alias), record._replace(name=alias))
    return found


def _bestiaries(system: System) -> list[dict[Key, Record]]:
    """The SRD lacks some old staples. Its own figures are too large for old-school play."""
    return [_table("srd-monsters")] * system.edition.armour_ascends + [_table("basic-fantasy")]


def builtin(name: str, system: System) -> Record | None:
    return next((table[key(name)] for table in _bestiaries(system) if key(name) in table), None)


@lru_cache(maxsize=1024)
def _file(path: Path, _: Signature) -> dict[tuple[str, Key], Record] | tuple[str, set[str]]:
    """A file's records; or, if it is broken, why, and the words that are in it."""
    content = ""
    try:
        with files.about(path):
            content = files.read_text(path)
            top = toml_tables.folded(files.parse_toml(content), KINDS, "kind")
            return {
                (kind, key(record.name)): record
                for kind, rows in top.items()
                for record in _records(kind, toml_tables.rows(rows), path)
            }
    except Refusal as refusal:
        with suppress(OSError):
            content = content or path.read_text(encoding="ascii", errors="ignore").replace("\0", "")
        return str(refusal), set(map(singular, set(re.findall(r"[^\W_]+", content.casefold()))))


def _records(kind: str, rows: list[Any], path: Path) -> Iterator[Record]:
    for number, row in enumerate(filter(None, rows), 1):
        try:
            table = toml_tables.folded(row, _KEYS[kind])
            members = tuple(map(toml_tables.entry, toml_tables.rows(table.pop("member", []))))
            typed = {k: word for k, v in table.items() if (word := toml_tables.plain(k, v))}
            name, system = text.name(typed.pop("name", "")), typed.pop("system", "")
            readers = {**fields.READERS, **(SPELL_FIELDS if kind == "spell" else {})}
            fields.read({k: v for k, v in typed.items() if k in readers}, readers)
            if rolled := hit_dice(typed.get("hd", "")):
                skill = (
                    {} if typed.keys() & {"thac0", "hit"} else {"thac0": str(thac0(rolled.level))}
                )
                typed = {"hp": rolled.hp} | skill | typed
            ascends = systems.named(system).edition.armour_ascends if system else None
            yield Record(name, typed, f"{OWN}, {path.name}", ascends, members)
        except Refusal as refusal:
            raise refusal.about(toml_tables.row_title(row, number, kind)) from None


def _files() -> list[dict[tuple[str, Key], Record] | tuple[str, set[str]]]:
    """Latest first: of two records with one name, the later one wins."""
    try:
        paths = [Path(e.path) for e in os.scandir(folder()) if e.name.casefold().endswith(".toml")]
    except OSError:
        return []
    stamped = [(seen, path) for path in paths if (seen := signature(path))]
    return [_file(path, seen) for seen, path in sorted(stamped, key=lambda s: (-s[0][2], s[1]))]


def own(kind: str, name: str) -> Record | None:
    """A broken file stands in the way only of the names that it might hold."""
    for records in _files():
        if isinstance(records, dict):
            if record := records.get((kind, key(name))):
                return record
        elif key(name) and records[1].issuperset(key(name)):
            raise Refusal(records[0])
    return None


def problems() -> list[str]:
    return [records[0] for records in _files() if isinstance(records, tuple)]


@cache
def _built_in(kind: str, system: str) -> dict[str, Record]:
    tables_ = _bestiaries(systems.SYSTEMS[system]) if kind == "monster" else []
    if kind == "spell":
        tables_ = [{key(n): Record(n, {}, "OSRIC") for n in spells.NAMES}, _table("srd-spells")]
    found: dict[Key, Record] = {}
    for table in tables_:
        found |= {name: record for name, record in table.items() if name not in found}
    return {record.name.casefold(): record for record in found.values()}


def everything(kind: str, system: System) -> dict[str, Record]:
    """By name, as a lookup would find them."""
    mine = {
        record.name.casefold(): record
        for records in reversed(_files())
        if isinstance(records, dict)
        for (each, _), record in records.items()
        if each == kind
    }
    return mine | _built_in(kind, system.name) | mine


def armed(typed: Mapping[str, str]) -> dict[str, str]:
    """Fields, with the figures of their weapon if it is in the library."""
    record = own("weapon", weapons.named(typed["weapon"])[0]) if typed.get("weapon") else None
    return {**record.fields, **typed} if record else dict(typed)


def completed(entry: CombatantSpec, system: System) -> CombatantSpec:
    """The entry, with defaults from the monster that it names or is `like`."""
    typed = dict(entry.fields)
    like = typed.pop("like", "")
    base, number = names.split(entry.name)
    record = None
    if like.casefold() != "none":
        record = own("monster", like or base)
        if like or fields.SIDES.get(typed.get("side", "").casefold()) != "pc":
            record = record or builtin(like or base, system)
    if record is None:
        if like and like.casefold() != "none":
            hint = suggest(like, everything("monster", system), "find searches the bestiary.")
            raise Refusal(f"There is no monster {text.brief(like)}.{hint}")
        return replace(entry, fields=armed(typed))
    defaults = {"source": record.source} | armed(record.suited(record.fields, system))
    overridden = {"weapon": ("speed", "weight", "plus"), "thac0": ("hit",), "hit": ("thac0",)}
    overridden |= {"hp": ("max_hp",), "max_hp": ("hp",)}
    for field in (each for given in typed for each in overridden.get(given, ())):
        defaults.pop(field, None)
    renamed = not like and base.casefold() != record.name.casefold()
    name = record.name + f" {number}" * bool(number) if renamed else entry.name
    return replace(entry, name=name, fields=armed(typed), defaults=defaults)


def party(name: str, system: System) -> tuple[CombatantSpec, ...]:
    parties = everything("party", system)
    record = own("party", name) if name else next(iter(parties.values()), None)
    if record is None or (not name and len(parties) > 1):
        known = f"The library has {listed(parties)}." if parties else "store party NAME keeps one."
        cause = f"There is no party {text.brief(name)}." if name else "Say which party."
        raise Refusal(" ".join([cause, known, *problems()[:1]]))
    suited = (
        replace(m, fields={"side": "pc"} | record.suited(m.fields, system)) for m in record.members
    )
    return tuple(completed(member, system) for member in suited)


def spell(name: str, system: System) -> dict[str, str]:
    """What is known of a spell beyond the rules' own table: `level`, `time`, `effect`, `lasts`."""
    old, unsigned = (
        spells.find(name),
        re.sub(r"^\w+['’]s ", "", name),
    )  # the SRD drops the wizards' names
    srd = _table("srd-spells")
    modern = srd.get(key(name)) or srd.get(key(old.name if old else unsigned))
    figures = dict(modern.fields) if modern else {}
    if not (system.edition.armour_ascends and modern):
        # An SRD duration would be wrong in an old-school game.
        figures = {"level": figures["level"]} if modern and not old else {}
        figures |= {"effect": old.effect, "lasts": old.rounds} if old and old.effect else {}
    mine = own("spell", name)
    return figures | dict(mine.fields if mine else {})


def keep(kind: str, stem: str, rows: Iterable[Mapping[str, Any]]) -> Path:
    """Write records to a file of their own. An earlier file of that name is kept beside it."""
    path = folder() / f"{stem}.toml"
    with files.about(path):
        if path.exists():
            files.write(next(folders.numbered(folder(), f"{path.name}.old", "")), path.read_bytes())
        files.write(path, toml_tables.dumped(kind, rows).encode())
    return path
