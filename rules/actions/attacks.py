"""Rolling a foe's attacks against an armour class."""

from msgspec import Struct

from rules import dice, health, queries
from rules.actions import Handles
from rules.draft import Draft
from rules.engine import wounds
from rules.model import Blows, Combatant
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
        d.object(f"{everyone[0].name} is {health.unfit_reason(everyone[0], fight.options)}.")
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
        for who, (needed, working) in zip(attackers, needs, strict=True):
            d.say(f"{who.name} attacks {target.name}, needing {needed} ({working})")
            rolls = []
            for blow in who.damage.split("/"):
                face = d.die(_DIE, who.name)
                verdict = (
                    f"{'natural ' * (face == _DIE)}{face} {'hits' if face >= needed else 'misses'}"
                )
                if face >= needed and blow:
                    total, shown = d.roll(dice.parse(blow), "")
                    points.append(max(1, total + who.plus))
                    verdict += (
                        f" for {points[-1]} ({blow}: {shown}{f' {who.plus:+}' * bool(who.plus)})"
                    )
                rolls.append(verdict)
            d.say(f"{who.name}: {', '.join(rolls)}", "harm" if "hits" in "".join(rolls) else "roll")
        d.set(
            target=(target.handle,), blows=Blows(target.handle, tuple(points)) if points else None
        )
        if points:
            d.say(f"{sum(points)} damage to {target.name}: Enter or accept applies it", "alert")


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
