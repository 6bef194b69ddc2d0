"""Damage, healing and rest."""

from msgspec import Struct
from msgspec.structs import replace

from rules import health
from rules.actions import Handles
from rules.actions.roster import named
from rules.draft import Draft
from rules.engine import effects, wounds
from rules.parsing import dice
from rules.refusal import Refusal


def _points(d: Draft, who: Handles, amount: str, verb: str) -> int:
    if dice.parse(amount).high < 0:
        raise Refusal(f"The amount cannot be negative; type it without the sign, not {amount}.")
    d.set(target=who, blows=None)
    return wounds.amount(d, amount, f"{named(d, who)} {verb}{'' if who[1:] else 's'}")


class Damage(Struct, frozen=True):
    who: Handles
    amount: str
    half: Handles = ()

    def apply(self, d: Draft) -> None:
        targets, saved = tuple(dict.fromkeys(self.who + self.half)), set(self.half)
        points = _points(d, targets, self.amount, "take")
        upright = [handle for handle in targets if health.standing(d.who(handle))]
        for handle in targets:
            if handle in saved:
                wounds.hurt(d, handle, points // 2, " (half)")
            else:
                wounds.hurt(d, handle, points)
        if len(targets) > 2 and (
            fallen := tuple(h for h in upright if not health.standing(d.who(h)))
        ):
            d.say(f"Down: {named(d, fallen)}", "alert")


class Heal(Struct, frozen=True):
    who: Handles
    amount: str

    def apply(self, d: Draft) -> None:
        points = _points(d, self.who, self.amount, "heal")
        for handle in self.who:
            wounds.heal(d, handle, points)


class Temp(Struct, frozen=True):
    """Temporary hit points do not add up: the larger lot stands."""

    who: Handles
    amount: str

    def apply(self, d: Draft) -> None:
        points = _points(d, self.who, self.amount, "gain")
        for who in map(d.who, self.who):
            who = d.change(who.handle, temp_hp=max(who.temp_hp, points))
            d.say(f"{who.name} has {who.temp_hp} temporary HP", "heal")


class Kill(Struct, frozen=True):
    who: Handles

    def apply(self, d: Draft) -> None:
        d.say(f"{named(d, self.who)}: dead", "harm")
        for who in map(d.who, self.who):
            wounds.put(d, replace(who, slain=True, hp=who.hp and min(who.hp, 0)))


class Stabilize(Struct, frozen=True):
    who: Handles

    def apply(self, d: Draft) -> None:
        for who in map(d.who, self.who):
            if (state := health.state(who, d.fight.options)) not in ("dying", "down"):
                raise Refusal(f"{who.name} is {state}, not dying.")
            wounds.put(d, replace(who, stable=True, passes=0, failures=0))
            d.say(f"{who.name} is stable", "heal")


class Rest(Struct, frozen=True):
    """Full hit points, and an end to every effect that time would end."""

    who: Handles = ()

    def apply(self, d: Draft) -> None:
        party = self.who or tuple(h for h, who in d.fight.combatants.items() if who.side != "foe")
        living = tuple(h for h in party if health.state(d.who(h), d.fight.options) != "dead")
        if not living:
            raise Refusal("Nobody like that is alive to rest.")
        d.say(f"{named(d, living)}: rested, at full HP", "heal")
        for who in map(d.who, living):
            taken = 0 if who.hp is None else who.taken  # without HP, `taken` is the wounds
            wounds.put(d, replace(who, hp=who.max_hp, temp_hp=0, taken=taken))
        effects.end(d, living, lambda effect: True)
