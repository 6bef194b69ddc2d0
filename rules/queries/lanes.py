"""Who is on a lane, and who speaks for it."""

from collections.abc import Iterable

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.timeline import Declaration, Lane
from rules.queries import health
from rules.systems import system_of
from rules.tables import weapons


def members_of(fight: Fight, lane: Lane) -> list[Combatant]:
    return [fight.combatants[handle] for handle in lane.members]


def leader_of(fight: Fight, lane: Lane) -> Combatant:
    """Whose figures a lane rolls with: its first member that can act."""
    first = fight.combatants[lane.members[0]]
    if len(lane.members) == 1:
        return first
    everyone = (fight.combatants[handle] for handle in lane.members)
    return next(filter(health.fit, everyone), first)


def doer_of(fight: Fight, lane: Lane, acts: Declaration) -> Combatant:
    """Who on a lane does these: the member who was named for them, or else its leader."""
    named = next((act.by for act in acts if act.by in lane.members), None)
    return fight.combatants[named] if named else leader_of(fight, lane)


def doer_now(fight: Fight) -> Combatant | None:
    """Who does what the slot that has the turn holds."""
    slot, lane = fight.current, fight.current_lane
    return doer_of(fight, lane, slot.acts) if slot and lane else None


def a_player_rolls(fight: Fight, lane: Lane) -> bool:
    """Whether this lane's dice are asked for, and not rolled by Segue."""
    return any(fight.combatants[handle].side == "pc" for handle in lane.members)


def is_foe(fight: Fight, lane: Lane) -> bool:
    return fight.combatants[lane.members[0]].is_foe


def first_fit_pc(combatants: Iterable[Combatant]) -> Combatant | None:
    """A player who can act, and so can be asked for the party's die."""
    return next((who for who in combatants if who.side == "pc" and health.fit(who)), None)


def next_declaration(fight: Fight, lane: Lane) -> Declaration:
    """What the lane's next roll will be for."""
    return lane.declared or (weapons.in_hand(leader_of(fight, lane)),)


def tiebreak_rank(lane: Lane, tick: int) -> tuple[int, ...]:
    """Where a tiebreak that stands puts this lane on that tick. Lower ranks go first."""
    thrown = lane.tiebreak if lane.tie == tick else dict(lane.earlier_ties).get(tick, ())
    return tuple(-face for face in thrown)


def declared_label(fight: Fight, lane: Lane) -> str:
    """Its next declaration, in words."""
    return system_of(fight).scheduler.label(leader_of(fight, lane), next_declaration(fight, lane))
