"""Spells that land, and those that are cast as a reaction."""

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import (
    attack_rolls,
    damage_offers,
    new_effects,
    saving_throws,
    use_spending,
    wounds,
)
from rules.model.creature import Effect
from rules.model.frozen import replace
from rules.model.throws import Peril
from rules.parsing import spans
from rules.parsing.spans import Until
from rules.queries import attacks, health, uses
from rules.tables import conditions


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
            new_effects.afflict(draft, [caster.handle], spell, spans.read(self.upheld))
        if self.heal:
            points = wounds.roll_amount(draft, self.heal, f"{self.peril.cause} heals")
            for handle in self.who:
                wounds.heal(draft, handle, points)
        elif self.until:
            effect = replace(conditions.effect_called(self.peril.effect), by=self.peril.by)
            new_effects.afflict(draft, self.who, effect, self.until)
        else:
            saving_throws.call_for(draft, self.who, self.peril, caster)
        if any(who.is_foe != caster.is_foe for who in draft.present(self.who)):
            attack_rolls.remind_to_reveal(draft, [caster])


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
            use_spending.take(draft, who, use)
        if ward := draft.edition.modifiers.get(self.spell):
            new_effects.afflict(draft, [who.handle], Effect(self.spell), Until(who.handle, "start"))
            damage_offers.turn_aside(draft, who.handle, ward.ac or 0)
        if self.then:
            saving_throws.call_for(draft, self.then.who, self.then.peril, who)
