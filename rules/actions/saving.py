"""Saving throws, spells that land, and morale."""

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import afflictions, effects, morale, offers, spending, strikes, throws, wounds
from rules.model.creature import ANY_SAVE, Combatant, Effect
from rules.model.frozen import replace
from rules.model.throws import Peril
from rules.parsing import spans
from rules.parsing.spans import Until
from rules.queries import attacks, health, uses
from rules.queries.lanes import doer_now
from rules.queries.owed import own_throws
from rules.refusal import Refusal
from rules.tables import conditions


class Save(Struct, frozen=True):
    who: Handles
    peril: Peril

    def apply(self, draft: Draft) -> None:
        lane = draft.fight.current_lane
        source = doer_now(draft.fight) if lane and lane.members[0] not in self.who else None
        throws.call_for(draft, self.who, self.peril, source)


class Verdict(Struct, frozen=True):
    """The DM's word on the first save or check that each of these owes."""

    who: Handles
    passed: bool

    def apply(self, draft: Draft) -> None:
        for who in map(draft.who, self.who):
            if throw := next(iter(own_throws(draft.fight, who.handle)), None):
                if throw.reason == "save":
                    draft.say(f"{who.name} {'passes' if self.passed else 'fails'}")
                if throw.has_failed and self.passed:
                    throws.spend_resistance(draft, who)
                throws.conclude(draft, throw, self.passed)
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


class ResolveSpell(Struct, frozen=True):
    """Do to these what a spell does: its save, its damage, its effect or its healing."""

    caster: str
    who: Handles
    peril: Peril
    heal: str = ""  # dice
    until: Until | None = None  # in place of the peril's duration
    assumed: str = ""  # what its figures take for granted
    upheld: str = ""  # how long the caster goes on concentrating, if that leaves no other trace

    def apply(self, draft: Draft) -> None:
        caster = draft.who(self.caster)
        if self.assumed:
            draft.say(f"{self.peril.cause}: {self.assumed} assumed", "alert")
        if slot := attacks.own_slot(draft.fight, caster):
            draft.fight = replace(draft.fight, resolved=slot.id)
        if self.upheld and health.can_concentrate(caster):
            spell = Effect(self.peril.cause, by=caster.handle)
            afflictions.afflict(draft, [caster.handle], spell, spans.read(self.upheld))
        if self.heal:
            points = wounds.roll_amount(draft, self.heal, f"{self.peril.cause} heals")
            for handle in self.who:
                wounds.heal(draft, handle, points)
        elif self.until:
            effect = replace(conditions.effect_called(self.peril.effect), by=self.peril.by)
            afflictions.afflict(draft, self.who, effect, self.until)
        else:
            throws.call_for(draft, self.who, self.peril, caster)
        if any(who.is_foe != caster.is_foe for who in draft.present(self.who)):
            strikes.remind_to_reveal(draft, [caster])


class React(Struct, frozen=True):
    """Cast a spell that happens at once, and leaves the caster's own slot alone."""

    who: str
    spell: str
    then: ResolveSpell | None = None

    def apply(self, draft: Draft) -> None:
        who = draft.who(self.who)
        if not health.fit(who):
            draft.refuse_unless_overruled(f"{who.name} is {health.unfit_reason(draft.fight, who)}.")
        draft.say(f"{who.name} casts {self.spell} as a reaction")
        if use := uses.named(who, self.spell):
            spending.require(draft, who, use)
            spending.spend(draft, who.handle, use)
        if ward := draft.edition.modifiers.get(self.spell):
            afflictions.afflict(draft, [who.handle], Effect(self.spell), Until(who.handle, "start"))
            offers.turn_aside(draft, who.handle, ward.ac or 0)
        if self.then:
            throws.call_for(draft, self.then.who, self.then.peril, who)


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
