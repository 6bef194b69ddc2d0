"""The party going on from one fight to the next."""

from collections.abc import Mapping

from msgspec import Struct

from rules.draft import Draft
from rules.engine import effects, joining
from rules.model.creature import Combatant, Effect, Prep
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.timeline import SEGMENTS_A_ROUND
from rules.parsing import arms, names
from rules.systems import system_of


class BringParty(Struct, frozen=True):
    """The party of an ended fight comes along, with its wounds and its lasting effects."""

    source: Fight

    def apply(self, draft: Draft) -> None:
        party = [who for who in self.source.combatants.values() if not who.is_foe]
        here = {w.name.casefold(): w for w in draft.fight.combatants.values() if not w.is_foe}
        draft.say(f"{names.together(who.name for who in party)}: here from the last fight")
        handles = {}  # in this fight, by those in the last
        for who in party:
            twin = here.get(who.name.casefold()) or joining.admit(draft, self._newcomer(draft, who))
            handles[who.handle] = twin.handle
        for who in party:
            twin = _with_wounds_of(draft.who(handles[who.handle]), who)
            lasting = (self._lasting(draft, effect, handles) for effect in who.condition.effects)
            effects.put_effects(draft, twin, filter(None, lasting))
        draft.sort_roster(lambda who: who.is_foe)  # the party first, as in a file

    def _newcomer(self, draft: Draft, who: Combatant) -> Combatant:
        """Unhurt as yet, with the weapon that it had in hand and an AC that suits this fight."""
        who = replace(arms.make_usual(who), prep=Prep(hidden=who.is_hidden)).as_prepared()
        if who.stats.ac is None:
            return who
        ac = draft.system.edition.armour(
            who.stats.ac, system_of(self.source).edition.armour_ascends
        )
        return who.with_stats(replace(who.stats, ac=ac))

    def _lasting(self, draft: Draft, effect: Effect, handles: Mapping[str, str]) -> Effect | None:
        """The effect with what time it has left, unless it hung on something that stays behind."""
        if effect.until or (effect.by and effect.by not in handles):
            return None
        now = draft.fight.now
        effect = replace(effect, by=handles.get(effect.by, ""))
        if effect.recurs:
            effect = replace(effect, recurs=draft.clock.later(now, SEGMENTS_A_ROUND))
        if effect.ends:
            left = system_of(self.source).clock.remaining(self.source.now, effect.ends)
            effect = replace(effect, ends=draft.clock.later(now, max(1, left)))
        return effect


def _with_wounds_of(who: Combatant, earlier: Combatant) -> Combatant:
    was = earlier.condition
    if was.hp is None:
        return who.with_condition(replace(who.condition, taken=was.taken, slain=was.slain))
    condition = replace(
        who.condition,
        hp=was.hp,
        temp_hp=was.temp_hp,
        slain=was.slain,
        stable=was.stable,
        passes=was.passes,
        failures=was.failures,
    )
    return replace(who, stats=replace(who.stats, max_hp=earlier.stats.max_hp), condition=condition)
