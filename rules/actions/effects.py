"""Putting effects on combatants, and taking them off."""

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import effects, new_effects
from rules.model.creature import ANY_SAVE, Effect
from rules.model.frozen import replace
from rules.parsing import save_phrases, text
from rules.parsing.spans import Span, Until
from rules.queries import health, modifiers, save_chances
from rules.queries.phrases import names_of
from rules.refusal import Refusal
from rules.tables import conditions
from rules.wording import listed


class StartEffect(Struct, frozen=True):
    who: Handles
    effect: Effect  # all but its end
    lasts: Span | Until | None = None  # None is until cleared

    def apply(self, draft: Draft) -> None:
        effect = replace(self.effect, name=text.name(self.effect.name, "effect"))
        for who in map(draft.who, self.who):
            if who.is_event and effect.save:
                raise Refusal(f"{who.name} is an event, and makes no saves.", "Give a duration.")
        if effect.save not in ("", ANY_SAVE):
            peril = save_phrases.read(effect.save, draft.edition.has_dcs)
            peril, assumed = save_chances.suited(draft.edition, peril, source=None)
            effect = replace(effect, save=save_phrases.throw_in_words(peril))
            if assumed:
                draft.say(f"For the save, {assumed}", "alert")
        bearers = list(self.who)
        everyone = map(draft.who, bearers)
        if all(modifiers.is_immune(draft.edition, who, effect.condition) for who in everyone):
            draft.refuse_unless_overruled(f"{names_of(draft.fight, bearers)}: immune to that.")
        elif not draft.overruled:
            bearers = new_effects.not_immune(draft, bearers, effect)
        if effect.by and health.can_concentrate(draft.who(effect.by)):
            effects.break_concentration(draft, effect.by, (effect.name, conditions.CONCENTRATING))
        new_effects.afflict(draft, bearers, effect, self.lasts)


class Clear(Struct, frozen=True):
    who: Handles
    name: str  # an effect's, or the start of it; nothing for all

    def apply(self, draft: Draft) -> None:
        if conditions.meaning(self.name) == conditions.CONCENTRATING:
            BreakConcentration(self.who).apply(draft)
            return
        everyone = map(draft.who, self.who)
        borne = {each.name: each.condition for who in everyone for each in who.condition.effects}
        meant = self._meant(borne, names_of(draft.fight, self.who))
        effects.end(draft, self.who, lambda effect: effect.name in meant)

    def _meant(self, borne: dict[str, str], bearers: str) -> list[str]:
        """`borne` has the condition for the name of each of their effects."""
        wanted = self.name.casefold()
        alike = {condition for name, condition in borne.items() if name.casefold() == wanted}
        alike = alike or {conditions.meaning(wanted)}
        found = [name for name, condition in borne.items() if condition in alike]
        found = found or [name for name in borne if name.casefold().startswith(wanted)]
        if not found:
            has = f"only {listed(borne)}" if borne else "nor any other"
            raise Refusal(f"{bearers}: no effect {text.brief(self.name)}, {has}.")
        if wanted and len({borne[name] for name in found}) > 1:
            raise Refusal(f"{text.brief(self.name)} could be {listed(found, 'or')}.")
        return found


class BreakConcentration(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        for handle in self.who:
            if not effects.break_concentration(draft, handle):
                raise Refusal(
                    f"{draft.who(handle).name} is not concentrating.",
                    f"effect WHO NAME by={handle} ties an effect to that.",
                )
