"""The dice that the players have yet to give."""

from typing import Literal, NamedTuple

from rules.model.fight import Fight
from rules.queries.lanes import a_player_rolls, first_fit_pc
from rules.systems import system_of

TIEBREAK_DIE = DEATH_SAVE_DIE = 20


class Owed(NamedTuple):
    name: str  # of the lane, the combatant or the side
    handle: str  # someone whom `roll` takes it for
    die: int
    reason: Literal["initiative", "tiebreak", "death save"]


def side_name(foes: bool) -> str:
    return "The foes" if foes else "The party"


def dice_owed(fight: Fight) -> list[Owed]:
    """In the order in which they are asked for."""
    if fight.ended:
        return []
    scheduler = system_of(fight).scheduler
    owed = []
    for lane in fight.lanes.values():
        if lane.owes and a_player_rolls(fight, lane):
            die = TIEBREAK_DIE if lane.owes == "tiebreak" else scheduler.die
            owed.append(Owed(lane.name, lane.members[0], die, lane.owes))
    if scheduler.by_sides(fight.options):
        owed = _party_die(fight) + [each for each in owed if each.reason != "initiative"]
    for who in fight.combatants.values():
        if who.owes_save:
            owed.append(Owed(who.name, who.handle, DEATH_SAVE_DIE, "death save"))
    return owed


def _party_die(fight: Fight) -> list[Owed]:
    """Where sides roll, one die stands for all of the party's."""
    waiting = any(lane.owes == "initiative" for lane in fight.lanes.values())
    player = first_fit_pc(fight.combatants.values())
    if not waiting or fight.side_die(foes=False) or player is None:
        return []
    die = system_of(fight).scheduler.die
    return [Owed(side_name(foes=False), player.handle, die, "initiative")]
