"""What the DM's empty entry line says that it is waiting for."""

from rules.model.fight import Fight
from rules.model.timeline import label_of
from rules.queries.lanes import next_declaration
from rules.queries.owed import Owed
from rules.queries.phrases import offered_totals
from rules.systems import system_of
from rules.wording import listed
from tui.panes.dm_display import DmDisplay


def prompt(display: DmDisplay) -> str:
    fight = display.fight
    if fight.ended:
        return "open or new for the next fight; rest, export or undo"
    if fight.offers:
        totals = offered_totals(fight, fight.offers).items()
        return f"Enter: {listed(f'{name} takes {total}' for name, total in totals)}. next leaves it"
    if not fight.round:
        return "Enter starts the fight" if fight.combatants else "type a command, or ? for help"
    if display.dice_owed:
        return _for_dice(fight, display.dice_owed)
    return f"Enter: next is {display.coming[0].name}" if display.coming else "Enter: next round"


def _for_dice(fight: Fight, owed: list[Owed]) -> str:
    first = owed[0]
    if len(owed) > 1:
        return f"type {len(owed)} dice in that order, or {first.handle} 6 for one; r rolls them"
    if first.reason != "initiative":
        return f"type {first.name}'s {first.reason}; r rolls it"
    if system_of(fight).scheduler.by_sides(fight.options):
        return f"declare any spells, then type the party's d{first.die}; r rolls it"
    lane = fight.lane_of(first.handle)
    back = "back to" if lane.is_back_to_weapon else "for"
    doing = label_of(next_declaration(fight, lane))
    return f"type {first.name}'s d{first.die} ({back} {doing}); r rolls it"
