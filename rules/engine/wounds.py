"""Hit points going down and up, bleeding, and death saves."""

from msgspec.structs import replace

from rules import limits
from rules.draft import Draft
from rules.engine import casting, effects
from rules.model.creature import Combatant
from rules.model.timeline import SEGMENTS_A_ROUND, Moment
from rules.parsing import dice
from rules.queries import health
from rules.queries.owed import DEATH_SAVE_DIE
from rules.tables import conditions

_SAVE_DC = 10
_SAVES_NEEDED = 3


def amount(draft: Draft, text: str, teaser: str) -> int:
    """A number, or dice rolled in the open."""
    what = dice.parse(text)
    total, working = draft.roll(what, f"{teaser} {what.text} ({max(0, what.low)} to {what.high})")
    if what.dice:
        draft.say(f"{what.text}: {working} = {total}", "roll")
    return max(0, total)


def _shown(draft: Draft, who: Combatant) -> str:
    state = health.state(draft.fight, who)
    return "dead" if state == "dead" else f"{who.hp}" if state == "up" else f"{who.hp}, {state}"


def put(draft: Draft, who: Combatant) -> Combatant:
    """Store new hit points, and drop what no longer applies at them."""
    state = health.state(draft.fight, who)
    if state == "up":
        who = replace(who, stable=False, passes=0, failures=0)
    if state != "dying" or health.death_rule(draft.fight) != "saves":
        who = replace(who, owes_save=False)
    return draft.put(who)


def hurt(draft: Draft, handle: str, points: int, cause: str = "") -> None:
    old = draft.who(handle)
    if health.state(draft.fight, old) == "dead":
        draft.say(f"{old.name} is already dead")
        return
    soaked = min(old.temp_hp, points)
    lost = points - soaked
    felt = min(lost, old.hp) if old.side == "foe" and old.hp else lost  # overkill is not counted
    who = replace(old, temp_hp=old.temp_hp - soaked, taken=old.taken + felt)
    text = f"{who.name} takes {points}{cause}" + (f" ({soaked} from temporary HP)" * bool(soaked))
    if old.hp is None:
        draft.put(who)
        draft.say(f"{text}: {who.taken} in all", "harm")
    else:
        who = replace(who, hp=max(old.hp - lost, -limits.POINTS), stable=old.stable and not lost)
        if (
            lost
            and old.hp <= lost
            and who.side != "foe"
            and health.death_rule(draft.fight) == "saves"
        ):
            failures = who.failures + (old.hp <= 0)
            massive = lost - max(old.hp, 0) >= (who.max_hp or 1)
            who = replace(who, hp=0, failures=failures, slain=massive or failures >= _SAVES_NEEDED)
        who = put(draft, who)
        draft.say(f"{text}: {old.hp} -> {_shown(draft, who)}", "harm")
    if points and health.fit(who):
        casting.struck(draft, handle)
        _test_concentration(draft, who, points)


def _test_concentration(draft: Draft, who: Combatant, points: int) -> None:
    if held_up := effects.upheld_by(draft, who.handle):
        upheld = " and ".join(n for n in held_up if n != conditions.CONCENTRATING) or "a spell"
        dc = draft.change(who.handle, check=max(_SAVE_DC, points // 2, who.check)).check
        draft.say(
            f"{who.name} must keep concentration on {upheld}, "
            f"DC {dc}: keep {who.handle} or break {who.handle}",
            "alert",
        )


def heal(draft: Draft, handle: str, points: int, cause: str = "") -> None:
    old = draft.who(handle)
    dead = health.state(draft.fight, old) == "dead"
    if dead:
        draft.refuse_unless_overruled(f"{old.name} is dead, and healing does not raise the dead.")
    if old.hp is None:
        who = draft.change(handle, taken=max(0, old.taken - points), slain=False)
        draft.say(f"{who.name} heals {points}{cause}: {who.taken} damage left", "heal")
        return
    hp, most = (0 if dead else old.hp) + points, old.max_hp or 1
    if hp > most and draft.overruled and not dead:
        draft.refuse_unless_overruled(f"Healing stops at {old.name}'s maximum of {most}.")
        most = min(hp, limits.POINTS)
    who = put(draft, replace(old, hp=min(hp, most), max_hp=most, slain=False, stable=points > 0))
    before = "dead" if dead else old.hp
    draft.say(f"{who.name} heals {points}{cause}: {before} -> {_shown(draft, who)}", "heal")


def suffer_recurring(draft: Draft, handle: str, moment: Moment) -> None:
    who = draft.who(handle)
    due = [effect for effect in who.effects if effect.recurs and effect.recurs <= moment]
    if not due:
        return
    again = draft.clock.later(draft.fight.now, SEGMENTS_A_ROUND)
    effects.put_effects(
        draft, who, (replace(e, recurs=again) if e in due else e for e in who.effects)
    )
    for effect in due:
        for points, apply in ((effect.damage, hurt), (effect.heal, heal)):
            if points and not health.is_dead(draft.fight, draft.who(handle)):
                rolled = amount(draft, points, f"{who.name}'s {effect.name} does")
                apply(draft, handle, rolled, f" from {effect.name}")


def worsen_if_dying(draft: Draft, who: Combatant) -> None:
    """A round has opened on someone who is down."""
    if health.state(draft.fight, who) != "dying":
        return
    if health.death_rule(draft.fight) != "saves":
        worse = put(draft, replace(who, hp=(who.hp or 0) - 1, taken=who.taken + 1))
        draft.say(f"{who.name} bleeds: {who.hp} -> {_shown(draft, worse)}", "alert")
    elif who.side == "pc":
        draft.change(who.handle, owes_save=True)
    else:
        death_save(draft, who.handle, draft.die(DEATH_SAVE_DIE, who.name))


def death_save(draft: Draft, handle: str, face: int) -> None:
    who = replace(draft.who(handle), owes_save=False)
    passes = who.passes + (face >= _SAVE_DC)
    failures = who.failures + (face < _SAVE_DC) + (face == 1)
    if face == DEATH_SAVE_DIE:
        who, result = replace(who, hp=1), "up with 1 HP"
    elif failures >= _SAVES_NEEDED:
        who, result = replace(who, slain=True), "dead"
    elif passes >= _SAVES_NEEDED:
        who, result = replace(who, stable=True, passes=0, failures=0), "stable"
    else:
        who = replace(who, passes=passes, failures=failures)
        result = f"{passes} passed, {failures} failed"
    put(draft, who)
    draft.say(f"{who.name}'s death save is {face}: {result}", "alert")
