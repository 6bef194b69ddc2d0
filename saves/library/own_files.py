"""The DM's own library: any TOML file in one folder. A file is read again only once it changes."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from rules.model.frozen import replace
from rules.parsing import (
    action_formulas,
    fields,
    figures,
    hit_dice,
    named_actions,
    plurals,
    text,
)
from rules.parsing.declared_actions import SPELL_FIELDS, WEAPON_FIELDS
from rules.refusal import Refusal
from saves import files, folders
from saves.files import Signature
from saves.format import rule_files, toml_tables, upgrade
from saves.format.upgrade import Version
from saves.library.name_index import NameIndex
from saves.library.records import KINDS, LibraryRecord, NameKey, RecordKind, action_key, name_key

_KEYS = {
    "monster": (*fields.READERS, "system"),
    "party": ("name", "system", "member"),
    "weapon": ("name", *WEAPON_FIELDS, "damage"),
    "spell": ("name", *action_formulas.KEYS),
    "action": ("name", *action_formulas.KEYS),
}


_CONFLICT = re.compile(r"conflicted copy|sync-conflict|\(conflict", re.I)
_Listing = tuple[tuple[Path, Signature], ...]


class _File(NamedTuple):
    records: Mapping[tuple[RecordKind, NameKey], LibraryRecord] = {}
    problem: Refusal | None = None  # why it will not read
    words: frozenset[str] = frozenset()  # all that a broken one has in it


def folder() -> Path:
    return folders.home() / "library"


def find(kind: RecordKind, name: str) -> LibraryRecord | None:
    """A broken file stands in the way only of the names that it might hold."""
    key = _key(kind, name)
    for file in _files():
        if record := file.records.get((kind, key)):
            return record
        if file.problem and key and file.words.issuperset(key):
            raise Refusal(file.problem.cause, file.problem.hint)
    return None


def _key(kind: RecordKind, name: str) -> NameKey:
    return action_key(name) if kind == "action" else name_key(name)


def everything(kind: RecordKind) -> Mapping[str, LibraryRecord]:
    """By lower-case name, as a lookup would find them."""
    return index(kind).records


def index(kind: RecordKind) -> NameIndex:
    readable = tuple((path, seen) for path, seen in _listing() if not _read(path, seen).problem)
    return _index(kind, readable)


@lru_cache(maxsize=len(KINDS))
def _index(kind: RecordKind, listing: _Listing) -> NameIndex:
    records = {
        record.name.casefold(): record
        for path, seen in reversed(listing)
        for (its_kind, _), record in _read(path, seen).records.items()
        if its_kind == kind
    }
    return NameIndex(records)


def problems() -> list[str]:
    return [str(file.problem) for file in _files() if file.problem]


def keep(kind: RecordKind, stem: str, rows: Iterable[Mapping[str, Any]]) -> Path:
    """Write records to a file of their own. An earlier file of that name is kept beside it."""
    path = folder() / f"{stem}.toml"
    content = tomli_w.dumps(upgrade.CURRENT.as_table) + toml_tables.dumped(kind, rows)
    with files.about(path):
        if path.exists():
            files.write(next(folders.numbered(folder(), f"{path.name}.old", "")), path.read_bytes())
        files.write(path, content.encode())
    return path


def _files() -> list[_File]:
    return [_read(path, seen) for path, seen in _listing()]


def _listing() -> _Listing:
    """Of two records with one name, the later wins, unless it is in a sync tool's stray copy."""
    try:
        paths = [path for path in folder().iterdir() if path.suffix.casefold() == ".toml"]
    except OSError:
        return ()
    present = [(path, seen) for path in sorted(paths) if (seen := files.signature(path))]
    present.sort(key=lambda each: (bool(_CONFLICT.search(each[0].name)), -each[1].modified))
    return tuple(present)


def _read(path: Path, as_of: Signature) -> _File:
    """A failure of the drive is not remembered, so the next lookup tries again."""
    try:
        with files.about(path):
            return _parsed(path, as_of)
    except Refusal as refusal:
        return _File(problem=refusal, words=_words_in(path))


@lru_cache(maxsize=1024)
def _parsed(path: Path, _as_of: Signature) -> _File:
    try:
        return _File(_records(files.parse_toml(files.read_text(path)), path))
    except Refusal as refusal:
        return _File(problem=refusal.about(folders.shown(path)), words=_words_in(path))


def _words_in(path: Path) -> frozenset[str]:
    content = ""
    with suppress(OSError):
        if path.stat().st_size <= files.LARGEST:
            content = path.read_text(encoding="utf-8", errors="ignore").replace("\0", "")
    return frozenset(map(plurals.singular, set(re.findall(r"[^\W_]+", content.casefold()))))


def _records(parsed: object, path: Path) -> dict[tuple[RecordKind, NameKey], LibraryRecord]:
    top = toml_tables.respelt(parsed, "kind")
    version = upgrade.version_in(top)
    toml_tables.folded({k: v for k, v in top.items() if k not in Version._fields}, KINDS, "kind")
    records = {}
    for kind in KINDS:
        for number, row in enumerate(filter(None, toml_tables.rows(top.get(kind, []))), 1):
            try:
                record = _record(kind, row, path, version)
            except Refusal as refusal:
                raise refusal.about(toml_tables.row_title(row, number, kind)) from None
            for name in (record.name, *figures.items(record.fields.get("also", ""))):
                records[kind, _key(kind, name)] = record
    return records


def _record(kind: RecordKind, row: object, path: Path, version: Version) -> LibraryRecord:
    table = toml_tables.folded(row, _KEYS[kind])
    specs = map(toml_tables.spec, toml_tables.rows(table.pop("member", [])))
    members = tuple(
        replace(spec, fields=upgrade.as_stored(spec.fields, version))
        if spec.fields.get("like") == "none"  # as `store` writes it
        else spec
        for spec in specs
    )
    actions = list(map(named_actions.as_typed, toml_tables.take_actions(table)))
    typed = toml_tables.as_typed(table)
    if path.name.startswith("monster-"):  # as `store` names it
        typed = upgrade.as_stored(typed, version)
    name, system = text.name(typed.pop("name", "")), typed.pop("system", "")
    readers = SPELL_FIELDS if kind in ("spell", "action") else fields.READERS
    fields.read({key: value for key, value in typed.items() if key in readers}, readers)
    if kind in ("spell", "action"):
        action_formulas.worked_out(name, typed)  # any level will do to try its figures with
    ascends = rule_files.find(system, path.parent).edition.armour_ascends if system else None
    _, _, assumed = typed.pop("source", "").partition("; ")  # what its import had to assume
    source = "; ".join(filter(None, (f"Your library, {path.name}", assumed)))
    is_imported = path.name.startswith("import-")  # as `import` names it
    given = _from_hit_dice(typed) | typed
    return LibraryRecord(name, given, source, ascends, members, actions, is_imported)


def _from_hit_dice(typed: Mapping[str, str]) -> dict[str, str]:
    rolled = hit_dice.read(typed.get("hd", ""))
    return {"hp": rolled.hp} if rolled else {}
