"""A fight as the text of a save. docs/files.md describes the format."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import Any

import msgspec
import tomli_w

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.timeline import Slot
from saves import files

FORMAT = 1
HEAD = ("name", "system", "round", "ended", "source")
COUNTERS = (
    "tick",
    "turn",
    "seed",
    "rolls",
    "slots_made",
    "slots_played",
    "target",
    "sides",
    "met",
    "unseen",
    "blows",
)
_TITLE = "# A Segue save. You may edit its name, options and combatants, also while Segue runs."
_WARNING = b"\n# Segue's own record of the order of play. Change it from the entry line.\n"


def digest(body: bytes) -> str:
    return blake2b(body, digest_size=8).hexdigest()


def _record(value: object) -> bytes:
    """JSON in a literal string: a tenth of the time of a TOML table, to write and to read."""
    return b"'%b'" % msgspec.json.encode(value).replace(b"'", rb"\u0027").replace(b"\x7f", b"")


def _row(value: object) -> bytes:
    return b"  %b,\n" % _record(value)


def _rows(slots: Iterable[Slot]) -> bytes:
    return b"".join(map(_row, slots))


def _combatant(who: Combatant) -> bytes:
    table = msgspec.to_builtins(who)
    lists = {key: table.pop(key) for key in ("stowed", "effects") if key in table}
    parts = [f"\n[[combatant]]\n{tomli_w.dumps(table)}"]
    for key, items in lists.items():
        parts += [f"[[combatant.{key}]]\n{tomli_w.dumps(item)}" for item in items]
    return "".join(parts).encode()


class Encoder:
    """Remembers the text of each part, so a save costs only as much as has changed."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, bytes]] = {}

    def encode(self, fight: Fight) -> tuple[bytes, str]:
        """The file, and its stamp: the digest that later shows whether it was edited."""
        old, self._known = self._known, {}

        def each(values: Iterable[Any], render: Callable[[Any], bytes]) -> list[bytes]:
            parts = []
            for value in values:
                entry = self._known[id(value)] = old.get(id(value)) or (value, render(value))
                parts.append(entry[1])
            return parts

        head = {key: getattr(fight, key) for key in HEAD} | {"options": dict(fight.options)}
        counters = {key: value for key in COUNTERS if (value := getattr(fight, key)) is not None}
        prepared = each([fight.prepared], lambda e: b"prepared = %b\n" % _record(e) if e else b"")
        parts = [
            tomli_w.dumps(head).encode(),
            *each(fight.combatants.values(), _combatant),
            _WARNING,
            tomli_w.dumps({"timeline": counters}).encode(),
            *prepared,
            *each([fight.handles], lambda handles: b"handles = %b\n" % _record(handles)),
            b"lanes = [\n",
            *each(fight.lanes.values(), _row),
            b"]\nslots = [\n",
            *each(fight.slots.values(), _row),
            b"]\npast = [\n",
        ]
        past = each(fight.past.values(), _rows)
        # The oldest rounds make room, so that no fight grows into a file that will not open.
        excess = sum(map(len, parts)) + sum(map(len, past)) + 1_000 - files.LARGEST
        while past and excess > 0:
            excess -= len(past.pop(0))
        body = b"".join([*parts, *past, b"]\n"])
        stamp = digest(body)
        return f'{_TITLE}\nformat = {FORMAT}\nstamp = "{stamp}"\n'.encode() + body, stamp
