"""What Enter does on an empty line. The command and the prompt both go by this."""

from typing import Literal

from rules.model.fight import Fight
from rules.queries import attacks
from rules.queries.lanes import leader_of
from rules.queries.owed import failed_saves
from saves.library.spell_effects import landing_offer

NextStep = Literal["start", "next", "attack", "spell", "accept", "accept and move on"]


def for_enter(fight: Fight) -> NextStep:
    lane = fight.current_lane
    if failed_saves(fight):
        return "accept"
    if fight.offers:
        return "accept and move on" if fight.moves_on and not fight.ended else "accept"
    if not fight.round:
        return "start"
    if attacks.ready_attackers(fight):
        return "attack"
    is_aimed = lane and leader_of(fight, lane).condition.aims and fight.resolved != fight.turn
    offer = landing_offer(fight) if is_aimed and not fight.ended else None
    return "spell" if offer and offer.targets else "next"
