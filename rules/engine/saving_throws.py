"""Saving throws: calling for them, rolling or asking for them, and what follows."""

from collections.abc import Iterable

from rules import sheet
from rules.draft import Draft
from rules.engine import effects, failures, new_effects, wounds
from rules.model.creature import Combatant, Effect
from rules.model.events import Event
from rules.model.frozen import replace
from rules.model.throws import Harm, Peril, SaveRolled, Throw
from rules.parsing import dice, names
from rules.queries import health, save_chances, uses
from rules.queries.modifiers import Bonuses
from rules.queries.owed import D20, failed_saves
from rules.queries.phrases import names_of
from rules.refusal import Refusal
from rules.tables import conditions
from rules.wording import counted


def call_for(
    draft: Draft, handles: Iterable[str], peril: Peril, harm: tuple[Harm, ...] = ()
) -> tuple[Harm, ...]:
    """Foes and allies roll at once, and a PC's throw is owed.

    The damage is rolled once, unless `harm` has it already, and is returned.
    """
    source = draft.fight.combatants.get(peril.source)
    peril, assumed = save_chances.suited(draft.edition, peril, source)
    everyone = [who for who in map(draft.who, handles) if not who.is_event]
    exposed = [who.handle for who in everyone if not health.is_dead(draft.fight, who)]
    if not exposed:
        raise Refusal("Nobody like that is alive to make a save.")
    if peril.kind or peril.damage:
        draft.say_of(exposed, _in_words(peril) + (f" ({assumed})" if assumed else ""))
    if peril.is_spell:
        exposed = [each for each in exposed if not _resists_magic(draft, draft.who(each), source)]
    if peril.effect and not peril.damage:
        exposed = new_effects.not_immune(draft, exposed, conditions.effect_called(peril.effect))
    if peril.effect and peril.is_spell and not peril.damage:
        exposed = [each for each in exposed if not _resists_by_race(draft, draft.who(each), peril)]
    if peril.kind == "poison":
        exposed = new_effects.not_immune(draft, exposed, Effect("poisoned", means="poison"))
    if not exposed:
        return harm
    if peril.damage and not harm:
        rolled = wounds.roll_harm(draft, peril.damage, "The damage is")
        harm = tuple(each._replace(is_magic=each.is_magic or peril.is_spell) for each in rolled)
    draft.fight = replace(draft.fight, target=tuple(exposed))
    if peril.kind:
        _throw_each(draft, [Throw("save", each, peril=peril, harm=harm) for each in exposed])
    else:
        failures.befall(draft, exposed, peril, harm)
    return harm


def _in_words(peril: Peril) -> str:
    """`save vs spell against fireball: 6d6 fire, half on a pass`"""
    lead = f"save {save_chances.in_words(peril)}" if peril.kind else "no save"
    if against := peril.cause or peril.ends:
        lead += f" against {against}"
    stakes = [peril.damage] if peril.damage else []
    if peril.damage and peril.kind:
        stakes.append(f"{'none' if peril.negates else 'half'} on a pass")
    if peril.effect:
        stakes.append(f"or {peril.effect} {peril.lasts}".rstrip())
    return ", ".join([lead, *stakes])


def _resists_magic(draft: Draft, who: Combatant, caster: Combatant | None) -> bool:
    if not who.stats.mr or (caster and caster.is_foe == who.is_foe):
        return False
    face = draft.die(100, f"{who.name}'s magic resistance")
    result = "holds" if face <= who.stats.mr else "fails"
    draft.say(f"{who.name}'s magic resistance {result}: {face} against {who.stats.mr}%")
    return face <= who.stats.mr


def _resists_by_race(draft: Draft, who: Combatant, peril: Peril) -> bool:
    race = sheet.race(draft.edition, who.stats)
    if conditions.meaning(peril.effect) not in race.resists:
        return False
    face = draft.die(100, f"{who.name}'s resistance")
    result = "resists" if face <= race.per_cent else "does not resist"
    draft.say(f"{who.name} ({race.name}) {result}: {face} against {race.per_cent}%")
    return face <= race.per_cent


def _throw_each(draft: Draft, throws: list[Throw]) -> None:
    first_event, first_record = len(draft.events), len(draft.rolled)
    first_fallen = len(draft.fallen)
    for throw in throws:
        who = draft.who(throw.who)
        chance = save_chances.chance_of(draft.edition, who, throw.peril)
        if chance.hopeless:
            draft.say(f"{who.name} fails, being {chance.hopeless}")
            conclude(draft, throw, passed=False)
        elif who.side == "pc":
            draft.owe(throw)
            draft.say(f"{who.name} needs {chance.needs()} ({chance.working})", "alert")
        else:
            roll(draft, throw)
    rolled = [each for each in draft.rolled[first_record:] if isinstance(each, SaveRolled)]
    if len(rolled) > 1:
        passed = names.together(each.name for each in rolled if each.passed) or "nobody"
        failed = names.together(each.name for each in rolled if not each.passed) or "nobody"
        headline = f"Passed: {passed}. Failed: {failed}"
        if fallen := draft.fallen[first_fallen:]:
            headline += f". Down: {names_of(draft.fight, fallen)}"
        draft.events.insert(first_event, Event(headline, "alert"))


# The die


def roll_d20(draft: Draft, bonuses: Bonuses, name: str, typed: int | None) -> tuple[int, int, str]:
    """The face, the sum of the bonus dice, and both in words. A typed face is final."""
    if typed is None:
        faces = [draft.die(D20, name) for _ in range(2 if bonuses.edge else 1)]
    else:
        faces = [typed]
    face = min(faces) if bonuses.edge == "dis" else max(faces)
    in_words = f"{face} (of {faces[0]} and {faces[1]})" if len(faces) > 1 else str(face)
    rolled_bonus = 0
    for amount, why in bonuses.dice:
        total, _ = draft.roll(dice.parse(amount), f"{amount} is rolled for {why}")
        rolled_bonus += total
        in_words += f" ({total:+} {why})"
    return face, rolled_bonus, in_words


def roll(draft: Draft, throw: Throw, face: int | None = None, total: int | None = None) -> None:
    """With neither the face nor the player's total, Segue rolls."""
    who = draft.who(throw.who)
    chance = save_chances.chance_of(draft.edition, who, throw.peril)
    if total is None:
        face, rolled_bonus, shown = roll_d20(draft, chance.bonuses, who.name, face)
        needs = chance.needs(rolled_bonus)
        passed, how = face >= needs, f"{shown}, needing {chance.needs()} ({chance.working})"
    else:
        face, needs = total - chance.bonuses.total, chance.needs()
        passed, how = total >= chance.target, f"a total of {total}, needing {chance.target}"
    if throw.reason == "concentration":
        draft.say(f"{who.name}'s concentration: {how}")
    else:
        draft.rolled.append(SaveRolled(who.name, face, needs, passed))
        draft.say(f"{who.name} {'passes' if passed else 'fails'}: {how}")
    conclude(draft, throw, passed)


# What follows


def conclude(draft: Draft, throw: Throw, passed: bool) -> None:
    """Settle one of a combatant's own throws."""
    draft.excuse(throw.key)
    who = draft.who(throw.who)
    if throw.reason == "death save":
        wounds.call_death_save(draft, throw.who, passed)
    elif throw.reason == "concentration":
        _conclude_check(draft, who, passed)
    else:
        _conclude_save(draft, throw, passed)
    if throw.reason != "death save":
        wounds.tell_seat(draft, who, throw.reason, passed)


def _conclude_check(draft: Draft, who: Combatant, passed: bool) -> None:
    if not passed:
        if not effects.break_concentration(draft, who.handle):
            draft.say(f"{who.name} loses concentration", "alert")
    elif later := effects.checks_owed_by(draft, who.handle):
        dc = later[0].peril.dc
        draft.say(f"{who.name} passes, and owes a check for the next hit, DC {dc}", "alert")
    else:
        draft.say(f"{who.name} keeps concentration", "heal")


def _conclude_save(draft: Draft, throw: Throw, passed: bool) -> None:
    who, peril = draft.who(throw.who), throw.peril
    if passed:
        if throw.harm and not peril.negates:
            wounds.suffer(draft, who.handle, throw.harm, is_halved=True)
        if peril.ends:
            effects.end(
                draft, [who.handle], lambda each: bool(each.save) and each.name == peril.ends
            )
    elif who.side != "pc" and not throw.has_failed and _resistances_left(who):
        draft.owe(replace(throw, has_failed=True))
        draft.say(resistance_offer(who), "alert")
    else:
        failures.befall(draft, [who.handle], peril, throw.harm)


def _resistances_left(who: Combatant) -> int:
    name = uses.named(who, uses.RESISTANCE)
    return uses.left(who)[name] if name else 0


def resistance_offer(who: Combatant) -> str:
    return (
        f"{who.name} has {counted(_resistances_left(who), uses.RESISTANCE)}: "
        f"{who.handle} passes spends one, and Enter lets it fail"
    )


def let_failures_stand(draft: Draft) -> None:
    """No legendary resistance is spent on them."""
    for throw in failed_saves(draft.fight):
        draft.say(f"{draft.who(throw.who).name}'s failure stands")
        conclude(draft, throw, passed=False)
