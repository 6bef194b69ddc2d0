"""What Enter does on an empty line. The command and the prompt both go by this."""

from typing import Literal

from rules.model.fight import Fight
from rules.queries import attacks
from rules.queries.lanes import doer_now
from rules.queries.owed import failed_saves
from rules.queries.spell_effects import landing_offer
from saves.library import library

NextStep = Literal["start", "next", "attack", "spell", "accept", "accept and move on"]


def for_enter(fight: Fight) -> NextStep:
    if failed_saves(fight):
        return "accept"
    if fight.offers:
        return "accept and move on" if fight.moves_on and not fight.ended else "accept"
    if not fight.round:
        return "start"
    if attacks.ready_attackers(fight):
        return "attack"
    caster = doer_now(fight)
    is_aimed = caster and caster.condition.aims and fight.resolved != fight.turn
    offer = landing_offer(fight, library) if is_aimed and not fight.ended else None
    return "spell" if offer and offer.targets else "next"
