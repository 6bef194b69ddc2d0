"""A creature of the fight, as a pattern for more of its kind."""

from typing import Any

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.parsing import dice, fields, hit_dice, names
from saves.library.records import PASTED, LibraryRecord, name_key

_OF_ONE_FIGHT = ("hidden", "surprised", "surprise", "arrives", "source")


def row(who: Combatant, name: str) -> dict[str, Any]:
    """As a library file would give it."""
    figures = fields.written(who)
    lasting = {key: figures[key] for key in figures if key not in _OF_ONE_FIGHT}
    return {"name": name, **lasting, "action": fields.further_actions(who)}


def monster_row(who: Combatant, name: str) -> dict[str, Any]:
    """If its hit points could have come from its hit dice, the next one rolls its own."""
    found = row(who, name)
    if rolled := hit_dice.read(who.stats.hd):
        hp = dice.parse(rolled.hp)
        if hp.low <= (who.stats.max_hp or 0) <= hp.high:
            found["hp"] = rolled.hp
    return found


def in_fight(fight: Fight, name: str) -> LibraryRecord | None:
    """The latest of that name that came from a stat block."""
    wanted = name_key(name)
    for who in reversed(list(fight.combatants.values())):
        if who.stats.source.startswith(PASTED):
            kind = names.split(who.name)[0]
            if name_key(kind) == wanted:
                figures = monster_row(who.as_prepared(), kind)
                actions = figures.pop("action")
                for own in ("name", "side", "note"):
                    figures.pop(own, None)
                return LibraryRecord(kind, figures, f"{PASTED} in this fight", actions=actions)
    return None
