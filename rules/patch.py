"""The difference between two fights, in a form that can be stored and applied either way."""

import operator
from collections.abc import Iterable, Mapping
from itertools import compress
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import structs

from rules.model.creature import Combatant
from rules.model.evening import Earning, RoomLeft
from rules.model.fight import Fight
from rules.model.frozen import Frozen
from rules.model.party import Member
from rules.model.throws import Answer, Throw
from rules.model.timeline import Lane, Slot

Key = TypeVar("Key")
Entry = TypeVar("Entry")


class Change(NamedTuple, Generic[Key, Entry]):
    """One entry of a table. It is None on a side that does not have it."""

    key: Key
    place: int  # its position on the side that has it, when only one does
    old: Entry | None
    new: Entry | None


class Patch(Frozen, frozen=True):
    old: dict[str, Any] = {}  # the changed fields that are not tables
    new: dict[str, Any] = {}
    handles: tuple[Change[str, tuple[str, int]], ...] = ()
    party: tuple[Change[str, Member], ...] = ()
    combatants: tuple[Change[str, Combatant], ...] = ()
    lanes: tuple[Change[str, Lane], ...] = ()
    throws: tuple[Change[str, Throw], ...] = ()
    slots: tuple[Change[int, Slot], ...] = ()
    past: tuple[Change[int, tuple[Slot, ...]], ...] = ()
    rooms: tuple[Change[str, RoomLeft], ...] = ()
    earned: tuple[Change[str, Earning], ...] = ()
    answers: tuple[Change[str, Answer], ...] = ()


TABLES = Patch.__struct_fields__[2:]  # compared entry by entry
WHOLE_FIELDS = tuple(name for name in Fight.__struct_fields__ if name not in TABLES)
_DECODER = msgspec.json.Decoder(Patch)


def between(old: Fight, new: Fight) -> bytes:
    return between_fields(structs.asdict(old), structs.asdict(new))


def between_fields(old: Mapping[str, Any], new: Mapping[str, Any]) -> bytes:
    """For two fights that are given field by field."""
    differing = [name for name in WHOLE_FIELDS if old[name] != new[name]]
    patch = Patch(
        old={name: old[name] for name in differing},
        new={name: new[name] for name in differing},
        **{name: _changes(old[name], new[name]) for name in TABLES},
    )
    return msgspec.json.encode(patch)


def _changes(old: Mapping[Key, Entry], new: Mapping[Key, Entry]) -> tuple[Change[Key, Entry], ...]:
    if old is new:
        return ()
    keys = list(new)
    if list(old) == keys[: len(old)]:  # nothing has left: the usual case, and much the quicker
        replaced = compress(old, map(operator.is_not, old.values(), new.values()))
        return (
            *[Change(k, 0, old[k], new[k]) for k in replaced if old[k] != new[k]],
            *[Change(k, place, None, new[k]) for place, k in enumerate(keys[len(old) :], len(old))],
        )
    staying = [key for key in old if key in new]
    if staying != [key for key in new if key in old]:
        staying = []  # reordered: everything leaves and comes back
    stays = set(staying)
    leaving = [Change(k, place, old[k], None) for place, k in enumerate(old) if k not in stays]
    edited = [Change(k, 0, old[k], new[k]) for k in staying if old[k] != new[k]]
    coming = [Change(k, place, None, new[k]) for place, k in enumerate(new) if k not in stays]
    return *leaving, *edited, *coming


def applied(fight: Fight, encoded: str | msgspec.Raw, forward: bool) -> Fight:
    """Raises msgspec.DecodeError if the patch was damaged on disk."""
    patch = _DECODER.decode(encoded)
    whole_fields = patch.new if forward else patch.old
    typed = msgspec.convert(whole_fields, Fight)
    changes = {name: getattr(typed, name) for name in whole_fields}
    for name in TABLES:
        changes[name] = changed(getattr(fight, name), getattr(patch, name), forward)
    return structs.replace(fight, **changes)  # noqa: TID251 (any field at all)


def changed(
    table: Mapping[Key, Entry], changes: Iterable[Change[Key, Entry]], forward: bool = True
) -> Mapping[Key, Entry]:
    if not changes:
        return table
    result, arrivals = dict(table), []
    for key, place, old, new in changes:
        before, after = (old, new) if forward else (new, old)
        if after is None:
            result.pop(key, None)
        elif before is None:
            arrivals.append((place, key, after))
        else:
            result[key] = after
    if not arrivals:
        return result
    items = list(result.items())
    for place, key, entry in arrivals:
        items.insert(place, (key, entry))
    return dict(items)
