"""Damage, healing and rest."""

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import effects, offers, wounds
from rules.model.frozen import replace
from rules.parsing import dice
from rules.queries import health
from rules.queries.phrases import names_of
from rules.refusal import Refusal


def _points(draft: Draft, targets: Handles, amount: str, verb: str) -> int:
    """Roll an amount once for all the targets, who become those that a bare `-7` means."""
    if dice.parse(amount).high < 0:
        raise Refusal(f"The amount cannot be negative; type it without the sign, not {amount}.")
    draft.fight = replace(draft.fight, target=targets)
    verb = f"{verb}s" if len(targets) == 1 else verb
    return wounds.roll_amount(draft, amount, f"{names_of(draft.fight, targets)} {verb}")


class Damage(Struct, frozen=True):
    who: Handles
    amount: str
    half: Handles = ()  # those who saved

    def apply(self, draft: Draft) -> None:
        targets, saved = tuple(dict.fromkeys(self.who + self.half)), set(self.half)
        points = _points(draft, targets, self.amount, "take")
        upright = [handle for handle in targets if health.standing(draft.who(handle))]
        for handle in targets:
            if handle in saved:
                wounds.hurt(draft, handle, points // 2, " (half)")
            else:
                wounds.hurt(draft, handle, points)
        fallen = [handle for handle in upright if not health.standing(draft.who(handle))]
        if fallen and len(targets) > 2:
            draft.say(f"Down: {names_of(draft.fight, fallen)}", "alert", fallen)
        if len(targets) == 1:  # the DM's own figure takes the place of the one that was rolled
            offers.discard(draft, targets)


class Heal(Struct, frozen=True):
    who: Handles
    amount: str

    def apply(self, draft: Draft) -> None:
        points = _points(draft, self.who, self.amount, "heal")
        for handle in self.who:
            wounds.heal(draft, handle, points)


class GiveTempHp(Struct, frozen=True):
    """Temporary hit points do not add up: the larger lot stands."""

    who: Handles
    amount: str

    def apply(self, draft: Draft) -> None:
        points = _points(draft, self.who, self.amount, "gain")
        for who in map(draft.who, self.who):
            temp_hp = max(who.condition.temp_hp, points)
            draft.put(who.with_condition(replace(who.condition, temp_hp=temp_hp)))
            draft.say(f"{who.name} has {temp_hp} temporary HP", "heal", [who.handle])


class Kill(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        draft.say_of(self.who, "dead", "harm")
        for who in map(draft.who, self.who):
            hp = None if who.condition.hp is None else min(who.condition.hp, 0)
            wounds.put(draft, who.with_condition(replace(who.condition, slain=True, hp=hp)))


class Stabilize(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        for who in map(draft.who, self.who):
            state = health.state(draft.fight, who)
            if state not in ("dying", "down"):
                raise Refusal(f"{who.name} is {state}, not dying.")
            stable = replace(who.condition, stable=True, passes=0, failures=0)
            wounds.put(draft, who.with_condition(stable))
            draft.say(f"{who.name} is stable", "heal", [who.handle])


class Rest(Struct, frozen=True):
    """Full hit points, and an end to every effect."""

    who: Handles = ()  # nobody means the party

    def apply(self, draft: Draft) -> None:
        party = [who.handle for who in draft.fight.combatants.values() if not who.is_foe]
        living = [h for h in self.who or party if not health.is_dead(draft.fight, draft.who(h))]
        if not living:
            raise Refusal("Nobody like that is alive to rest.")
        draft.say_of(living, "rested, at full HP", "heal")
        for who in map(draft.who, living):
            rested = replace(who.condition, hp=who.stats.max_hp, temp_hp=0)
            if rested.hp is None:
                rested = replace(rested, taken=0)  # without HP, that is its wounds
            wounds.put(draft, who.with_condition(rested))
        effects.end(draft, living, lambda effect: True)
