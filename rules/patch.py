"""The difference between two fights, in a form that can be applied either way and stored."""

from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.frozen import Frozen
from rules.model.timeline import Lane, Slot

K = TypeVar("K")
V = TypeVar("V")


class Change(NamedTuple, Generic[K, V]):
    """`place` is the entry's position on the side that has it, when only one side does."""

    key: K
    place: int
    old: V | None
    new: V | None


class Patch(Frozen, frozen=True):
    old: dict[str, Any] = {}  # the changed fields that are not tables
    new: dict[str, Any] = {}
    handles: tuple[Change[str, tuple[str, int]], ...] = ()
    combatants: tuple[Change[str, Combatant], ...] = ()
    lanes: tuple[Change[str, Lane], ...] = ()
    slots: tuple[Change[int, Slot], ...] = ()
    past: tuple[Change[int, tuple[Slot, ...]], ...] = ()


TABLES = ("handles", "combatants", "lanes", "slots", "past")
_PLAIN = tuple(name for name in Fight.__struct_fields__ if name not in TABLES)
_DECODER = msgspec.json.Decoder(Patch)


def between(old: Fight, new: Fight) -> bytes:
    changed = [name for name in _PLAIN if getattr(old, name) != getattr(new, name)]
    patch = Patch(
        {name: getattr(old, name) for name in changed},
        {name: getattr(new, name) for name in changed},
        **{name: _changes(getattr(old, name), getattr(new, name)) for name in TABLES},
    )
    return msgspec.json.encode(patch)


def _changes(old: Mapping[K, V], new: Mapping[K, V]) -> tuple[Change[K, V], ...]:
    if old is new:
        return ()
    if list(old) == list(new):
        pairs = zip(old, old.values(), new.values(), strict=True)
        return tuple(Change(key, 0, a, b) for key, a, b in pairs if a is not b and a != b)
    common = [key for key in old if key in new]
    if common != [key for key in new if key in old]:
        common = []  # reordered: everything leaves and comes back
    stays = set(common)
    return (
        *(Change(k, i, v, None) for i, (k, v) in enumerate(old.items()) if k not in stays),
        *(
            Change(k, 0, old[k], new[k])
            for k in common
            if old[k] is not new[k] and old[k] != new[k]
        ),
        *(Change(k, i, None, v) for i, (k, v) in enumerate(new.items()) if k not in stays),
    )


def applied(fight: Fight, encoded: bytes | msgspec.Raw, forward: bool) -> Fight:
    """Raises msgspec.DecodeError if the patch was damaged on disk."""
    patch = _DECODER.decode(encoded)
    plain = patch.new if forward else patch.old
    typed = msgspec.convert(plain, Fight)
    changes = {name: getattr(typed, name) for name in plain}
    for name in TABLES:
        if entries := getattr(patch, name):
            changes[name] = _table(getattr(fight, name), entries, forward)
    return replace(fight, **changes)


def _table(table: Mapping[K, V], changes: tuple[Change[K, V], ...], forward: bool) -> dict[K, V]:
    result, arrivals = dict(table), []
    for key, place, old, new in changes:
        if not forward:
            old, new = new, old
        if new is None:
            result.pop(key, None)
        elif old is None:
            arrivals.append((place, key, new))
        else:
            result[key] = new
    if not arrivals:
        return result
    items = list(result.items())
    for place, key, value in arrivals:
        items.insert(place, (key, value))
    return dict(items)
