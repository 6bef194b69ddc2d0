"""Built-in spells: AD&D casting times, and d20 spell levels."""

from rules.model import Act
from rules.weapons import squash


def _spell(name: str, level: int, segments: int | None = None, rounds: int | None = None) -> Act:
    return Act("spell", name, speed=segments, level=level, rounds=rounds)


TABLE = (
    _spell("animate dead", 3, rounds=5),
    _spell("bless", 1, rounds=1),
    _spell("burning hands", 1, 1),
    _spell("charm person", 1, 1),
    _spell("cone of cold", 5, 5),
    _spell("cure light wounds", 1, 5),
    _spell("cure serious wounds", 3, 7),
    _spell("fireball", 3, 3),
    _spell("fly", 3, 3),
    _spell("haste", 3, 3),
    _spell("hold person", 2, 5),
    _spell("invisibility", 2, 2),
    _spell("lightning bolt", 3, 3),
    _spell("magic missile", 1, 1),
    _spell("mirror image", 2, 2),
    _spell("shield", 1, 1),
    _spell("sleep", 1, 1),
    _spell("slow", 3, 3),
    _spell("web", 2, 2),
)
_BY_NAME = {squash(spell.name): spell for spell in TABLE}
NAMES = tuple(spell.name for spell in TABLE)


def find(name: str) -> Act | None:
    return _BY_NAME.get(squash(name))
