"""The one die that a PC's player can give just now."""

from typing import NamedTuple

from rules.formulas.handful import ONE_D20, Handful
from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.figures import Edge
from rules.model.players_view import PlayersView
from rules.model.throws import Throw
from rules.queries import attacks, save_chances
from rules.queries.owed import Owed, dice_owed
from rules.queries.surprise import has_disadvantage
from rules.systems import system_of


class SeatDie(NamedTuple):
    occasion: str  # the same for as long as this very die is owed, and no longer
    dice: Handful
    what: str  # `your save vs breath`
    edge: Edge = ""  # the higher or the lower of two rolls is wanted


def which_fight(fight: Fight) -> str:
    """Tells it from other fights. It holds the dice's seed, so no page may be sent it."""
    return f"{fight.seed} {fight.system} {fight.room}"


def seat_die(fight: Fight, view: PlayersView, who: Combatant) -> SeatDie | None:
    """It is the one that `roll WHO` would take."""
    lane = fight.lanes[who.lane]
    owed = next((each for each in dice_owed(fight) if _is_for(who, each)), None)
    if owed is None:
        return None
    if not owed.throw.is_for_lane:
        return _own_die(fight, who, owed.throw)
    occasion = f"{which_fight(fight)} {owed.reason} {lane.sequence.number} {lane.tiebreak}"
    occasion += f" {owed.dice.text} {owed.place} {lane.sequence.carried}"
    if owed.is_for_side:
        return SeatDie(occasion, owed.dice, "the whole party, once everyone has declared")
    if owed.reason == "tiebreak":
        is_public = any(each.reason == "tiebreak" for each in view.owed)
        return SeatDie(occasion, owed.dice, "your tiebreak") if is_public else None
    edge: Edge = ""
    if has_disadvantage(fight, who):
        edge = "dis" if system_of(fight).scheduler.lower_is_worse else "adv"
    return SeatDie(occasion, owed.dice, "your initiative", edge)


def _is_for(who: Combatant, owed: Owed) -> bool:
    own = who.lane if owed.throw.is_for_lane else who.handle
    return owed.is_for_side or owed.throw.who == own


def _own_die(fight: Fight, who: Combatant, throw: Throw) -> SeatDie:
    occasion, peril = f"{which_fight(fight)} {throw}", throw.peril
    if throw.reason in ("death save", "turning"):
        return SeatDie(occasion, ONE_D20, f"your {throw.reason}")
    if throw.reason == "attack":
        assert peril.action
        target, edition = fight.combatants[throw.target], system_of(fight).edition
        edge = attacks.edge_against(edition, who, peril.action, target)
        return SeatDie(occasion, ONE_D20, f"your attack with {peril.cause}", edge)
    what = f"save vs {peril.kind}" if peril.dc is None else f"{peril.kind} save"
    edge = save_chances.chance_of(system_of(fight).edition, who, peril).bonuses.edge
    return SeatDie(
        occasion, ONE_D20, f"your {what if throw.reason == 'save' else throw.reason}", edge
    )
