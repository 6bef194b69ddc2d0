"""What the DM's empty entry line says that it is waiting for."""

from rules.model.creature import Combatant
from rules.model.evening import OUTSIDE
from rules.model.fight import Fight
from rules.model.timeline import Slot
from rules.parsing import names
from rules.queries import attacks, known_actions, save_chances
from rules.queries.lanes import declared_label, doer_of, leader_of
from rules.queries.owed import Owed, failed_saves
from rules.queries.phrases import offered_totals
from rules.queries.surprise import has_disadvantage, is_under_way
from rules.refusal import Refusal
from rules.systems import system_of
from rules.wording import listed
from saves.library import library
from tui import next_step
from tui.panes.dm_display import DmDisplay


def prompt(display: DmDisplay) -> str:
    fight = display.fight
    if fight.ended and not (display.dice_owed or failed_saves(fight) or fight.offers):
        if fight.room:
            return "room and a key for the next fight; rooms, rest, xp or undo"
        return "open or new for the next fight; rest, export or undo"
    step = next_step.for_enter(fight)
    if step == "take figures":
        return f"Enter: take the figures of the {fight.likeness}. Any other line leaves them"
    if step in ("accept", "accept and move on"):
        return _for_offers(fight, moves_on=step != "accept")
    if step == "attack":
        ready = attacks.ready_attackers(fight)
        targets = dict.fromkeys(
            each.name for who in ready for each in attacks.targets_of(fight, who)
        )
        return f"Enter: attack {names.together(targets)}. next passes"
    if step == "resolve" and (landing := known_actions.landing(fight, library)):
        return f"Enter: resolve {landing.known.action.name}. next passes"
    if display.dice_owed and display.dice_owed[0].reason == "attack":
        first, target = display.dice_owed[0], fight.combatants[display.dice_owed[0].throw.target]
        blow = f"{target.name} with {first.throw.peril.cause}"
        return f"type {first.name}'s d20 to hit {blow}; r rolls it"
    if display.dice_owed and display.dice_owed[0].reason == "turning":
        return f"type {display.dice_owed[0].name}'s d20 to turn the undead; r rolls it"
    if display.dice_owed and display.dice_owed[0].throw.peril.kind:
        is_before_initiative = any(each.throw.is_for_lane for each in display.dice_owed)
        return _for_save(fight, display.dice_owed[0], is_before_initiative)
    if not display.dice_owed and (idle := attacks.attackers_with_no_target(fight)):
        return f"Enter passes: {names.together(who.name for who in idle)} has no target. attack WHO"
    return " · ".join(filter(None, (_for_this_slot(fight), _for_moving_on(display, step))))


def _for_this_slot(fight: Fight) -> str:
    """What a PC's attack needs, or how a spell or a breath is resolved."""
    slot, lane = fight.current, fight.current_lane
    if waiting := [each for each in fight.doings if each.is_waiting]:
        return f"accept WHO: {waiting[-1].action.name}"
    if not (slot and lane) or slot.status != "now":
        return ""
    who = doer_of(fight, lane, slot.acts)
    if slot.kind in ("attack", "off-hand"):
        return _face_needed(fight, who, slot) if who.side == "pc" else ""
    landing = known_actions.landing(fight, library)
    is_open = landing and known_actions.falls_on_targets(landing.known.action)
    return f"accept WHO: {landing.act.label}" if landing and is_open else ""


def _face_needed(fight: Fight, who: Combatant, slot: Slot) -> str:
    target = attacks.last_target(fight, who)
    if not (target and (blows := attacks.blows_in(fight, who, slot))):
        return ""
    try:
        edition, for_total = system_of(fight).edition, "totals" in fight.options
        chance = attacks.chance_of(
            edition,
            who,
            blows[0].action,
            target,
            for_total=for_total,
            is_off_hand=blows[0].is_off_hand,
        )
    except Refusal:  # its figures are not known
        return ""
    more = [f"{amount} {why}" for amount, why in chance.bonuses.dice]
    note = ", ".join(filter(None, [*more, chance.bonuses.edge]))
    number = f"a total of {chance.total_needed}" if for_total else chance.needs()
    needs = f"{who.name} needs {number} to hit {target.name}"
    return f"{needs} ({note})" if note else needs


def _for_moving_on(display: DmDisplay, step: str) -> str:
    fight = display.fight
    if display.dice_owed and fight.round:
        return _for_dice(fight, display.dice_owed)
    if step == "start" and fight.room == OUTSIDE:
        return "room and a key goes to one; rooms lists them"
    if step == "start" and fight.room:
        return "Enter starts the fight; room shows its text"
    if step == "start":
        return "Enter starts the fight" if fight.combatants else "type a command, or ? for help"
    if display.coming and not display.follows_new_dice(display.coming[0]):
        return f"Enter: next is {display.coming[0].name}"
    return "Enter ends the surprise" if is_under_way(fight) else "Enter: next round"


def _for_offers(fight: Fight, moves_on: bool) -> str:
    if failed := next(iter(failed_saves(fight)), None):
        name = fight.combatants[failed.who].name
        return f"Enter: {name} fails. {failed.who} passes spends a legendary resistance"
    totals = offered_totals(fight, fight.offers).items()
    takes = listed(f"{name} takes {total}" for name, total in totals)
    then = ", and on" if moves_on else ""
    if any(hit.peril for hit in fight.offers):
        then = ", then saves"
    return f"Enter: {takes}{then}. next leaves it"


def _for_dice(fight: Fight, owed: list[Owed]) -> str:
    first = owed[0]
    if len(owed) > 1:
        return f"type {len(owed)} dice in that order, or {first.handle} 6 for one; r rolls them"
    if first.reason != "initiative":
        return f"type {first.name}'s {first.reason}; r rolls it"
    if first.is_for_side:
        return f"declare any spells, then type the party's {first.dice.text}; r rolls it"
    lane = fight.lane_of(first.handle)
    back = "back to" if lane.is_back_to_weapon else "for"
    leader = leader_of(fight, lane)
    doing = declared_label(fight, lane)
    what = "total" if "totals" in fight.options else first.dice.text
    if has_disadvantage(fight, leader):
        return f"type {first.name}'s {what}, with disadvantage; r rolls it"
    return f"type {first.name}'s {what} ({back} {doing}); r rolls it"


def _for_save(fight: Fight, owed: Owed, is_before_initiative: bool) -> str:
    peril = owed.throw.peril
    chance = save_chances.chance_of(system_of(fight).edition, fight.combatants[owed.handle], peril)
    needs = f"a total of {chance.target}" if "totals" in fight.options else chance.needs()
    what = f"save {save_chances.in_words(peril)}" if owed.reason == "save" else owed.reason
    asked = f"type {owed.name}'s {what}, needing {needs}"
    if is_before_initiative:
        return f"before initiative, {asked}"
    return f"{asked}; or {owed.handle} passes, or fails"
