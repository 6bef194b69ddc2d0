"""Calling for saving throws, and settling them without a die."""

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import effects, saving_throws, use_spending
from rules.model.creature import ANY_SAVE, Combatant
from rules.model.frozen import replace
from rules.model.throws import Peril
from rules.queries import uses
from rules.queries.lanes import doer_now
from rules.queries.owed import own_throws
from rules.refusal import Refusal


class Save(Struct, frozen=True):
    who: Handles
    peril: Peril

    def apply(self, draft: Draft) -> None:
        lane = draft.fight.current_lane
        source = doer_now(draft.fight) if lane and lane.members[0] not in self.who else None
        saving_throws.call_for(
            draft, self.who, replace(self.peril, source=source.handle if source else "")
        )


class Verdict(Struct, frozen=True):
    """The DM's word on the first save or check that each of these owes."""

    who: Handles
    passed: bool

    def apply(self, draft: Draft) -> None:
        for who in map(draft.who, self.who):
            if throw := next(iter(own_throws(draft.fight, who.handle)), None):
                if throw.reason == "save":
                    draft.say(f"{who.name} {'passes' if self.passed else 'fails'}")
                if throw.has_failed and self.passed and (name := uses.named(who, uses.RESISTANCE)):
                    use_spending.take(draft, who, name)
                saving_throws.conclude(draft, throw, self.passed)
            elif len(self.who) == 1:
                self._end_by_reminder(draft, who)
        if not draft.events:
            raise Refusal("None of them owes a save.", "save WHO KIND calls for one.")

    def _end_by_reminder(self, draft: Draft, who: Combatant) -> None:
        borne = [effect.name for effect in who.condition.effects if effect.save == ANY_SAVE]
        if not borne:
            raise Refusal(f"{who.name} owes no save.", f"save {who.handle} KIND calls for one.")
        if self.passed:
            effects.end(draft, [who.handle], lambda effect: effect.name == borne[0])
        else:
            draft.say(f"{who.name} is still {borne[0]}")
