"""Damage, healing and rest."""

from msgspec import Struct
from msgspec.structs import replace

from rules.actions import Handles
from rules.actions.roster import named
from rules.draft import Draft
from rules.engine import effects, wounds
from rules.parsing import dice
from rules.queries import health
from rules.refusal import Refusal


def _points(draft: Draft, who: Handles, amount: str, verb: str) -> int:
    if dice.parse(amount).high < 0:
        raise Refusal(f"The amount cannot be negative; type it without the sign, not {amount}.")
    draft.set(target=who, blows=None)
    return wounds.amount(draft, amount, f"{named(draft, who)} {verb}{'' if who[1:] else 's'}")


class Damage(Struct, frozen=True):
    who: Handles
    amount: str
    half: Handles = ()

    def apply(self, draft: Draft) -> None:
        targets, saved = tuple(dict.fromkeys(self.who + self.half)), set(self.half)
        points = _points(draft, targets, self.amount, "take")
        upright = [handle for handle in targets if health.standing(draft.who(handle))]
        for handle in targets:
            if handle in saved:
                wounds.hurt(draft, handle, points // 2, " (half)")
            else:
                wounds.hurt(draft, handle, points)
        if len(targets) > 2 and (
            fallen := tuple(h for h in upright if not health.standing(draft.who(h)))
        ):
            draft.say(f"Down: {named(draft, fallen)}", "alert")


class Heal(Struct, frozen=True):
    who: Handles
    amount: str

    def apply(self, draft: Draft) -> None:
        points = _points(draft, self.who, self.amount, "heal")
        for handle in self.who:
            wounds.heal(draft, handle, points)


class Temp(Struct, frozen=True):
    """Temporary hit points do not add up: the larger lot stands."""

    who: Handles
    amount: str

    def apply(self, draft: Draft) -> None:
        points = _points(draft, self.who, self.amount, "gain")
        for who in map(draft.who, self.who):
            who = draft.change(who.handle, temp_hp=max(who.temp_hp, points))
            draft.say(f"{who.name} has {who.temp_hp} temporary HP", "heal")


class Kill(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        draft.say(f"{named(draft, self.who)}: dead", "harm")
        for who in map(draft.who, self.who):
            wounds.put(draft, replace(who, slain=True, hp=who.hp and min(who.hp, 0)))


class Stabilize(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        for who in map(draft.who, self.who):
            if (state := health.state(draft.fight, who)) not in ("dying", "down"):
                raise Refusal(f"{who.name} is {state}, not dying.")
            wounds.put(draft, replace(who, stable=True, passes=0, failures=0))
            draft.say(f"{who.name} is stable", "heal")


class Rest(Struct, frozen=True):
    """Full hit points, and an end to every effect that time would end."""

    who: Handles = ()

    def apply(self, draft: Draft) -> None:
        party = self.who or tuple(
            h for h, who in draft.fight.combatants.items() if who.side != "foe"
        )
        living = tuple(h for h in party if health.state(draft.fight, draft.who(h)) != "dead")
        if not living:
            raise Refusal("Nobody like that is alive to rest.")
        draft.say(f"{named(draft, living)}: rested, at full HP", "heal")
        for who in map(draft.who, living):
            taken = 0 if who.hp is None else who.taken  # without HP, `taken` is the wounds
            wounds.put(draft, replace(who, hp=who.max_hp, temp_hp=0, taken=taken))
        effects.end(draft, living, lambda effect: True)
