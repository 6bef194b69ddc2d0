"""Putting effects on combatants, and taking them off."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from rules import limits
from rules.actions import Handles
from rules.draft import Draft
from rules.editions.edition import Edition
from rules.engine import effects, lanes, wounds
from rules.model.creature import Combatant, Effect
from rules.model.frozen import replace
from rules.model.timeline import SEGMENTS_A_ROUND
from rules.parsing import dice, text
from rules.queries import health
from rules.queries.order import simultaneous
from rules.queries.phrases import effect_in_short, moment_in_words, names_of
from rules.refusal import Refusal
from rules.tables import conditions
from rules.wording import counted, listed

TimeUnit = Literal["segment", "round", "turn"]
_LONGEST = 100_000  # of any unit


class Span(NamedTuple):
    """A duration on the fight's clock."""

    amount: str  # a number or dice
    unit: TimeUnit = "round"


class Until(NamedTuple):
    """A duration that ends with someone's next turn."""

    who: str
    when: Literal["start", "end"]


class StartEffect(Struct, frozen=True):
    who: Handles
    name: str
    lasts: Span | Until | None = None  # None is until cleared
    damage: str = ""  # each round
    heal: str = ""
    by: str = ""  # the handle who concentrates on it

    def apply(self, draft: Draft) -> None:
        name = text.name(self.name, "effect")
        if _same(name, conditions.CONCENTRATING):
            name = conditions.CONCENTRATING
        effect, duration = self._timed(draft, Effect(name, by=self.by))
        if self.damage or self.heal:
            recurs = draft.clock.later(draft.fight.now, SEGMENTS_A_ROUND)
            effect = replace(effect, damage=self.damage, heal=self.heal, recurs=recurs)
        for caster in self.who if name == conditions.CONCENTRATING else filter(None, [self.by]):
            _require_able_to_concentrate(draft, draft.who(caster))
        if self.by:
            effects.break_concentration(draft, self.by, sparing=(name, conditions.CONCENTRATING))
        draft.say_of(self.who, ", ".join([name + duration, *_details(draft, effect)]))
        for who in map(draft.who, self.who):
            _give(draft, who, effect)
        if effect.until and not (lane := draft.fight.lane_of(effect.until)).active:
            effects.turn_lost(draft, [effect.until], lanes.next_turn(draft, lane.key))

    def _timed(self, draft: Draft, effect: Effect) -> tuple[Effect, str]:
        """The effect with its end, and the words for that which follow its name."""
        if self.lasts is None:
            return effect, ""
        if isinstance(self.lasts, Until):
            watched, when = self.lasts
            told = f" until the {when} of {draft.who(watched).name}'s next turn"
            return replace(effect, until=watched, when=when), told
        amount, unit = dice.parse(self.lasts.amount), self.lasts.unit
        if not 1 <= amount.high <= _LONGEST:
            raise Refusal(f"A duration is from 1 to {_LONGEST:,}, not {amount.text}.")
        lead_in = f"{names_of(draft.fight, self.who)}: {effect.name} for"
        many = max(1, wounds.roll_amount(draft, amount.text, lead_in))
        ends = draft.clock.later(draft.fight.now, many * _segments_in(draft.system.edition, unit))
        told = f" for {counted(many, unit)}, to {moment_in_words(draft.clock, ends)}"
        return replace(effect, ends=ends), told


def _segments_in(edition: Edition, unit: TimeUnit) -> int:
    if unit == "turn":
        return edition.rounds_a_turn * SEGMENTS_A_ROUND
    return SEGMENTS_A_ROUND if unit == "round" else 1


def _details(draft: Draft, effect: Effect) -> Iterator[str]:
    if effect.damage:
        yield f"{effect.damage} damage a round"
    if effect.heal:
        yield f"{effect.heal} healing a round"
    if effect.by:
        yield f"while {draft.who(effect.by).name} concentrates"


def _require_able_to_concentrate(draft: Draft, who: Combatant) -> None:
    if not health.can_concentrate(who):
        reason = health.unfit_reason(draft.fight, who)
        raise Refusal(f"{who.name} is {reason}, and cannot concentrate on anything.")


def _give(draft: Draft, who: Combatant, effect: Effect) -> None:
    """Each effect keeps its own end and its own caster. Only one that adds nothing is dropped."""
    if effect.name == conditions.CONCENTRATING:
        effect = replace(effect, by=who.handle)
    if effect.ends and _is_too_late_for_this_turn(draft, who, effect):
        effect = replace(effect, outlasts_count=True)
    others = [each for each in who.condition.effects if not _covers(effect, each)]
    if longer := next((each for each in others if _covers(each, effect)), None):
        told = f"still {effect_in_short(draft.fight, longer)}; clear it first to shorten that"
        draft.say_of([who.handle], told, "alert")
        return
    if len(others) >= limits.EFFECTS:
        raise Refusal(f"{who.name} has {limits.EFFECTS} effects, the limit; clear one.")
    effects.put_effects(draft, who, [*others, effect])


def _is_too_late_for_this_turn(draft: Draft, who: Combatant, effect: Effect) -> bool:
    """Whether the bearer's turn is on this very count, and the effect will not tell on it.

    Where the order is fixed, it must then last past the count, so that N rounds are N turns. A
    turn that is being played is the first of them.
    """
    current = draft.fight.current
    if current is None or not draft.scheduler.order_is_fixed(draft.options):
        return False
    disables = conditions.meaning(effect.name) in conditions.DISABLING
    for slot in draft.slots_of(who.lane, "done", "due", "held"):
        if slot.moment == current.moment:
            # Whoever is disabled on their own count still acts on it.
            return slot.status == "done" or (disables and simultaneous(slot, current))
    return False


def _covers(one: Effect, other: Effect) -> bool:
    """Whether `one` does all that `other` does, for at least as long."""
    if not _same(one.name, other.name):
        return False
    if (one.by, one.damage, one.heal) != (other.by, other.damage, other.heal):
        return False
    if one.expires and other.expires:
        return one.expires >= other.expires
    lasts_until_cleared = not one.ends and not one.until
    return lasts_until_cleared or (one.until, one.when, one.ends) == (
        other.until,
        other.when,
        other.ends,
    )


def _same(one: str, other: str) -> bool:
    return conditions.meaning(one) == conditions.meaning(other)


class Clear(Struct, frozen=True):
    who: Handles
    name: str  # an effect's, or the start of it; nothing for all

    def apply(self, draft: Draft) -> None:
        if _same(self.name, conditions.CONCENTRATING):
            BreakConcentration(self.who).apply(draft)
            return
        borne = [e.name for who in map(draft.who, self.who) for e in who.condition.effects]
        meant = self._meant(list(dict.fromkeys(borne)), names_of(draft.fight, self.who))
        effects.end(draft, self.who, lambda effect: effect.name in meant)

    def _meant(self, borne: list[str], bearers: str) -> list[str]:
        wanted = self.name.casefold()
        found = [name for name in borne if _same(name, wanted)]
        if not found:
            known = conditions.known(wanted) or ""
            found = [n for n in borne if n.casefold().startswith(wanted) or _same(n, known)]
        if not found:
            has = f"only {listed(borne)}" if borne else "nor any other"
            raise Refusal(f"{bearers}: no effect {text.brief(self.name)}, {has}.")
        if wanted and len(set(map(conditions.meaning, found))) > 1:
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
