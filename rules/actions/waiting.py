"""Time passing before a fight or after it."""

from math import inf

from msgspec import Struct

from rules.draft import Draft
from rules.engine import effects, new_effects, use_spending, wounds
from rules.model.creature import Combatant, Effect
from rules.model.frozen import replace
from rules.model.timeline import SEGMENTS_A_ROUND
from rules.parsing.spans import Span
from rules.queries import health, party, uses
from rules.refusal import Refusal
from rules.wording import listed

_MOST_RECURRENCES = 1_000  # of one effect; more is refused, as each may be dice


class Wait(Struct, frozen=True):
    span: Span

    def apply(self, draft: Draft) -> None:
        self.segments_passed(draft)

    def segments_passed(self, draft: Draft) -> int:
        if draft.fight.round and not draft.fight.ended:
            raise Refusal("In a fight, time passes with next and round.", "end closes it first.")
        # Foes who were beaten stay so, or the fight's XP and its room would change behind it.
        beaten = filter(health.is_beaten, party.foes_of(draft.fight) if draft.fight.ended else ())
        done_with = {who.handle for who in beaten}
        everyone = [who for who in draft.fight.combatants.values() if who.handle not in done_with]
        if dying := [w.name for w in everyone if health.state(draft.fight, w) == "dying"]:
            draft.refuse_unless_overruled(f"Dying: {listed(dying)}. Heal or stabilize first.")
        segments, length = new_effects.segments_in(draft, self.span, "The wait is")
        draft.say(f"Time passes: {length}")
        rounds = segments // SEGMENTS_A_ROUND
        for who in everyone:
            for effect in who.condition.effects:
                _recur(draft, who.handle, effect, segments)
            if who.stats.regen and rounds:
                wounds.regenerate(draft, draft.who(who.handle), rounds)
            if who.condition.spent and rounds:
                _recharge(draft, draft.who(who.handle))
        handles = [who.handle for who in everyone if who.condition.effects]
        effects.end(draft, handles, lambda effect: _time_left(draft, effect) <= segments)
        for who in map(draft.who, handles):
            shortened = (_shortened(draft, effect, segments) for effect in who.condition.effects)
            effects.put_effects(draft, who, shortened)
        return segments


def _time_left(draft: Draft, effect: Effect) -> float:
    if effect.until:
        return 0
    return draft.clock.remaining(draft.fight.now, effect.ends) if effect.ends else inf


def _shortened(draft: Draft, effect: Effect, segments: int) -> Effect:
    if not effect.ends:
        return effect
    left = draft.clock.remaining(draft.fight.now, effect.ends) - segments
    return replace(effect, ends=draft.clock.later(draft.fight.now, left))


def _recur(draft: Draft, handle: str, effect: Effect, segments: int) -> None:
    if not (effect.damage or effect.heal):
        return
    for done in range(int(min(segments, _time_left(draft, effect))) // SEGMENTS_A_ROUND):
        who = draft.who(handle)
        is_whole = not health.wounds_of(who)
        if health.is_dead(draft.fight, who) or (is_whole and not effect.damage):
            return
        if done == _MOST_RECURRENCES:
            raise Refusal(f"{who.name}'s {effect.name} would go on too long.", "Clear it first.")
        wounds.recur(draft, handle, effect)


def _recharge(draft: Draft, who: Combatant) -> None:
    own = uses.of(who).values()
    use_spending.refill(draft, who, (use for use in own if use.recharge or use.refills == "turn"))
