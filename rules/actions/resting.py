"""Rest, and what it gives back."""

import re
from collections.abc import Collection

from msgspec import Struct

from rules.actions import Handles
from rules.actions.waiting import Wait
from rules.draft import Draft
from rules.engine import effects, use_spending, wounds
from rules.model.creature import Combatant
from rules.model.frozen import replace
from rules.model.timeline import SEGMENTS_A_ROUND
from rules.parsing.spans import Span
from rules.queries import health, uses
from rules.refusal import Refusal
from rules.tables import conditions
from rules.wording import listed

SHORT = Span("1", "hour")
_NIGHT, _DAY = 8, 24  # hours


class Rest(Struct, frozen=True):
    who: Handles = ()  # nobody means the party
    span: Span | None = None  # None is for as long as it takes

    def apply(self, draft: Draft) -> None:
        party = [who.handle for who in draft.fight.combatants.values() if not who.is_foe]
        living = [h for h in self.who or party if not health.is_dead(draft.fight, draft.who(h))]
        if not living:
            raise Refusal("Nobody like that is alive to rest.")
        if self.span is None:
            _rest_fully(draft, living, nights=1, ends_effects=True)
            return
        segments = Wait(self.span).segments_passed(draft)
        hours = segments * draft.clock.seconds // SEGMENTS_A_ROUND // 3_600
        living = [h for h in living if not health.is_dead(draft.fight, draft.who(h))]
        if hours < _NIGHT:
            _rest_briefly(draft, living, is_an_hour=hours > 0)
        elif draft.edition.heals_a_day:
            _rest_for_days(draft, living, hours // _DAY)
        else:
            _rest_fully(draft, living, nights=1 + (hours - _NIGHT) // _DAY, ends_effects=False)


def _rest_briefly(draft: Draft, handles: Collection[str], is_an_hour: bool) -> None:
    draft.say_of(
        handles, "a short rest" if is_an_hour else "too short a rest to give anything back"
    )
    for who in map(draft.who, handles) if is_an_hour else ():
        spent = dict(who.condition.spent)
        back = [
            use for use in uses.of(who).values() if use.refills == "short" and use.name in spent
        ]
        use_spending.refill(draft, who, back)
        if back:
            draft.say(f"{who.name} has {listed(use.name for use in back)} back", "heal")
    if is_an_hour and not draft.edition.heals_a_day:
        draft.leave("Hit dice that are spent: type their healing, as in joe +7")


def _rest_for_days(draft: Draft, handles: Collection[str], days: int) -> None:
    each_day = draft.edition.heals_a_day
    draft.say_of(handles, f"rested, with spells back; a whole day heals {each_day} HP", "heal")
    for handle in handles:
        if days and health.wounds_of(draft.who(handle)) > 0:
            amount = re.sub("^[0-9]+", lambda many: str(days * int(many[0])), each_day)
            wounds.heal(draft, handle, wounds.roll_amount(draft, amount, "Rest heals"), " by rest")
        _refill(draft, draft.who(handle))


def _rest_fully(draft: Draft, handles: Collection[str], nights: int, ends_effects: bool) -> None:
    """Where one night heals all, it takes off only one level of exhaustion."""
    draft.say_of(handles, "rested, at full HP", "heal")
    for who in map(draft.who, handles):
        rested = replace(who.condition, hp=who.stats.max_hp, temp_hp=0)
        if rested.hp is None:
            rested = replace(rested, taken=0)  # without HP, that is its wounds
        _refill(draft, wounds.put(draft, who.with_condition(rested)))
    still_weary = [] if draft.edition.heals_a_day else _ease_exhaustion(draft, handles, nights)
    effects.end(
        draft, handles, lambda each: ends_effects and each.condition != conditions.EXHAUSTED
    )
    recovered = [handle for handle in handles if handle not in still_weary]
    effects.end(draft, recovered, lambda each: each.condition == conditions.EXHAUSTED)


def _ease_exhaustion(draft: Draft, handles: Collection[str], nights: int) -> list[str]:
    """Returns those who still have a level of it."""
    weary = [who for who in map(draft.who, handles) if conditions.exhaustion(who) > nights]
    for who in weary:
        level, borne = conditions.exhaustion(who) - nights, who.condition.effects
        eased = (
            replace(e, level=level) if e.condition == conditions.EXHAUSTED else e for e in borne
        )
        effects.put_effects(draft, who, eased)
        draft.say(f"{who.name}: exhausted, now level {level}", "alert")
    return [who.handle for who in weary]


def _refill(draft: Draft, who: Combatant) -> None:
    own, left = uses.of(who).values(), uses.left(who)
    use_spending.refill(draft, who, (use for use in own if use.refills != "never"))
    carried = (use for use in own if use.refills == "never" and left[use.name] < use.most)
    if short := listed(f"{use.name} {left[use.name]} of {use.most}" for use in carried):
        draft.say(f"{who.name} still has only {short}, which no rest refills")
