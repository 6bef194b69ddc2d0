"""A fight as the text of a save. docs/files.md describes the format."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

import msgspec
import tomli_w
from msgspec import structs

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.timeline import Slot
from saves import files
from saves.format import combatant_table, upgrade

Part = TypeVar("Part")
# For the DM's eyes.
HEAD = ("name", "system", "round", "ended", "source", "room", "checkpoints", "options")
# Whatever else a fight holds goes in [timeline], so no field can be left out of a save.
TIMELINE = tuple(name for name in Fight.__struct_fields__ if name not in (*HEAD, "combatants"))
JSON_IF_ANY = (
    "rule",
    "prepared",
    "offers",
    "doings",
    "throws",
    "seen_as",
    "held_back",
    "party",
    "rooms",
    "earned",
    "answers",
    "removed",
)
AS_ROWS = ("lanes", "slots", "past")  # each a list, with a record a line
AS_JSON = (*JSON_IF_ANY, "handles", *AS_ROWS)  # the rest of it is plain TOML

_TITLE = "# A Segue save. You may edit its name, options and combatants, also while Segue runs.\n"
_WARNING = b"\n# Segue's own record of the order of play. Change it from the entry line.\n"
_OVERHEAD = 1_000  # bytes; more than the lines that come before the stamp


class Encoded(NamedTuple):
    content: bytes
    stamp: str  # the digest that later shows whether the file was edited


def digest(body: bytes) -> str:
    return blake2b(body, digest_size=8).hexdigest()


class Encoder:
    """Remembers the text of each part, so a save costs only as much as has changed."""

    def __init__(self) -> None:
        # By id. The part is kept with its text, so that no other can come to have that id.
        self._texts: dict[int, tuple[object, bytes]] = {}
        self._earlier_texts: dict[int, tuple[object, bytes]] = {}

    def encode(self, fight: Fight) -> Encoded:
        self._earlier_texts, self._texts = self._texts, {}
        plain = _plain_fields(fight)
        counters = {key: plain[key] for key in TIMELINE if plain.get(key) is not None}
        parts = [
            tomli_w.dumps(
                {key: plain[key] for key in HEAD if key != "room" or fight.room}
            ).encode(),
            *self._each(fight.combatants.values(), _combatant),
            _WARNING,
            tomli_w.dumps({"timeline": counters}).encode(),
        ]
        for key in JSON_IF_ANY:
            if value := getattr(fight, key):
                parts += [f"{key} = ".encode(), *self._each([value], _json_string), b"\n"]
        parts += [b"handles = ", *self._each([fight.handles], _json_string), b"\n"]
        parts += [b"lanes = [\n", *self._each(fight.lanes.values(), _row), b"]\n"]
        parts += [b"slots = [\n", *self._each(fight.slots.values(), _row), b"]\n"]
        room = files.LARGEST - _OVERHEAD - sum(map(len, parts))
        past = _latest_that_fit(self._each(fight.past.values(), _rows), room)
        body = b"".join([*parts, b"past = [\n", *past, b"]\n"])
        stamp = digest(body)
        head = _TITLE + tomli_w.dumps({**upgrade.CURRENT.as_table, "stamp": stamp})
        return Encoded(head.encode() + body, stamp)

    def _each(self, parts: Iterable[Part], render: Callable[[Part], bytes]) -> list[bytes]:
        texts = []
        for part in parts:
            known = self._earlier_texts.get(id(part)) or (part, render(part))
            self._texts[id(part)] = known
            texts.append(known[1])
        return texts


def _plain_fields(fight: Fight) -> dict[str, Any]:
    """The fields that are written as ordinary TOML."""
    whole = structs.asdict(fight)
    plain = {key: value for key, value in whole.items() if key not in (*AS_JSON, "combatants")}
    built: dict[str, Any] = msgspec.to_builtins(plain)
    return built


def _latest_that_fit(rounds: list[bytes], room: int) -> list[bytes]:
    """The oldest rounds make room, so that no fight grows into a file that will not open."""
    size, first = sum(map(len, rounds)), 0
    while size > room and first < len(rounds):
        size -= len(rounds[first])
        first += 1
    return rounds[first:]


def _json_string(value: object) -> bytes:
    """JSON in a literal string: a tenth of the time of a TOML table, to write and to read."""
    return b"'%b'" % msgspec.json.encode(value).replace(b"'", rb"\u0027").replace(b"\x7f", b"")


def _row(value: object) -> bytes:
    return b"  %b,\n" % _json_string(value)


def _rows(slots: Iterable[Slot]) -> bytes:
    return b"".join(map(_row, slots))


def _combatant(who: Combatant) -> bytes:
    table = combatant_table.flattened(msgspec.to_builtins(who))
    lists = {key: table.pop(key) for key in ("action", "effects") if key in table}
    spent = table.pop("spent", None)
    parts = [f"\n[[combatant]]\n{tomli_w.dumps(table)}"]
    if spent:
        parts.append(f"[combatant.spent]\n{tomli_w.dumps(spent)}")
    for key, items in lists.items():
        parts += [f"[[combatant.{key}]]\n{tomli_w.dumps(item)}" for item in items]
    return "".join(parts).encode()
