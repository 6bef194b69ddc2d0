"""Putting effects on combatants, and taking them off."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.actions import Handles
from rules.actions.roster import named
from rules.draft import Draft
from rules.engine import effects, lanes, wounds
from rules.model.creature import Effect
from rules.model.timeline import SEGMENTS_A_ROUND
from rules.parsing import dice, text
from rules.queries.phrases import moment_in_words
from rules.refusal import Refusal
from rules.tables import conditions
from rules.wording import counted, listed

SEGMENTS_IN = {"segment": 1, "round": SEGMENTS_A_ROUND, "turn": 10 * SEGMENTS_A_ROUND}
_LONGEST = 100_000


class Span(NamedTuple):
    amount: str
    unit: str = "round"


class Until(NamedTuple):
    who: str
    when: Literal["start", "end"]


class Affect(Struct, frozen=True):
    who: Handles
    name: str
    lasts: Span | Until | None = None
    damage: str = ""
    heal: str = ""
    by: str = ""

    def apply(self, draft: Draft) -> None:
        name = text.name(self.name, "effect")
        if conditions.meaning(name) == conditions.CONCENTRATING:
            name = conditions.CONCENTRATING
        effect, told = self._timed(
            draft, Effect(name, damage=self.damage, heal=self.heal, by=self.by)
        )
        for amount, what in ((self.damage, "damage"), (self.heal, "healing")):
            if amount:
                told += f", {dice.parse(amount).text} {what} a round"
                effect = replace(
                    effect, recurs=draft.system.clock.later(draft.fight.now, SEGMENTS_A_ROUND)
                )
        if self.by:
            told += f", while {draft.who(self.by).name} concentrates"
            effects.break_concentration(draft, self.by, sparing=(name, conditions.CONCENTRATING))
        draft.say(f"{named(draft, self.who)}: {name}{told}")
        for who in map(draft.who, self.who):
            others = [e for e in who.effects if not _same(e.name, name)]
            if len(others) >= limits.EFFECTS:
                raise Refusal(f"{who.name} has {limits.EFFECTS} effects, the limit; clear one.")
            own = replace(effect, by=who.handle) if name == conditions.CONCENTRATING else effect
            draft.change(who.handle, effects=(*others, own))
        if effect.until and not draft.lane(key := draft.who(effect.until).lane).active:
            effects.turn_lost(draft, [effect.until], lanes.next_turn(draft, key))

    def _timed(self, draft: Draft, effect: Effect) -> tuple[Effect, str]:
        if isinstance(self.lasts, Until):
            watched, when = self.lasts
            told = f" until the {when} of {draft.who(watched).name}'s next turn"
            return replace(effect, until=watched, when=when), told
        if self.lasts is None:
            return effect, ""
        what = dice.parse(self.lasts.amount)
        if not 1 <= what.high <= _LONGEST:
            raise Refusal(f"A duration is from 1 to {_LONGEST:,}, not {what.text}.")
        many = max(
            1, wounds.amount(draft, what.text, f"{named(draft, self.who)}: {effect.name} for")
        )
        ends = draft.system.clock.later(draft.fight.now, many * SEGMENTS_IN[self.lasts.unit])
        told = f" for {counted(many, self.lasts.unit)}, to {moment_in_words(draft.clock, ends)}"
        return replace(effect, ends=ends), told


def _same(one: str, other: str) -> bool:
    return conditions.meaning(one) == conditions.meaning(other)


class Clear(Struct, frozen=True):
    who: Handles
    name: str  # "" for all

    def apply(self, draft: Draft) -> None:
        borne = dict.fromkeys(e.name for handle in self.who for e in draft.who(handle).effects)
        wanted = self.name.casefold()
        found = [name for name in borne if _same(name, wanted)] or [
            name
            for name in borne
            if name.casefold().startswith(wanted) or _same(name, conditions.known(wanted) or "")
        ]
        if wanted and _same(wanted, conditions.CONCENTRATING):
            Break(self.who).apply(draft)
        elif found and (not wanted or len(set(map(conditions.meaning, found))) == 1):
            effects.end(draft, self.who, lambda effect: effect.name in found)
        elif found:
            raise Refusal(f"{text.brief(self.name)} could be {listed(found, 'or')}.")
        else:
            has = f"only {listed(borne)}" if borne else "nor any other"
            raise Refusal(f"{named(draft, self.who)}: no effect {text.brief(self.name)}, {has}.")


class Break(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        for handle in self.who:
            if not effects.break_concentration(draft, handle):
                raise Refusal(
                    f"{draft.who(handle).name} is not concentrating. "
                    f"effect WHO NAME by={handle} ties an effect to that."
                )
