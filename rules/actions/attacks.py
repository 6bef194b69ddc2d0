"""Rolling attacks, and accepting what they do."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import (
    attack_rolls,
    effects,
    performing,
    saving_throws,
    use_spending,
    wounds,
)
from rules.engine.attack_rolls import Strike
from rules.model.creature import Combatant, NamedAction
from rules.model.figures import Edge
from rules.model.frozen import replace
from rules.model.throws import Call, Peril
from rules.queries import attacks, health, known_actions, uses
from rules.queries.attacks import Blow
from rules.queries.lanes import a_player_rolls
from rules.queries.owed import failed_saves
from rules.queries.phrases import names_of
from rules.refusal import Refusal
from rules.tables import conditions
from rules.wording import counted, listed


class Attack(Struct, frozen=True):
    """Roll to hit and for damage. The damage is offered, and `Accept` deals it."""

    who: Handles = ()  # nobody means whoever has the turn
    targets: Handles = ()  # nobody means whomever each attacked last
    action: str = ""  # this one alone, in place of what the slot holds
    bonus: int = 0
    edge: Edge = ""
    faces: tuple[Call, ...] = ()  # as a player rolled them; there is a blow for each
    by_enter: bool = False
    leaves_slot: bool = False  # it is besides whatever the slot holds

    def apply(self, draft: Draft) -> None:
        try:
            self._attack(draft)
        except Refusal as refusal:
            if self.by_enter:  # or Enter would seem to be stuck
                raise Refusal(refusal.cause, "next passes over it.") from None
            raise

    def _attack(self, draft: Draft) -> None:
        attackers = self._with_supplies(draft, self._attackers(draft))
        first_event = len(draft.events)
        draft.fight = replace(draft.fight, moves_on=self.by_enter)
        aimed: list[Strike] = []
        for place, who in enumerate(attackers):
            targets, blows = self._targets(draft, who), self._blows(draft, who)
            for name, many in self._costs(draft, who, blows).items():
                use_spending.take(draft, who, name, many)
            for action in dict.fromkeys(blow.action for blow in blows):
                if _is_more_than_a_blow(action):
                    self._unleash(draft, who, action, targets)
                elif action.concentration:
                    effects.break_concentration(draft, who.handle)
            if len(attackers) > 1 and self.targets:
                targets = [targets[place % len(targets)]]
            rolled_for = [blow for blow in blows if not _is_more_than_a_blow(blow.action)]
            aimed += self._aim(draft, draft.who(who.handle), rolled_for, targets)
            if not (self.leaves_slot or any(blow.action.when != "action" for blow in blows)):
                _use_up_slot(draft, who, blows)
        if aimed:
            attack_rolls.strike(draft, aimed, self.bonus, self.edge, first_event)
        attack_rolls.remind_to_reveal(draft, attackers)

    def _attackers(self, draft: Draft) -> list[Combatant]:
        lane = draft.fight.current_lane
        if not self.who and (
            lane is None or (a_player_rolls(draft.fight, lane) and not self.faces)
        ):
            raise Refusal("It is no foe's turn, so say who attacks: attack o1 joe.")
        everyone = [draft.who(handle) for handle in self.who or (lane.members if lane else ())]
        has_turn = attacks.able_members(draft.fight, lane) if lane else []
        able = [who for who in everyone if health.fit(who) or has_turn == [who]]
        if not able:
            reason = health.unfit_reason(draft.fight, everyone[0])
            draft.refuse_unless_overruled(f"{everyone[0].name} is {reason}.")
        able = self._not_kept_back(draft, able or everyone)
        if self.faces and len(able) > 1:
            raise Refusal("face= is one attacker's die.", "Name that one.")
        with_targets = [who for who in able if self.targets or attacks.targets_of(draft.fight, who)]
        return with_targets or able

    def _not_kept_back(self, draft: Draft, able: list[Combatant]) -> list[Combatant]:
        free = [who for who in able if not attacks.kept_back(draft.fight, who)]
        if not free:
            why = attacks.kept_back(draft.fight, able[0])
            draft.refuse_unless_overruled(f"{able[0].name} cannot attack: {why}.")
        return free or able

    def _with_supplies(self, draft: Draft, attackers: list[Combatant]) -> list[Combatant]:
        """One archer with an empty quiver does not stop the others."""
        if len(attackers) == 1 or draft.overruled:
            return attackers
        empty = [who for who in attackers if who.condition.spent and self._is_short(draft, who)]
        if not empty or len(empty) == len(attackers):
            return attackers
        draft.say_of([who.handle for who in empty], "nothing left to attack with", "alert")
        return [who for who in attackers if who not in empty]

    def _is_short(self, draft: Draft, who: Combatant) -> bool:
        costs = self._costs(draft, who, self._blows(draft, who))
        return any(uses.left(who)[name] < many for name, many in costs.items())

    def _targets(self, draft: Draft, who: Combatant) -> list[Combatant]:
        targets = draft.present(self.targets) or attacks.targets_of(draft.fight, who)
        if not targets and who.side == "pc" and (last := attacks.last_target(draft.fight, who)):
            return [last]
        if not targets:
            raise Refusal(f"{who.name} has no target.", f"Say whom: attack {who.handle} WHO.")
        return targets

    def _blows(self, draft: Draft, who: Combatant) -> list[Blow]:
        slot = attacks.own_slot(draft.fight, who)
        if self.action:
            action = attacks.action_named(who, self.action)
            is_off_hand = [action] == [each.action for each in attacks.off_hand_blows(who)[:1]]
            blows = attacks.blows_of(action, is_off_hand and action != who.weapon)
            if action.attacks and not draft.scheduler.slot_for_each_attack:
                blows *= ceil(Fraction(action.attacks))
        elif declared := attacks.declared_action(draft.fight, who):
            blows = attacks.blows_of(declared)
        else:
            is_for_blows = slot and slot.kind in ("attack", "off-hand")
            blows = attacks.blows_in(draft.fight, who, slot if is_for_blows else None)
        if not blows:
            draft.refuse_unless_overruled(f"{who.name}'s rate gives no attack this round.")
            blows = attacks.blows_in(draft.fight, who, None)
        if len(self.faces) > len(blows):
            raise Refusal(f"That is {len(self.faces)} dice for {counted(len(blows), 'blow')}.")
        if self.faces and (unrolled := blows[len(self.faces) :]):
            which = listed(dict.fromkeys(each.action.name for each in unrolled))
            draft.leave(f"{who.name} has {counted(len(unrolled), 'more blow')} to roll ({which})")
        return blows[: len(self.faces)] if self.faces else blows

    def _costs(self, draft: Draft, who: Combatant, blows: list[Blow]) -> Counter[str]:
        costs: Counter[str] = Counter()
        for action, times in attacks.times_each(blows).items() if uses.of(who) else ():
            costs += use_spending.costs_of(draft, who, action, times)
        if not self.action:
            del costs[uses.LEGENDARY]  # a whole routine is never a legendary action
        return costs

    def _unleash(
        self, draft: Draft, who: Combatant, action: NamedAction, targets: list[Combatant]
    ) -> None:
        """An action with no attack roll, such as a breath, falls on every target."""
        if self.faces or self.edge or self.bonus:
            raise Refusal(f"{action.name} has no attack roll.", "save WHO KIND takes modifiers.")
        known = known_actions.of_own(draft.fight, draft.library, who, action)
        performing.perform(draft, who, known, [target.handle for target in targets])

    def _aim(
        self, draft: Draft, who: Combatant, blows: list[Blow], targets: list[Combatant]
    ) -> list[Strike]:
        """Deal the blows round the targets, who become the attacker's own."""
        if not blows:
            return []
        if self.faces and not self.who and targets[0].is_foe == who.is_foe:
            draft.refuse_unless_overruled(
                f"It is {who.name}'s turn, and {targets[0].name} is on its side."
            )
        _require_no_event(targets)
        if not self.action or attacks.own_slot(draft.fight, who) or not who.condition.targets:
            kept = tuple(target.handle for target in targets)
            draft.put(who.with_condition(replace(who.condition, targets=kept)))
        faces: Sequence[Call | None] = self.faces or [None] * len(blows)
        return [
            Strike(who, blow, targets[place % len(targets)], face)
            for place, (blow, face) in enumerate(zip(blows, faces, strict=False))
        ]


def _is_more_than_a_blow(action: NamedAction) -> bool:
    return action.needs_no_roll or action.is_kept_up or bool(action.affects)


def _use_up_slot(draft: Draft, who: Combatant, blows: list[Blow]) -> None:
    if slot := attacks.own_slot(draft.fight, who):
        names = {blow.action.name for blow in blows}
        done = [act for act in slot.open_acts if act.is_attack or act.name in names]
        use_spending.mark_resolved(draft, slot, done)


def _require_no_event(targets: list[Combatant]) -> None:
    for target in targets:
        if target.is_event:
            raise Refusal(f"{target.name} is an event, and cannot be attacked.")


class Accept(Struct, frozen=True):
    """Deal what is offered, and let any failed save stand."""

    def apply(self, draft: Draft) -> None:
        if not draft.fight.offers and not failed_saves(draft.fight):
            raise Refusal("No damage is waiting.", "attack WHO TARGET rolls some.")
        saving_throws.let_failures_stand(draft)
        hits = draft.fight.offers
        draft.leave()
        draft.fight = replace(draft.fight, offers=())
        for hit in hits:
            if hit.harm and not health.is_dead(draft.fight, draft.who(hit.target)):
                wounds.deal(draft, hit.target, hit.harm, is_critical=hit.is_critical)
        for hit in hits:
            who = draft.who(hit.target)
            if hit.peril and not (health.is_dead(draft.fight, who) or _has_it_now(who, hit.peril)):
                saving_throws.call_for(draft, [hit.target], hit.peril)


def _has_it_now(who: Combatant, peril: Peril) -> bool:
    """Whether all that the save is against has befallen it already."""
    return (
        bool(peril.kind)
        and not peril.damage
        and conditions.meaning(peril.effect) in conditions.borne_by(who)
    )


class Target(Struct, frozen=True):
    who: Handles
    targets: Handles  # nobody, so that Enter rolls nothing for them

    def apply(self, draft: Draft) -> None:
        _require_no_event(draft.present(self.targets))
        for place, who in enumerate(map(draft.who, self.who)):
            targets = self.targets
            if targets and len(self.who) > 1:
                targets = (targets[place % len(targets)],)
            draft.put(who.with_condition(replace(who.condition, targets=targets)))
        aimed = f"attacking {names_of(draft.fight, self.targets)}" if self.targets else "no target"
        draft.say_of(self.who, aimed)
