"""Rolling a foe's attacks against an armour class."""

from typing import NamedTuple

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.editions.edition import thac0_of
from rules.engine import offers, wounds
from rules.model.creature import Combatant
from rules.model.frozen import replace
from rules.parsing import dice
from rules.queries import health
from rules.queries.lanes import a_player_rolls
from rules.queries.phrases import offers_in_words
from rules.refusal import Refusal

_DIE = 20


class Attack(Struct, frozen=True):
    """Roll to hit and for damage. The damage is offered, and `Accept` deals it."""

    who: Handles  # nobody means whoever has the turn
    target: str
    bonus: int = 0

    def apply(self, draft: Draft) -> None:
        target = draft.who(self.target)
        attackers = _attackers(draft, self.who)
        needs = [_face_needed(draft, who, target, self.bonus) for who in attackers]
        hits = []
        for who, (needed, working) in zip(attackers, needs, strict=True):
            text = f"{who.name} attacks {target.name}, needing {needed} ({working})"
            draft.say(text, about=[who.handle, target.handle])
            hits += _strike(draft, who, needed)
        _offer(draft, target, hits)


class Accept(Struct, frozen=True):
    def apply(self, draft: Draft) -> None:
        if not draft.fight.offers:
            raise Refusal("No damage is waiting.", "attack WHO TARGET rolls some.")
        for target, points in offers.take_all(draft):
            for blow in points:
                wounds.hurt(draft, target, blow)
                if health.is_dead(draft.fight, draft.who(target)):
                    break


class _Blow(NamedTuple):
    hit: bool
    damage: int  # 0 if it missed, or if its dice are not known
    in_words: str


def _attackers(draft: Draft, named: Handles) -> list[Combatant]:
    lane = draft.fight.current_lane
    has_turn = lane.members if lane else ()
    if not named and (lane is None or a_player_rolls(draft.fight, lane)):
        raise Refusal("It is no foe's turn, so say who attacks: attack o1 joe.")
    everyone = [draft.who(handle) for handle in named or has_turn]
    # Whoever has dropped on its own count still acts on it.
    able = [who for who in everyone if health.fit(who) or has_turn == (who.handle,)]
    if not able:
        reason = health.unfit_reason(draft.fight, everyone[0])
        draft.refuse_unless_overruled(f"{everyone[0].name} is {reason}.")
    return able or everyone


def _face_needed(draft: Draft, who: Combatant, target: Combatant, bonus: int) -> tuple[int, str]:
    """The lowest face that hits, and how that was worked out."""
    edition, ac, thac0 = draft.system.edition, target.stats.ac, thac0_of(who.stats)
    if ac is None:
        raise Refusal(f"{target.name} has no AC: type set {target.handle} ac=N.")
    if thac0 is None:
        raise Refusal(f"{who.name} has no THAC0 or bonus: type set {who.handle} thac0=N, or hit=N.")
    bonus += who.weapon.plus
    working = [edition.skill(thac0)]
    if bonus:
        working.append(f"{bonus:+}")
    working.append(f"AC {ac}")
    needed = edition.face_to_hit(thac0, ac) - bonus
    return min(max(needed, 2), _DIE), ", ".join(working)  # a 1 always misses, and a 20 hits


def _strike(draft: Draft, who: Combatant, needed: int) -> list[_Blow]:
    """Roll each blow of the weapon in hand. Returns those that hit."""
    blows = [_blow(draft, who, damage, needed) for damage in who.weapon.damage or ("",)]
    hits = [blow for blow in blows if blow.hit]
    told = ", ".join(blow.in_words for blow in blows)
    draft.say_of([who.handle], told, "harm" if hits else "roll")
    return hits


def _blow(draft: Draft, who: Combatant, damage: str, needed: int) -> _Blow:
    face = draft.die(_DIE, who.name)
    if face < needed:
        return _Blow(False, 0, f"{face} misses")
    told = f"natural {face} hits" if face == _DIE else f"{face} hits"
    if not damage:
        return _Blow(True, 0, told)
    total, working = draft.roll(dice.parse(damage), "")
    if plus := who.weapon.plus:
        total, working = total + plus, f"{working} {plus:+}"
    dealt = max(1, total)
    return _Blow(True, dealt, f"{told} for {dealt} ({damage}: {working})")


def _offer(draft: Draft, target: Combatant, hits: list[_Blow]) -> None:
    points = tuple(blow.damage for blow in hits if blow.damage)
    draft.fight = replace(draft.fight, target=(target.handle,))
    if points:
        offers.add(draft, target.handle, points)
    elif hits:
        text = f"{target.name} is hit, for damage that is not known: type it, as in -4"
        draft.say(text, "alert", [target.handle])
    else:
        draft.say(f"{target.name} is not hit", "alert", [target.handle])
    if waiting := draft.fight.offers:
        text = f"{offers_in_words(draft.fight, waiting)}: Enter or accept applies it"
        draft.say(text, "alert", {offer.target: None for offer in waiting})
