"""Doing what an action's record says, part by part. No part is known here by the action's name."""

from collections import defaultdict
from collections.abc import Sequence

from rules.draft import Draft
from rules.engine import (
    attack_rolls,
    damage_offers,
    effects,
    failures,
    saving_throws,
    target_limits,
    turning,
    use_spending,
    wounds,
)
from rules.engine.attack_rolls import Outcome, Strike
from rules.model.creature import Combatant, Effect, NamedAction
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.throws import Doing, Peril, Throw
from rules.parsing import damage, modifier_phrases, save_phrases
from rules.parsing.damage import Part
from rules.queries import action_words, attacks, health, known_actions
from rules.queries.attacks import Blow
from rules.queries.known_actions import Known
from rules.queries.lanes import doer_now
from rules.refusal import Refusal
from rules.tables import conditions, weapons
from rules.wording import counted, listed

_MOST_DOINGS = 10  # that are remembered. After the end, no turn clears them


def leave_unresolved(draft: Draft) -> None:
    """As a turn ends: say what was paid for in it, and has come to nothing."""
    passed_over = [each.action for each in draft.fight.doings if each.is_waiting]
    landing = known_actions.landing(draft.fight, draft.library) if draft.has_library else None
    if landing and landing.can_be_resolved:
        passed_over.append(landing.known.action)
    for action in passed_over:
        draft.leave(f"All that {action.name} does, as it was not resolved")
    if draft.fight.doings:
        draft.fight = replace(draft.fight, doings=())


def offer_what_lands(draft: Draft, before: Fight) -> None:
    """Say what the present slot has to resolve, if that is news."""
    slot, old = draft.fight.current, before.current
    if slot is None or (old and (old.id, old.open_acts) == (slot.id, slot.open_acts)):
        return
    if landing := known_actions.landing(draft.fight, draft.library):
        if words := action_words.offer(draft.edition, landing):
            draft.say(words, "alert")
        if not landing.is_ready and any(landing.known.left):
            draft.leave(*landing.known.left)


def perform(draft: Draft, user: Combatant, known: Known, targets: Sequence[str]) -> None:
    """It is paid for already. If it needs targets and has none, it waits for `accept`."""
    action, is_again = known.action, known.is_again
    _require_able(draft, user, known)
    if action.stops and not targets:
        targets = _casting_against(draft.fight, user)
    if action.turns and not targets:
        targets = known_actions.undead_facing(draft.fight, user)
    if known.assumed:
        draft.say(f"{action.name}: {listed(known.assumed)} assumed", "alert")
    if action.concentration and not is_again:
        effects.break_concentration(draft, user.handle)
    if action.is_kept_up and not is_again:
        _keep_up(draft, user, action)
    doing = Doing(user.handle, action)
    if action.when == "hit":
        _add_to_hit(draft, user, action, targets)
        _remember(draft, replace(doing, targets=(user.handle,)))
    elif known_actions.falls_on_targets(action):
        is_for_user = action.on == "self" and (not action.is_kept_up or _helps(action))
        if targets := targets or ([user.handle] if is_for_user else []):
            doing = fall_on(draft, doing, targets)
        else:
            draft.say(f"{action.name}: accept WHO says whom it is for", "alert")
        _remember(draft, doing)
    draft.leave(*known.left)
    if action.gives_enemies and all(who.is_foe == user.is_foe for who in draft.present(targets)):
        draft.leave(f"Which enemies {action.name} reaches: accept WHO names them")


def _remember(draft: Draft, doing: Doing) -> None:
    draft.fight = replace(draft.fight, doings=(*draft.fight.doings[-_MOST_DOINGS:], doing))


def _require_able(draft: Draft, user: Combatant, known: Known) -> None:
    action = known.action
    if known.is_cast:
        use_spending.require_able_to_cast(draft, user)
    if not action.needs_no_roll and (why := attacks.kept_back(draft.fight, user)):
        draft.refuse_unless_overruled(f"{user.name} cannot attack: {why}.")
    this_turn = [(each.user, each.action.name) for each in draft.fight.doings]
    if action.when == "hit" and draft.fight.current and (user.handle, action.name) in this_turn:
        draft.refuse_unless_overruled(f"{user.name} has already added {action.name} in this turn.")


def _casting_against(fight: Fight, user: Combatant) -> list[str]:
    """The enemy whose spell has the turn, if one has."""
    caster, slot = doer_now(fight), fight.current
    is_enemys = caster and slot and slot.kind == "spell" and caster.is_foe != user.is_foe
    return [caster.handle] if caster and is_enemys else []


def _helps(action: NamedAction) -> bool:
    return action.needs_no_roll and not (action.save or action.damage)


def _keep_up(draft: Draft, user: Combatant, action: NamedAction) -> None:
    effects.end(draft, [user.handle], lambda each: each.is_again and each.name == action.name)
    by = user.handle if action.concentration else ""
    # It means nothing, or whoever casts a web would be webbed.
    effect = Effect(
        action.name, means=conditions.KEPT_UP, by=by, is_again=True, cast_at=action.level
    )
    failures.start(draft, [user.handle], effect, Peril("", lasts=action.lasts, source=user.handle))


def fall_on(draft: Draft, doing: Doing, handles: Sequence[str]) -> Doing:
    """Its first targets, or more of them. Returns it with those, and with its dice."""
    user, action = draft.who(doing.user), doing.action
    targets = [who for who in map(draft.who, handles) if not who.is_event]
    if not (draft.overruled and action.heal):
        targets = [who for who in targets if not health.is_dead(draft.fight, who)]
    if not targets:
        raise Refusal(f"Nobody like that is alive for {action.name}.")
    if action.on == "one" and len(targets) > 1:
        draft.refuse_unless_overruled(f"{action.name} is for one target.")
    doing = replace(doing, targets=(*doing.targets, *(who.handle for who in targets)))
    if action.turns:
        turning.attempt(draft, user, action, targets)
        return doing
    if action.strikes:
        _strike_with_weapon(draft, user, action, targets)
        return doing
    if not action.needs_no_roll:
        _attack(draft, user, action, targets)
        return doing
    if any(who.is_foe != user.is_foe for who in targets):
        attack_rolls.remind_to_reveal(draft, [user])
        effects.end_if(draft, user.handle, lambda each: each.ends_on_attack, " with the attack")
    if not (exposed := [who.handle for who in target_limits.touched(draft, action, targets)]):
        return doing
    doing = _restore(draft, doing, exposed)
    if len(action.damage) > 1:
        _share_out(draft, user, action, targets, exposed)
        return doing
    return _affect(draft, doing, exposed)


def _restore(draft: Draft, doing: Doing, handles: list[str]) -> Doing:
    action, heal, temp = doing.action, doing.heal, doing.temp
    if action.heal and heal is None:
        heal = wounds.roll_amount(draft, action.heal, f"{action.name} heals")
    if action.temp_hp and temp is None:
        temp = wounds.roll_amount(draft, action.temp_hp, f"{action.name} gives")
    for handle in handles:
        if heal is not None:
            wounds.heal(draft, handle, heal)
        if temp is not None:
            wounds.give_temp_hp(draft, handle, temp)
    return replace(doing, heal=heal, temp=temp)


def _affect(draft: Draft, doing: Doing, handles: list[str]) -> Doing:
    """Its save, its damage, and what follows from those."""
    user, action = draft.who(doing.user), doing.action
    peril = attack_rolls.peril_of(draft, user, action)
    few = [int(word) for word in action.few.split()][len(doing.targets) - 1 :]
    harms = " + ".join(filter(None, (*action.damage, peril.damage)))
    peril = replace(peril, damage=harms, bonus=peril.bonus + (few[0] if few else 0))
    if action.when == "reaction" and (better := modifier_phrases.read(action.gives).ac):
        is_turned = [damage_offers.turn_aside(draft, h, better, not action.lasts) for h in handles]
        if not action.lasts:
            if not any(is_turned):
                draft.leave(f"AC {better:+} against one attack; it turns no hit that is on offer")
            return doing
    if peril.kind or peril.damage or peril.effect or action.stops or action.ends or action.drains:
        doing = replace(doing, harm=saving_throws.call_for(draft, handles, peril, doing.harm))
    if action.recurs:
        _make_recur(draft, doing, peril, handles)
    return doing


def _make_recur(draft: Draft, doing: Doing, peril: Peril, handles: list[str]) -> None:
    """For as long as its user keeps it up."""
    user, action = draft.who(doing.user), doing.action
    kept_up = known_actions.kept_up(user, action.name)
    alive = [who.handle for who in map(draft.who, handles) if not health.is_dead(draft.fight, who)]
    in_the_save = save_phrases.read(action.save).effect if action.save else ""
    peril = replace(peril, effect=in_the_save)  # any other effect comes only once
    if kept_up and alive and (again := save_phrases.in_words(peril)):
        effect = replace(kept_up, is_again=False)
        effect = failures.with_gifts(draft, effect, f"at {action.recurs} {again}", user)
        failures.start(draft, alive, effect, Peril(""))


def _share_out(
    draft: Draft, user: Combatant, action: NamedAction, targets: list[Combatant], exposed: list[str]
) -> None:
    """Rays that need no roll are dealt round the targets. Only those `exposed` feel theirs."""
    shares: defaultdict[str, list[Part]] = defaultdict(list)
    for ray, target in _dealt_round(draft, action, targets):
        shares[target.handle] += damage.parts(ray.damage)
    peril = attack_rolls.peril_of(draft, user, action)
    for handle in filter(shares.get, exposed):
        together = damage.in_words(damage.added_up(shares[handle]))
        saving_throws.call_for(draft, [handle], replace(peril, damage=together))


def _dealt_round(
    draft: Draft, action: NamedAction, targets: list[Combatant]
) -> list[tuple[Blow, Combatant]]:
    blows = attacks.blows_of(action)
    if len(targets) > len(blows):
        draft.refuse_unless_overruled(f"{action.name} is for {counted(len(blows), 'target')}.")
    places = range(max(len(blows), len(targets)))
    return [(blows[place % len(blows)], targets[place % len(targets)]) for place in places]


def _attack(draft: Draft, user: Combatant, action: NamedAction, targets: list[Combatant]) -> None:
    """A PC's dice are owed. Where a figure is lacking, the damage is offered all the same."""
    first_event = len(draft.events)
    if not (targets := target_limits.touched(draft, action, targets)):
        return
    strikes = [Strike(user, blow, target) for blow, target in _dealt_round(draft, action, targets)]
    draft.fight = replace(draft.fight, moves_on=False)
    try:
        chances = [attacks.chance_of(draft.edition, user, action, each.target) for each in strikes]
    except Refusal as lacking:
        draft.leave(f"Whether it hits. {lacking.cause.removesuffix('.')}")
        _offer_as_hits(draft, strikes, first_event)
        return
    if user.side != "pc":
        attack_rolls.strike(draft, strikes, first_event=first_event)
        attack_rolls.remind_to_reveal(draft, [user])
        return
    for text in dict.fromkeys(map(attack_rolls.what_it_needs, strikes, chances)):
        draft.say(text, "alert")
    for each in strikes:
        blow = Peril("", damage=each.blow.damage, cause=action.name, action=action)
        draft.owe(Throw("attack", user.handle, peril=blow, target=each.target.handle))


def _strike_with_weapon(
    draft: Draft, user: Combatant, action: NamedAction, targets: list[Combatant]
) -> None:
    """It stands for the attack that its user's slot holds."""
    if weapons.ammunition(user.weapon.name):
        draft.refuse_unless_overruled(f"{action.name} is not done with a {user.weapon.name}.")
    failures.befall(draft, [user.handle], attack_rolls.peril_of(draft, user, action), ())
    if slot := attacks.own_slot(draft.fight, user):
        use_spending.mark_resolved(draft, slot, [act for act in slot.open_acts if act.is_attack])
    else:
        draft.say(f"This is out of turn, and {user.name} keeps any slot to come", "alert")
    _attack(draft, draft.who(user.handle), user.weapon, targets)


def _offer_as_hits(
    draft: Draft, strikes: list[Strike], first_event: int, is_critical: bool = False
) -> None:
    outcomes = []
    for each in strikes:
        is_extra = each.blow.action.when == "hit"
        hit, how = attack_rolls.landed(draft, each, is_critical, is_extra)
        draft.say(f"{each.blow.action.name} on {each.target.name}{how}", "harm")
        outcomes.append(Outcome(each, hit, how, is_natural_20=False))
    attack_rolls.offer(draft, outcomes, first_event)


def _add_to_hit(draft: Draft, user: Combatant, action: NamedAction, named: Sequence[str]) -> None:
    """To its last hit that is on offer. If the player rolled that damage, there is none."""
    own = (hit for hit in reversed(draft.fight.offers) if hit.by == user.handle)
    hit = next((each for each in own if not named or each.target in named), None)
    handles = [hit.target] if hit else named
    target = draft.who(handles[0]) if handles else attacks.last_target(draft.fight, user)
    if target is None:
        raise Refusal(f"{user.name} has no hit on offer.", "Attack first, or say on whom.")
    if hit is None:
        draft.say(f"{user.name} has no hit on offer, so one on {target.name} is assumed", "alert")
    if not target_limits.touched(draft, action, [target]):
        return
    wielded = hit.harm if hit else attacks.damage_of(draft.edition, user.stats, Blow(user.weapon))
    parts = damage.parts(action.damage[0]) if action.damage else ()
    typed = (
        part._replace(type=part.type or (wielded[0].type if wielded else "")) for part in parts
    )
    is_magic = bool(wielded) and wielded[0].is_magic
    blow = Blow(action, damage.in_words(part._replace(is_magic=is_magic) for part in typed))
    _offer_as_hits(
        draft, [Strike(user, blow, target)], len(draft.events), bool(hit and hit.is_critical)
    )
