"""Hit points going down and up, bleeding, and death saves."""

from msgspec.structs import replace

from rules import health, limits, queries
from rules.draft import Draft
from rules.engine import casting, effects
from rules.model import Combatant
from rules.parsing import dice

_SAVE_DC = 10
_SAVES_NEEDED = 3


def amount(d: Draft, text: str, teaser: str) -> int:
    """A number, or dice rolled in the open."""
    what = dice.parse(text)
    total, working = d.roll(what, f"{teaser} {what.text} ({max(0, what.low)} to {what.high})")
    if what.dice:
        d.say(f"{what.text}: {working} = {total}", "roll")
    return max(0, total)


def _shown(d: Draft, who: Combatant) -> str:
    state = health.state(who, d.fight.options)
    return "dead" if state == "dead" else f"{who.hp}" if state == "up" else f"{who.hp}, {state}"


def put(d: Draft, who: Combatant) -> Combatant:
    """Store new hit points, and drop what no longer applies at them."""
    state = health.state(who, d.fight.options)
    if state == "up":
        who = replace(who, stable=False, passes=0, failures=0)
    if state != "dying" or health.death_rule(d.fight.options) != "saves":
        who = replace(who, owes_save=False)
    return d.put(who)


def hurt(d: Draft, handle: str, points: int, cause: str = "") -> None:
    old, options = d.who(handle), d.fight.options
    if health.state(old, options) == "dead":
        d.say(f"{old.name} is already dead")
        return
    soaked = min(old.temp_hp, points)
    lost = points - soaked
    felt = min(lost, old.hp) if old.side == "foe" and old.hp else lost  # overkill is not counted
    who = replace(old, temp_hp=old.temp_hp - soaked, taken=old.taken + felt)
    text = f"{who.name} takes {points}{cause}" + (f" ({soaked} from temporary HP)" * bool(soaked))
    if old.hp is None:
        d.put(who)
        d.say(f"{text}: {who.taken} in all", "harm")
    else:
        who = replace(who, hp=max(old.hp - lost, -limits.POINTS), stable=old.stable and not lost)
        if lost and old.hp <= lost and who.side != "foe" and health.death_rule(options) == "saves":
            failures = who.failures + (old.hp <= 0)
            massive = lost - max(old.hp, 0) >= (who.max_hp or 1)
            who = replace(who, hp=0, failures=failures, slain=massive or failures >= _SAVES_NEEDED)
        who = put(d, who)
        d.say(f"{text}: {old.hp} -> {_shown(d, who)}", "harm")
    if points and health.fit(who):
        casting.struck(d, handle)
        _test_concentration(d, who, points)


def _test_concentration(d: Draft, who: Combatant, points: int) -> None:
    if effects.upheld(d, who.handle):
        dc = d.change(who.handle, check=max(_SAVE_DC, points // 2, who.check)).check
        d.say(
            f"{who.name} must keep concentration on {effects.concentration_on(d, who.handle)}, "
            f"DC {dc}: keep {who.handle} or break {who.handle}",
            "alert",
        )


def heal(d: Draft, handle: str, points: int, cause: str = "") -> None:
    old = d.who(handle)
    dead = health.state(old, d.fight.options) == "dead"
    if dead:
        d.refuse_unless_overruled(f"{old.name} is dead, and healing does not raise the dead.")
    if old.hp is None:
        who = d.change(handle, taken=max(0, old.taken - points), slain=False)
        d.say(f"{who.name} heals {points}{cause}: {who.taken} damage left", "heal")
        return
    hp, most = (0 if dead else old.hp) + points, old.max_hp or 1
    if hp > most and d.overruled and not dead:
        d.refuse_unless_overruled(f"Healing stops at {old.name}'s maximum of {most}.")
        most = min(hp, limits.POINTS)
    who = put(d, replace(old, hp=min(hp, most), max_hp=most, slain=False, stable=points > 0))
    before = "dead" if dead else old.hp
    d.say(f"{who.name} heals {points}{cause}: {before} -> {_shown(d, who)}", "heal")


def languish(d: Draft, who: Combatant) -> None:
    """A round has opened on someone who is dying."""
    if health.death_rule(d.fight.options) != "saves":
        worse = put(d, replace(who, hp=(who.hp or 0) - 1, taken=who.taken + 1))
        d.say(f"{who.name} bleeds: {who.hp} -> {_shown(d, worse)}", "alert")
    elif who.side == "pc":
        d.change(who.handle, owes_save=True)
    else:
        death_save(d, who.handle, d.die(queries.SAVE_DIE, who.name))


def death_save(d: Draft, handle: str, face: int) -> None:
    who = replace(d.who(handle), owes_save=False)
    passes = who.passes + (face >= _SAVE_DC)
    failures = who.failures + (face < _SAVE_DC) + (face == 1)
    if face == queries.SAVE_DIE:
        who, result = replace(who, hp=1), "up with 1 HP"
    elif failures >= _SAVES_NEEDED:
        who, result = replace(who, slain=True), "dead"
    elif passes >= _SAVES_NEEDED:
        who, result = replace(who, stable=True, passes=0, failures=0), "stable"
    else:
        who = replace(who, passes=passes, failures=failures)
        result = f"{passes} passed, {failures} failed"
    put(d, who)
    d.say(f"{who.name}'s death save is {face}: {result}", "alert")
