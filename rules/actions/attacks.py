"""Rolling a foe's attacks against an armour class."""

from msgspec import Struct

from rules import health, queries
from rules.actions import Handles
from rules.draft import Draft
from rules.engine import wounds
from rules.model import Blows, Combatant
from rules.parsing import dice
from rules.refusal import Refusal
from rules.systems.protocol import ARMOUR_PIVOT

_DIE = 20


def _attackers(d: Draft, named: Handles) -> list[Combatant]:
    fight = d.fight
    lane = fight.lanes.get(fight.current.lane) if fight.current else None
    if not named and (lane is None or queries.asks(fight, lane)):
        raise Refusal("It is no foe's turn, so say who attacks: attack o1 joe.")
    everyone = [d.who(handle) for handle in named or (lane.members if lane else ())]
    # Whoever has dropped on its own count still acts on it.
    able = [w for w in everyone if health.fit(w) or (lane and lane.members == (w.handle,))]
    if not able:
        d.refuse_unless_overruled(
            f"{everyone[0].name} is {health.unfit_reason(everyone[0], fight.options)}."
        )
    return able or everyone


def _needed(d: Draft, who: Combatant, target: Combatant, bonus: int) -> tuple[int, str]:
    """The lowest face that hits, and how that was worked out."""
    if target.ac is None:
        raise Refusal(f"{target.name} has no AC: type set {target.handle} ac=N.")
    if (thac0 := queries.thac0(who)) is None:
        raise Refusal(f"{who.name} has no THAC0 or bonus: type set {who.handle} thac0=N, or hit=N.")
    ascends, bonus = d.system.armour_ascends, bonus + who.plus
    descending = ARMOUR_PIVOT - target.ac if ascends else target.ac
    working = f"{d.system.skill(thac0)}{f', {bonus:+}' * bool(bonus)}, AC {target.ac}"
    return min(max(thac0 - descending - bonus, 2), _DIE), working


class Attack(Struct, frozen=True):
    who: Handles
    target: str
    bonus: int = 0

    def apply(self, d: Draft) -> None:
        target = d.who(self.target)
        attackers = _attackers(d, self.who)
        needs = [_needed(d, who, target, self.bonus) for who in attackers]
        points: list[int] = []
        hits = 0
        for who, (needed, working) in zip(attackers, needs, strict=True):
            d.say(f"{who.name} attacks {target.name}, needing {needed} ({working})")
            blows = [_blow(d, who, damage, needed) for damage in who.damage.split("/")]
            landed = [dealt for dealt, _ in blows if dealt is not None]
            hits, points = hits + len(landed), points + [dealt for dealt in landed if dealt]
            d.say(
                f"{who.name}: {', '.join(told for _, told in blows)}", "harm" if landed else "roll"
            )
        offer = Blows(target.handle, tuple(points)) if points else None
        d.set(target=(target.handle,), blows=offer)
        if points:
            d.say(f"{sum(points)} damage to {target.name}: Enter or accept applies it", "alert")
        elif hits:
            d.say(f"{target.name} is hit, for damage that is not known: type it, as in -4", "alert")
        else:
            d.say(f"{target.name} is not hit", "alert")


def _blow(d: Draft, who: Combatant, damage: str, needed: int) -> tuple[int | None, str]:
    """The damage (None for a miss, 0 if it is not known), and the dice in words."""
    face = d.die(_DIE, who.name)
    if face < needed:
        return None, f"{face} misses"
    told = f"{'natural ' * (face == _DIE)}{face} hits"
    if not damage:
        return 0, told
    total, shown = d.roll(dice.parse(damage), "")
    dealt = max(1, total + who.plus)
    return dealt, f"{told} for {dealt} ({damage}: {shown}{f' {who.plus:+}' * bool(who.plus)})"


class Accept(Struct, frozen=True):
    def apply(self, d: Draft) -> None:
        if d.fight.blows is None:
            raise Refusal("No damage is waiting. attack WHO TARGET rolls some.")
        target, points = d.fight.blows
        d.set(blows=None)
        for blow in points:
            wounds.hurt(d, target, blow)
            if health.state(d.who(target), d.fight.options) == "dead":
                break
