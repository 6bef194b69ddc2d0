"""Morale checks."""

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import morale
from rules.queries import health
from rules.refusal import Refusal


class Morale(Struct, frozen=True):
    who: Handles  # nobody means the foes
    bonus: int = 0  # to their score

    def apply(self, draft: Draft) -> None:
        foes = [who for who in draft.fight.combatants.values() if who.side == "foe"]
        able = [
            who for who in draft.present(self.who) or foes if health.fit(who) and not who.is_event
        ]
        if not able:
            raise Refusal("Nobody like that is still in the fight to check morale.")
        morale.check(draft, able, self.bonus)
