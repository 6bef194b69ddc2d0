"""Rolling a foe's attacks against an armour class."""

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.editions.edition import ARMOUR_PIVOT
from rules.engine import wounds
from rules.model.creature import Combatant
from rules.model.fight import Blows
from rules.parsing import dice
from rules.queries import health
from rules.queries.lanes import a_player_rolls
from rules.refusal import Refusal

_DIE = 20


def _attackers(draft: Draft, named: Handles) -> list[Combatant]:
    fight = draft.fight
    lane = fight.lanes.get(fight.current.lane) if fight.current else None
    if not named and (lane is None or a_player_rolls(fight, lane)):
        raise Refusal("It is no foe's turn, so say who attacks: attack o1 joe.")
    everyone = [draft.who(handle) for handle in named or (lane.members if lane else ())]
    # Whoever has dropped on its own count still acts on it.
    able = [w for w in everyone if health.fit(w) or (lane and lane.members == (w.handle,))]
    if not able:
        draft.refuse_unless_overruled(
            f"{everyone[0].name} is {health.unfit_reason(fight, everyone[0])}."
        )
    return able or everyone


def _needed(draft: Draft, who: Combatant, target: Combatant, bonus: int) -> tuple[int, str]:
    """The lowest face that hits, and how that was worked out."""
    if target.ac is None:
        raise Refusal(f"{target.name} has no AC: type set {target.handle} ac=N.")
    if (thac0 := who.skill) is None:
        raise Refusal(f"{who.name} has no THAC0 or bonus: type set {who.handle} thac0=N, or hit=N.")
    ascends, bonus = draft.system.edition.armour_ascends, bonus + who.plus
    descending = ARMOUR_PIVOT - target.ac if ascends else target.ac
    working = f"{draft.system.edition.skill(thac0)}{f', {bonus:+}' * bool(bonus)}, AC {target.ac}"
    return min(max(thac0 - descending - bonus, 2), _DIE), working


class Attack(Struct, frozen=True):
    who: Handles
    target: str
    bonus: int = 0

    def apply(self, draft: Draft) -> None:
        target = draft.who(self.target)
        attackers = _attackers(draft, self.who)
        needs = [_needed(draft, who, target, self.bonus) for who in attackers]
        points: list[int] = []
        hits = 0
        for who, (needed, working) in zip(attackers, needs, strict=True):
            draft.say(f"{who.name} attacks {target.name}, needing {needed} ({working})")
            blows = [_blow(draft, who, damage, needed) for damage in who.damage.split("/")]
            landed = [dealt for dealt, _ in blows if dealt is not None]
            hits, points = hits + len(landed), points + [dealt for dealt in landed if dealt]
            draft.say(
                f"{who.name}: {', '.join(told for _, told in blows)}", "harm" if landed else "roll"
            )
        offer = Blows(target.handle, tuple(points)) if points else None
        draft.set(target=(target.handle,), blows=offer)
        if points:
            draft.say(f"{sum(points)} damage to {target.name}: Enter or accept applies it", "alert")
        elif hits:
            draft.say(
                f"{target.name} is hit, for damage that is not known: type it, as in -4", "alert"
            )
        else:
            draft.say(f"{target.name} is not hit", "alert")


def _blow(draft: Draft, who: Combatant, damage: str, needed: int) -> tuple[int | None, str]:
    """The damage (None for a miss, 0 if it is not known), and the dice in words."""
    face = draft.die(_DIE, who.name)
    if face < needed:
        return None, f"{face} misses"
    told = f"{'natural ' * (face == _DIE)}{face} hits"
    if not damage:
        return 0, told
    total, shown = draft.roll(dice.parse(damage), "")
    dealt = max(1, total + who.plus)
    return dealt, f"{told} for {dealt} ({damage}: {shown}{f' {who.plus:+}' * bool(who.plus)})"


class Accept(Struct, frozen=True):
    def apply(self, draft: Draft) -> None:
        if draft.fight.blows is None:
            raise Refusal("No damage is waiting. attack WHO TARGET rolls some.")
        target, points = draft.fight.blows
        draft.set(blows=None)
        for blow in points:
            wounds.hurt(draft, target, blow)
            if health.state(draft.fight, draft.who(target)) == "dead":
                break
