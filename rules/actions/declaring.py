"""What each combatant means to do, and what comes between it and doing so."""

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import (
    advance,
    casting,
    declarations,
    effects,
    roster,
    saving_throws,
    stances,
    use_spending,
)
from rules.model.creature import Aim, Combatant
from rules.model.frozen import replace
from rules.model.timeline import Act, Declaration, Lane, label_of
from rules.parsing import values, wielding
from rules.parsing.declared_actions import TypedAct, likely_versions, read_act
from rules.queries import attacks, health, uses
from rules.queries.odds import NextRoll
from rules.queries.phrases import names_of, when_in_words
from rules.refusal import Refusal
from rules.tables import items, weapons
from rules.wording import listed

_USUAL_SCROLL = 3  # segments


class Declare(Struct, frozen=True):
    who: Handles
    acts: tuple[TypedAct, ...]
    targets: Handles = ()  # of its spell, so that Enter can resolve it as it lands

    def apply(self, draft: Draft) -> None:
        keys = draft.lanes_of(self.who)
        for key in keys:
            lane = draft.lane(key)
            declaration = self._for_lane(draft, lane)
            doer = draft.doer(key, declaration)
            verb = "casts" if declaration[0].kind == "spell" else "declares"
            aim = f" on {names_of(draft.fight, self.targets)}" if self.targets else ""
            name = draft.doers_name(key, declaration)
            draft.say(f"{name} {verb} {draft.scheduler.label(doer, declaration)}{aim}")
            for typed, act in zip(self.acts, declaration, strict=True):
                _say_what_is_assumed(draft, doer, typed, act)
            self._aim_and_count(draft, doer, declaration)
            is_just_a_weapon = len(declaration) == 1 and declaration[0].is_attack
            coming = (act for slot in draft.slots_of(key, "due", "now") for act in slot.acts)
            given_up = (*lane.declared, *coming)
            declarations.declare(draft, key, once=() if is_just_a_weapon else declaration)
            for who in draft.present(lane.members):
                stances.change(draft, who, given_up, declaration)
        if len(keys) == 1:
            _say_where_it_can_land(draft, keys[0], declaration)

    def _for_lane(self, draft: Draft, lane: Lane) -> Declaration:
        """A group shares its weapon. A spell or a potion is that of the one member who is named."""
        by_member = {each: self._take_up(draft, draft.who(each)) for each in lane.members}
        named = set(self.who) & by_member.keys()
        if len(lane.members) == 1 or len(named) > 1:
            return by_member[draft.leader(lane.key).handle]
        (handle,) = named
        own = by_member[handle]
        if not health.fit(who := draft.who(handle)) and not all(act.is_attack for act in own):
            raise Refusal(f"{who.name} is {health.unfit_reason(draft.fight, who)}.")
        return tuple(act if act.is_attack else replace(act, by=handle) for act in own)

    def _aim_and_count(self, draft: Draft, who: Combatant, declaration: Declaration) -> None:
        """Note whom its spell is for, and refuse what it has none left of."""
        slot = attacks.own_slot(draft.fight, who)
        # The same spell said again on its own slot, as to give it a target, costs nothing more.
        can_swap = slot and draft.scheduler.changes_on_turn and draft.clock.can_take_back(slot)
        paid = slot.paid if slot and can_swap else ()
        for act in declaration:
            own = who.stats.action(act.name)
            if act.kind == "other" and len(meant := uses.meant_by(who, act.name)) > 1:
                raise Refusal(f"That could be {listed(meant, 'or')}.", "Say which.")
            use_spending.require_for(draft, who, act, paid)
            is_own = act.kind == "other" and own and not (own.recharge and not slot)
            if is_own and (use := uses.named(who, act.name)):
                use_spending.require(draft, who, use)
            if act.kind in ("spell", "other") and (self.targets or who.condition.aims):
                aims = [aim for aim in who.condition.aims if aim.spell != act.name][-1:]
                aims += [Aim(act.name, self.targets)] if self.targets else []
                who = draft.put(who.with_condition(replace(who.condition, aims=tuple(aims))))

    def _take_up(self, draft: Draft, who: Combatant) -> Declaration:
        """The acts as this combatant would do them. It is left holding any weapon among them."""
        if who.is_event:
            raise Refusal(f"{who.name} is an event, and declares nothing.", "note describes it.")
        declaration = []
        for typed in self.acts:
            who, act = read_act(who, typed, draft.rulings.spell_list)
            declaration.append(_timed_if_scroll(draft, act))
        declarations.vet(draft, who, tuple(declaration))
        # Before the start, a change of weapon is prep.
        draft.put(who if draft.fight.round else wielding.make_usual(who))
        return tuple(declaration)


def _is_untimed_scroll(draft: Draft, name: str, typed_speed: object) -> bool:
    return bool(draft.rulings.item_speeds) and items.named_in(name) == "scroll" and not typed_speed


def _timed_if_scroll(draft: Draft, act: Act) -> Act:
    """One of a known spell is that spell. Any other needs a speed, where items have them."""
    if act.kind != "other" or not _is_untimed_scroll(draft, act.name, act.speed is not None):
        return act
    return replace(act, speed=_USUAL_SCROLL)


def _say_what_is_assumed(draft: Draft, who: Combatant, typed: TypedAct, act: Act) -> None:
    if act.kind == "other" and _is_untimed_scroll(draft, act.name, "speed" in typed.fields):
        hint = "name its spell, as in scroll of web"
        draft.say(f"A casting time of {_USUAL_SCROLL} is assumed: {hint}", "alert")
    if not act.caster or "class" in typed.fields or draft.edition.has_srd_spells:
        return
    taken, *others = likely_versions(who, act.name, draft.rulings.spell_list)
    if differing := [each for each in others if each.differs_from(taken)]:
        rest = "; ".join(each.in_brief for each in differing)
        hint = f"cast {who.handle} {act.name} class={differing[0].caster}"
        told = f"{taken.in_brief} is assumed, not {rest}. For that: {hint}"
        draft.say(f"{act.name}: {told}", "alert")


def _say_where_it_can_land(draft: Draft, key: str, declaration: Declaration) -> None:
    who = draft.leader(key)
    if draft.fight.owed_by(key) != "initiative" or draft.scheduler.unready(who):
        return
    if span := NextRoll(draft.fight, key).span(who, declaration):
        where = when_in_words(draft.clock, draft.fight.now[0], *span)
        draft.say(f"Lands {where}", "roll")


class Offhand(Struct, frozen=True):
    who: Handles
    weapon: str

    def apply(self, draft: Draft) -> None:
        weapon = values.offhand(self.weapon, "offhand")
        if not weapon:
            draft.say_of(self.who, "the off hand is empty")
        elif draft.scheduler.uses_offhand:
            draft.say_of(self.who, f"{weapon} in the off hand")
        else:
            idle = f"no extra slot under {draft.system.name}"
            draft.say_of(self.who, f"{weapon} in the off hand ({idle})")
        for who in map(draft.who, self.who):
            roster.update(draft, who.with_stats(replace(who.stats, offhand=weapon)))
            if weapon and weapons.takes_both_hands(who.weapon.name):
                idle = f"not while the {who.weapon.name} takes both hands"
                draft.say_of([who.handle], idle, "alert")


class Delay(Struct, frozen=True):
    who: Handles
    counts: int

    def apply(self, draft: Draft) -> None:
        had_turn = False
        for key in draft.lanes_of(self.who):
            if advance.give_back_own_turn(draft, key):
                had_turn = True
            self._delay(draft, draft.lane(key))
        if had_turn:
            advance.to_next_slot(draft)

    def _delay(self, draft: Draft, lane: Lane) -> None:
        sequence, due = lane.sequence, draft.slots_of(lane.key, "due")
        draft.say(f"{lane.name} delays by {self.counts}")
        is_owed = (
            draft.fight.owed_by(lane.key) or lane.key in draft.waiting() or not draft.fight.round
        )
        has_roll_to_come = is_owed and not sequence.scored
        if lane.active and has_roll_to_come:
            draft.put_sequence(lane.key, replace(sequence, delay=sequence.delay + self.counts))
        elif not lane.active or not due:
            raise Refusal(f"{lane.name} has no action to come that could be delayed.")
        elif not sequence.scored or not draft.scheduler.needs_die(sequence.scored):
            raise Refusal(f"{lane.name}'s {due[0].label} has a set time; cast it with a new time=.")
        else:
            draft.timekeeper.delay_rolled(draft, lane.key, self.counts)


class Interrupt(Struct, frozen=True):
    """Spoil the spell being cast; if there is none, break concentration."""

    who: Handles

    def apply(self, draft: Draft) -> None:
        for handle in self.who:
            lane = draft.fight.lane_of(handle)
            coming = casting.spell_of(draft, lane.key, "due", "held")
            name = draft.doers_name(lane.key, lane.declared)
            if spell := coming or casting.spell_of(draft, lane.key, "now"):
                casting.spoil(draft, spell, "is interrupted")
            elif casting.has_declared_spell(lane):
                draft.say(f"{name}'s {label_of(lane.declared)} is interrupted", "alert")
                draft.put_lane(replace(lane, declared=(), hurt=False))
                caster = draft.doer(lane.key, lane.declared)
                for act in lane.declared:
                    if use := uses.taken_by(caster, act):
                        use_spending.spend(draft, caster.handle, use)
            elif not effects.break_concentration(draft, handle):
                raise Refusal(f"{draft.who(handle).name} is neither casting nor concentrating.")


class Keep(Struct, frozen=True):
    """Pass a concentration check, or overrule damage that has spoiled a spell."""

    who: Handles

    def apply(self, draft: Draft) -> None:
        for who in map(draft.who, self.who):
            lane = draft.lane(who.lane)
            if checks := effects.checks_owed_by(draft, who.handle):
                saving_throws.conclude(draft, checks[0], passed=True)
            elif lane.spoiled:
                casting.keep(draft, lane.key)
            elif lane.hurt:
                draft.put_lane(replace(lane, hurt=False))
                name = draft.doers_name(lane.key, lane.declared)
                draft.say(f"{name} keeps {label_of(lane.declared)}", "heal")
            else:
                raise Refusal(f"{who.name} has no spoiled spell to keep.")
