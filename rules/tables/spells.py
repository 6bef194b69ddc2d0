"""Old-school spells, with OSRIC's figures. `level` in a duration is the caster's."""

from typing import NamedTuple

from rules.model.timeline import Act
from rules.tables.weapons import squash


class Spell(NamedTuple):
    name: str
    level: int
    segments: int  # a round is 10
    effect: str = ""
    rounds: str = ""  # how long the effect lasts; nothing for "until cleared"

    @property
    def act(self) -> Act:
        if self.segments % 10:
            return Act("spell", self.name, speed=self.segments, level=self.level)
        return Act("spell", self.name, rounds=self.segments // 10, level=self.level)


TABLE = (
    Spell("animate dead", 5, 50),
    Spell("barkskin", 2, 3, "barkskin", "4+level"),
    Spell("blade barrier", 6, 9, "blade barrier", "3*level"),
    Spell("bless", 1, 10, "blessed", "6"),
    Spell("blink", 3, 1, "blink", "level"),
    Spell("burning hands", 1, 1),
    Spell("call lightning", 3, 100, "call lightning", "10*level"),
    Spell("charm monster", 4, 4, "charmed"),
    Spell("charm person", 1, 1, "charmed"),
    Spell("cloudkill", 5, 5, "cloudkill", "level"),
    Spell("command", 1, 1, "commanded", "1"),
    Spell("cone of cold", 5, 5),
    Spell("confusion", 4, 4, "confused", "2+level"),
    Spell("cure critical wounds", 5, 8),
    Spell("cure light wounds", 1, 5),
    Spell("cure serious wounds", 4, 7),
    Spell("death spell", 6, 6),
    Spell("dimension door", 4, 1),
    Spell("disintegrate", 6, 6),
    Spell("dispel magic", 3, 3),
    Spell("enlarge", 1, 1, "enlarged", "10*level"),
    Spell("entangle", 1, 3, "entangled", "10"),
    Spell("faerie fire", 1, 3, "faerie fire", "4*level"),
    Spell("fear", 4, 4, "frightened"),
    Spell("fire shield", 4, 4, "fire shield", "2+level"),
    Spell("fireball", 3, 3),
    Spell("flame strike", 5, 8),
    Spell("fly", 3, 3, "flying"),
    Spell("haste", 3, 3, "hasted", "3+level"),
    Spell("heal", 6, 10),
    Spell("heat metal", 2, 4, "heat metal", "7"),
    Spell("hold monster", 5, 5, "held", "level"),
    Spell("hold person", 2, 5, "held", "4+level"),
    Spell("ice storm", 4, 4),
    Spell("insect plague", 5, 100, "insect plague", "10*level"),
    Spell("invisibility", 2, 2, "invisible"),
    Spell("levitate", 2, 2, "levitating", "10*level"),
    Spell("light", 1, 4, "light", "60+10*level"),
    Spell("lightning bolt", 3, 3),
    Spell("magic missile", 1, 1),
    Spell("mirror image", 2, 2, "mirror image", "2*level"),
    Spell("neutralise poison", 4, 7),
    Spell("polymorph other", 4, 4, "polymorphed"),
    Spell("prayer", 3, 6, "prayer", "level"),
    Spell("protection from evil", 1, 4, "protection from evil", "3*level"),
    Spell("ray of enfeeblement", 2, 2, "enfeebled", "level"),
    Spell("remove fear", 1, 4),
    Spell("resist fire", 2, 5, "resist fire", "10*level"),
    Spell("sanctuary", 1, 4, "sanctuary", "2+level"),
    Spell("shield", 1, 1, "shield", "5*level"),
    Spell("shocking grasp", 1, 1),
    Spell("silence", 2, 5, "silenced", "2*level"),
    Spell("sleep", 1, 1, "asleep", "5*level"),
    Spell("slow", 3, 3, "slowed", "3+level"),
    Spell("spiritual weapon", 2, 5, "spiritual weapon", "level"),
    Spell("sticks to snakes", 4, 7, "sticks to snakes", "2*level"),
    Spell("stinking cloud", 2, 2, "stinking cloud", "level"),
    Spell("suggestion", 3, 3, "suggestion", "60+60*level"),
    Spell("teleport", 5, 2),
    Spell("wall of fire", 4, 4),
    Spell("web", 2, 2, "webbed", "20*level"),
)
_BY_NAME = {squash(spell.name): spell for spell in TABLE}
_ALIASES = {
    "neutralizepoison": "neutralisepoison",
    "silence15radius": "silence",
    "spiritualhammer": "spiritualweapon",
}
_BY_NAME |= {alias: _BY_NAME[name] for alias, name in _ALIASES.items()}
NAMES = tuple(spell.name for spell in TABLE)


def find(name: str) -> Spell | None:
    return _BY_NAME.get(squash(name))
