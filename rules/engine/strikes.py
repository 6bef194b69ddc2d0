"""Rolling blows against their targets."""

from collections import defaultdict
from typing import NamedTuple

from rules.draft import Draft
from rules.engine import throws
from rules.model.creature import Combatant, NamedAction
from rules.model.frozen import replace
from rules.model.throws import BlowRolled, Harm, Hit, Peril
from rules.parsing import damage, dice, perils
from rules.queries import attacks, modifiers
from rules.queries.attacks import D20, Blow, Chance
from rules.tables.modifiers import Edge


class Strike(NamedTuple):
    """One blow, aimed."""

    who: Combatant
    blow: Blow
    target: Combatant
    face: int | None = None  # if a player has rolled it


class Outcome(NamedTuple):
    strike: Strike
    hit: Hit | None
    in_words: str


def roll_all(draft: Draft, strikes: list[Strike], bonus: int, edge: Edge) -> list[Outcome]:
    """All that each needs is said before the first die, so that a preview shows it."""
    chances = [
        attacks.chance_of(draft.edition, each.who, each.blow.action, each.target, bonus, edge)
        for each in strikes
    ]
    needs = {
        f"{who.name} attacks {target.name}, needing {chance.needs()} ({chance.working})": (
            who,
            target,
        )
        for (who, _, target, _), chance in zip(strikes, chances, strict=True)
    }
    for text, (who, target) in needs.items():
        draft.say(text, about=[who.handle, target.handle])
    outcomes = [_roll(draft, *each) for each in zip(strikes, chances, strict=True)]
    by_attacker: defaultdict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        by_attacker[outcome.strike.who.handle].append(outcome)
    for handle, own in by_attacker.items():
        draft.say_of([handle], _in_words(own), "harm" if any(each.hit for each in own) else "roll")
    return outcomes


def _in_words(outcomes: list[Outcome]) -> str:
    """A blow is named only where the blows differ."""
    if len({outcome.strike.blow.action.name for outcome in outcomes}) == 1:
        return ", ".join(outcome.in_words for outcome in outcomes)
    return ", ".join(f"{each.strike.blow.action.name} {each.in_words}" for each in outcomes)


def _roll(draft: Draft, strike: Strike, chance: Chance) -> Outcome:
    who, blow, target, typed = strike
    face, rolled_bonus, shown = throws.roll_d20(draft, chance.bonuses, who.name, typed)
    needs, hit, told = chance.needs(rolled_bonus), None, f"{shown} misses"
    if face >= needs:
        is_critical = chance.is_critical or (face == D20 and draft.edition.has_criticals)
        harm, how = _roll_damage(draft, strike, is_critical)
        cannot_be_turned = face == D20 or chance.is_certain
        margin = None if cannot_be_turned else face + rolled_bonus - chance.unbounded + 1
        hit = Hit(target.handle, harm, peril_of(draft, who, blow.action), margin)
        told = (
            f"{'natural ' if face == D20 else ''}{shown} hits{' critically' if is_critical else ''}"
        )
        told += f" for {hit.points} ({how})" if harm else ""
    record = (blow.action.name, face, needs, hit is not None, hit.points if hit else 0)
    draft.rolled.append(BlowRolled(who.name, target.name, *record))
    return Outcome(strike, hit, told)


def _roll_damage(draft: Draft, strike: Strike, is_critical: bool) -> tuple[tuple[Harm, ...], str]:
    harm: list[Harm] = []
    workings = []
    for part in attacks.damage_of(draft.edition, strike.blow, strike.target):
        amount = damage.doubled(part.dice) if is_critical else part.dice
        lead_in = f"{strike.face} hits {strike.target.name}, for {amount}"
        total, working = draft.roll(dice.parse(amount), lead_in)
        least = 0 if harm else 1  # a blow that hits does something
        harm.append(Harm(max(least, total), part.type, part.is_magic))
        workings.append(f"{part._replace(dice=amount).in_words}: {working}")
    left, why = modifiers.after_resistances(strike.target, harm)
    return left, "; ".join([*workings, why] if why else workings)


def peril_of(draft: Draft, who: Combatant, action: NamedAction) -> Peril | None:
    """The save that an action calls for. Any DC that it lacks is the creature's own."""
    if not action.save:
        return None
    peril = replace(perils.read(action.save, draft.edition.has_dcs), cause=action.name)
    return replace(peril, dc=peril.dc or who.stats.dc, is_spell=peril.kind == "spell")
