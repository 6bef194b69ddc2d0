"""How the rooms of an adventure stand."""

from rules.model.creature import Combatant, Condition, Prep
from rules.model.evening import RoomLeft
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.queries import health, party


def is_begun(fight: Fight) -> bool:
    """Whether anything has happened in it that its room should remember."""
    return bool(fight.round or fight.ended or fight.has_other_foes)


def survivors(fight: Fight) -> tuple[Combatant, ...]:
    """The foes who are not beaten, with their wounds and with what they have used up."""
    found = []
    for who in party.foes_of(fight):
        if not health.is_beaten(who):
            was = who.condition
            wounds = Condition(hp=was.hp, taken=was.taken if was.hp is None else 0, spent=was.spent)
            prep = Prep(hidden=who.is_hidden, arrives=who.prep.arrives if who.is_waiting else 0)
            found.append(replace(who, prep=prep, condition=wounds, group=""))
    return tuple(found)


def as_left(fight: Fight, room: str) -> RoomLeft | None:
    """None for one that is still as the file has it."""
    if room == fight.room and is_begun(fight):
        return RoomLeft(survivors(fight))
    return fight.rooms.get(room)
