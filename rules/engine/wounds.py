"""Hit points going down and up, bleeding, and death saves."""

from collections.abc import Collection, Iterable

from rules import limits
from rules.draft import Draft
from rules.engine import casting, effects
from rules.model.creature import Combatant, Condition, Effect
from rules.model.frozen import replace
from rules.model.throws import Harm, Peril, Reason, Throw
from rules.model.timeline import SEGMENTS_A_ROUND, Moment
from rules.parsing import damage, dice, fields
from rules.queries import health, modifiers
from rules.queries.owed import D20
from rules.refusal import Refusal
from rules.tables import conditions, damage_types
from rules.wording import listed

SAVE_DC = 10  # of a death save, and the least of a concentration check
_SAVES_NEEDED = 3


def roll_amount(draft: Draft, amount: str, lead_in: str) -> int:
    """A number, or dice rolled in the open. A preview says `lead_in` and the range instead."""
    what = dice.parse(amount)
    total, working = draft.roll(what, f"{lead_in} {what.text} ({max(0, what.low)} to {what.high})")
    if what.dice:
        draft.say(f"{what.text}: {working} = {total}", "roll")
    return max(0, total)


def put(draft: Draft, who: Combatant) -> Combatant:
    """Store a combatant with new hit points, and drop what no longer applies at them."""
    state, condition = health.state(draft.fight, who), who.condition
    if state == "up" and (condition.stable or condition.passes or condition.failures):
        condition = replace(condition, stable=False, passes=0, failures=0)
    return draft.put(who.with_condition(condition))


def _hp_in_words(draft: Draft, who: Combatant) -> str:
    """`7`, `-2, dying` or `dead`"""
    state = health.state(draft.fight, who)
    if state == "dead":
        return "dead"
    return str(who.condition.hp) if state == "up" else f"{who.condition.hp}, {state}"


# Damage


def roll_harm(draft: Draft, typed: str, lead_in: str) -> tuple[Harm, ...]:
    return tuple(
        Harm(roll_amount(draft, part.dice, lead_in), *part[1:]) for part in damage.parts(typed)
    )


def suffer(draft: Draft, handle: str, harm: Iterable[Harm], is_halved: bool = False) -> None:
    """Deal damage that its resistances have yet to be counted against."""
    if is_halved:
        harm = [each._replace(points=each.points // 2) for each in harm]
    left, why = modifiers.after_resistances(draft.edition, draft.who(handle), harm)
    reasons = "; ".join(filter(None, ("half" if is_halved else "", why)))
    deal(draft, handle, left, f" ({reasons})" if reasons else "")


def deal(
    draft: Draft, handle: str, harm: Collection[Harm], cause: str = "", is_critical: bool = False
) -> None:
    types = [each.type for each in harm if each.points and each.type]
    named = f" {listed(dict.fromkeys(types))}" if types else ""
    if any(each.is_magic and each.points for each in harm):
        types.append(damage_types.MAGIC)
    types += [each.metal for each in harm if each.points and each.metal]
    hurt(draft, handle, sum(each.points for each in harm), named + cause, types, is_critical)


def hurt(
    draft: Draft,
    handle: str,
    points: int,
    cause: str = "",
    types: Collection[str] = (),
    is_critical: bool = False,
) -> None:
    """`cause` follows the points in the message: ` from burning`."""
    old = draft.who(handle)
    if health.is_dead(draft.fight, old):
        draft.say(f"{old.name} is already dead")
        return
    if old.is_event:
        raise Refusal(f"{old.name} is an event, and has no HP.", f"remove {handle} ends it.")
    soaked = min(old.condition.temp_hp, points)
    condition = _after_damage(draft, old, soaked, points - soaked, is_critical)
    if old.stats.regen and any(bane in types for bane in old.stats.regen.banes):
        is_down = old.side != "pc" and condition.hp is not None and condition.hp <= 0
        condition = replace(condition, regen_stopped=True, slain=condition.slain or is_down)
    who = put(draft, old.with_condition(condition))
    text = f"{who.name} takes {points}{cause}"
    if soaked:
        text += f" ({soaked} from temporary HP)"
    if old.condition.hp is None:
        draft.say(f"{text}: {who.condition.taken} in all", "harm")
    else:
        draft.say(f"{text}: {old.condition.hp} -> {_hp_in_words(draft, who)}", "harm")
    if health.standing(old) and who.is_foe and health.state(draft.fight, who) == "down":
        draft.say(f"{who.name} will get up again: kill {handle} ends it", "alert")
    if points:
        effects.end_if(draft, handle, lambda modifier: modifier.ends_on_damage, " with the damage")
        who = draft.who(handle)
    if points and health.standing(who) and "asleep" in conditions.borne_by(who):
        draft.say(f"{who.name} is asleep: {handle} wakes, if that wakes it", "alert")
    if points and health.fit(who):
        casting.struck(draft, handle)
        _test_concentration(draft, draft.who(handle), points)


def _after_damage(
    draft: Draft, who: Combatant, soaked: int, lost: int, is_critical: bool
) -> Condition:
    old, hp = who.condition, who.condition.hp
    felt = min(lost, hp) if who.is_foe and hp else lost  # overkill is not counted
    condition = replace(old, temp_hp=old.temp_hp - soaked, taken=old.taken + felt)
    if hp is None or not lost:
        return condition
    if who.side != "pc" and health.can_come_back(who):
        return replace(condition, hp=max(hp - lost, 0))
    if who.is_foe or hp > lost or health.death_rule(draft.fight) != "saves":
        slain = hp <= 0 and draft.rulings.blow_kills_the_fallen
        return replace(condition, hp=max(hp - lost, -limits.POINTS), stable=False, slain=slain)
    failures = old.failures
    if hp <= 0:
        failures += 2 if is_critical else 1
    is_massive = lost - max(hp, 0) >= (who.stats.max_hp or 1)
    slain = is_massive or failures >= _SAVES_NEEDED
    return replace(condition, hp=0, stable=False, failures=failures, slain=slain)


def _test_concentration(draft: Draft, who: Combatant, points: int) -> None:
    upheld = effects.upheld_by(draft, who.handle)
    if not upheld:
        return
    bearers = map(draft.who, draft.effect_index.tied_to(who.handle))
    borne = [each for one in bearers for each in one.condition.effects if each.by == who.handle]
    if not draft.edition.has_dcs and all(each.cast_at is not None for each in borne):
        effects.break_concentration(draft, who.handle)  # their spells allow no check
        return
    dc = max(SAVE_DC, points // 2)
    dc = min(dc, draft.rulings.hardest_concentration or dc)
    draft.owe(Throw("concentration", who.handle, peril=Peril("con", dc)))
    what = " and ".join(name for name in upheld if name != conditions.CONCENTRATING) or "a spell"
    answers = f"keep {who.handle} or break {who.handle}"
    text = f"{who.name} must keep concentration on {what}, DC {dc}: {answers}"
    draft.say(text, "alert")


def slay(draft: Draft, handles: Collection[str]) -> None:
    draft.say_of(handles, "dead", "harm")
    for who in map(draft.who, handles):
        hp = None if who.condition.hp is None else min(who.condition.hp, 0)
        put(draft, who.with_condition(replace(who.condition, slain=True, hp=hp)))


# Healing


def heal(draft: Draft, handle: str, points: int, cause: str = "") -> None:
    old = draft.who(handle)
    was_dead = health.is_dead(draft.fight, old)
    if was_dead:
        draft.refuse_unless_overruled(f"{old.name} is dead, and healing does not raise the dead.")
    text = f"{old.name} heals {points}{cause}"
    if old.condition.hp is None:
        taken = max(0, old.condition.taken - points)
        who = draft.put(old.with_condition(replace(old.condition, taken=taken, slain=False)))
        draft.say(f"{text}: {taken} damage left", "heal")
        return
    hp = points if was_dead else old.condition.hp + points
    most = old.stats.max_hp or 1
    if hp > most and draft.overruled and not (was_dead or cause):
        draft.refuse_unless_overruled(f"Healing stops at {old.name}'s maximum of {most}.")
        most = limits.POINTS
    stable = old.condition.stable or points > 0
    who = old.with_condition(replace(old.condition, slain=False, stable=stable))
    who = put(draft, fields.with_hp(who, min(hp, most)))
    before = "dead" if was_dead else old.condition.hp
    draft.say(f"{text}: {before} -> {_hp_in_words(draft, who)}", "heal")


def give_temp_hp(draft: Draft, handle: str, points: int) -> None:
    """They do not add up: the larger lot stands."""
    who = draft.who(handle)
    temp_hp = max(who.condition.temp_hp, points)
    draft.put(who.with_condition(replace(who.condition, temp_hp=temp_hp)))
    draft.say(f"{who.name} has {temp_hp} temporary HP", "heal")


# What time does


def suffer_recurring(draft: Draft, handle: str, until: Moment) -> None:
    """Deal the damage and the healing of each effect that is due by then."""
    who = draft.who(handle)
    borne = who.condition.effects
    due = [effect for effect in borne if effect.recurs and effect.recurs <= until]
    if not due:
        return
    again = draft.clock.later(draft.fight.now, SEGMENTS_A_ROUND)
    effects.put_effects(draft, who, (replace(e, recurs=again) if e in due else e for e in borne))
    for effect in due:
        recur(draft, handle, effect)


def recur(draft: Draft, handle: str, effect: Effect) -> None:
    """One round's worth of an effect's damage and healing."""
    if draft.who(handle).is_event:
        return
    lead_in, cause = f"{draft.who(handle).name}'s {effect.name} does", f" from {effect.name}"
    if effect.damage and not health.is_dead(draft.fight, draft.who(handle)):
        harm = roll_harm(draft, effect.damage, lead_in)
        left, why = modifiers.after_resistances(draft.edition, draft.who(handle), harm)
        deal(draft, handle, left, f"{cause} ({why})" if why else cause)
    if effect.heal and not health.is_dead(draft.fight, draft.who(handle)):
        heal(draft, handle, roll_amount(draft, effect.heal, lead_in), cause)


def regenerate_if_due(draft: Draft, who: Combatant) -> None:
    """As a round opens."""
    waited, wait = who.condition.rounds_hurt + 1, who.stats.regen.after if who.stats.regen else 0
    if waited >= wait:
        regenerate(draft, who)
    elif health.wounds_of(who):
        waiting = replace(who.condition, rounds_hurt=waited, regen_stopped=False)
        draft.put(who.with_condition(waiting))


def regenerate(draft: Draft, who: Combatant, rounds: int = 1) -> None:
    regeneration, is_up = who.stats.regen, health.standing(who)
    if not regeneration or health.is_dead(draft.fight, who):
        return
    if not (is_up or regeneration.from_zero):
        return
    if who.condition.regen_stopped:
        rounds -= 1
        dies = not is_up and who.side != "pc" and draft.edition.bane_is_final
        who = put(
            draft, who.with_condition(replace(who.condition, regen_stopped=False, slain=dies))
        )
        draft.say(f"{who.name} does not regenerate{', and dies' if dies else ''}")
        if dies:
            return
    if points := min(health.wounds_of(who), regeneration.points * rounds):
        heal(draft, who.handle, points, " by regeneration")


def worsen_if_dying(draft: Draft, who: Combatant) -> None:
    """The dying bleed, or make a death save."""
    old = who.condition
    if health.state(draft.fight, who) != "dying":
        return
    if health.death_rule(draft.fight) != "saves":
        bled = replace(old, hp=(old.hp or 0) - 1, taken=old.taken + 1)
        worse = put(draft, who.with_condition(bled))
        draft.say(f"{who.name} bleeds: {old.hp} -> {_hp_in_words(draft, worse)}", "alert")
    elif who.side == "pc":
        draft.owe(Throw("death save", who.handle))
    else:
        death_save(draft, who.handle, draft.die(D20, who.name))


def death_save(draft: Draft, handle: str, face: int, is_called: bool = False) -> None:
    """With `is_called`, the DM has only said whether it passed, and the face stands for that."""
    who = draft.who(handle)
    condition = who.condition
    passes, failures = condition.passes, condition.failures
    bonus, why = (0, "") if is_called else _on_a_death_save(draft, who)
    passed = face == D20 or (face > 1 and face + bonus >= SAVE_DC)
    if passed:
        passes += 1
    else:
        failures += 2 if face == 1 else 1
    if face == D20:
        condition, result = replace(condition, hp=1), "up with 1 HP"
    elif failures >= _SAVES_NEEDED:
        condition, result = replace(condition, slain=True), "dead"
    elif passes >= _SAVES_NEEDED:
        condition, result = replace(condition, stable=True, passes=0, failures=0), "stable"
    else:
        condition = replace(condition, passes=passes, failures=failures)
        result = f"{passes} passed, {failures} failed"
    put(draft, who.with_condition(condition))
    lead_in = f"{who.name}'s death save" if is_called else f"{who.name}'s death save is {face}{why}"
    draft.say(f"{lead_in}: {result}", "alert")
    tell_seat(draft, who, "death save", passed)


def _on_a_death_save(draft: Draft, who: Combatant) -> tuple[int, str]:
    """What adds to every saving throw, such as a blessing; and that in words."""
    amounts = [
        (modifier.saves, name)
        for name, modifier in modifiers.borne_by(draft.edition, who).items()
        if modifier.saves and not modifier.saves_against
    ]
    amounts += [(str(who.stats.protection), "protection")] if who.stats.protection else []
    rolled = [
        (draft.roll(dice.parse(amount), f"{amount} is rolled for {name}")[0], name)
        for amount, name in amounts
    ]
    return sum(n for n, _ in rolled), "".join(f" ({n:+} {name})" for n, name in rolled)


def tell_seat(draft: Draft, before: Combatant, reason: Reason, passed: bool) -> None:
    """What came of a PC's throw. `before` is the PC as it was."""
    if before.side == "pc":
        was, now = before.condition, draft.who(before.handle).condition
        damage = now.taken - was.taken + was.temp_hp - now.temp_hp
        answer = replace(draft.answer_of(before.handle), reason=reason, passed=passed)
        draft.put_answer(before.handle, replace(answer, damage=damage, taken=now.taken))


def call_death_save(draft: Draft, handle: str, passed: bool) -> None:
    death_save(draft, handle, SAVE_DC if passed else SAVE_DC - 1, is_called=True)
