"""Rolling blows against their targets."""

from collections import defaultdict
from typing import NamedTuple

from rules.draft import Draft
from rules.engine import saving_throws
from rules.model.creature import Combatant, NamedAction
from rules.model.figures import Edge
from rules.model.frozen import replace
from rules.model.throws import BlowRolled, Call, Harm, Hit, Peril
from rules.parsing import dice, names, save_phrases
from rules.queries import attacks, modifiers
from rules.queries.attacks import Blow, Chance
from rules.queries.owed import D20


class Strike(NamedTuple):
    """One blow, aimed."""

    who: Combatant
    blow: Blow
    target: Combatant
    called: Call | None = None  # if a player has rolled it

    @property
    def is_total(self) -> bool:
        return bool(self.called and self.called.is_total)


class Outcome(NamedTuple):
    strike: Strike
    hit: Hit | None
    in_words: str
    is_natural_20: bool


def roll_all(draft: Draft, strikes: list[Strike], bonus: int, edge: Edge) -> list[Outcome]:
    """All that each needs is said before the first die, so that a preview shows it."""
    chances, needs = [], []
    for strike in strikes:
        who, blow, target, _ = strike
        chance = attacks.chance_of(
            draft.edition, who, blow.action, target, bonus, edge, strike.is_total
        )
        chances.append(chance)
        needed = (
            f"a total of {chance.total_needed}"
            if strike.is_total
            else f"{chance.needs()} ({chance.working})"
        )
        needs.append(f"{who.name} attacks {target.name}, needing {needed}")
    for text in dict.fromkeys(needs):
        draft.say(text)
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


class _Die(NamedTuple):
    face: int  # for a total, the face that it stands for
    needs: int
    to_spare: int  # how far the total is above what it had to reach
    in_words: str
    is_natural_20: bool = False


def _die(draft: Draft, strike: Strike, chance: Chance) -> _Die:
    called = strike.called
    if called and called.is_total:
        to_spare = called.number - chance.total_needed
        face = chance.unbounded + to_spare
        needs = min(face, 1) if chance.is_certain else chance.unbounded
        return _Die(face, needs, to_spare, str(called.number))
    typed = called.number if called else None
    face, rolled_bonus, shown = saving_throws.roll_d20(
        draft, chance.bonuses, strike.who.name, typed
    )
    to_spare = face + rolled_bonus - chance.unbounded
    return _Die(face, chance.needs(rolled_bonus), to_spare, shown, is_natural_20=face == D20)


def _roll(draft: Draft, strike: Strike, chance: Chance) -> Outcome:
    who, blow, target, _ = strike
    die = _die(draft, strike, chance)
    hit, told = None, f"{die.in_words} misses"
    if die.face >= die.needs:
        is_critical = chance.is_critical or (die.is_natural_20 and draft.edition.has_criticals)
        harm, how = _roll_damage(draft, strike, is_critical)
        margin = None if die.is_natural_20 or chance.is_certain else die.to_spare + 1
        hit = Hit(target.handle, harm, peril_of(draft, who, blow.action), margin, is_critical)
        told = f"natural {die.in_words} hits" if die.is_natural_20 else f"{die.in_words} hits"
        told += " critically" if is_critical else ""
        told += f" for {hit.points} ({how})" if harm else ""
    record = (blow.action.name, die.face, die.needs, hit is not None, hit.points if hit else 0)
    draft.rolled.append(BlowRolled(who.name, target.name, *record))
    return Outcome(strike, hit, told, die.is_natural_20)


def _roll_damage(draft: Draft, strike: Strike, is_critical: bool) -> tuple[tuple[Harm, ...], str]:
    harm: list[Harm] = []
    workings = []
    for part in attacks.damage_of(draft.edition, strike.blow, strike.target):
        amount = dice.doubled(part.dice) if is_critical else part.dice
        lead_in = f"That hits {strike.target.name}, for {amount}"
        total, working = draft.roll(dice.parse(amount), lead_in)
        least = 0 if harm or amount == "0" else 1  # a blow that hits does something, if it can
        harm.append(Harm(max(least, total), part.type, part.is_magic))
        workings.append(f"{part._replace(dice=amount).in_words}: {working}")
    left, why = modifiers.after_resistances(strike.target, harm)
    return left, "; ".join([*workings, why] if why else workings)


def peril_of(draft: Draft, who: Combatant, action: NamedAction) -> Peril | None:
    """The save that an action calls for. Any DC that it lacks is the creature's own."""
    if not action.save:
        return None
    peril = replace(save_phrases.read(action.save, draft.edition.has_dcs), cause=action.name)
    return replace(peril, dc=peril.dc or who.stats.dc, is_spell=peril.kind == "spell")


def remind_to_reveal(draft: Draft, attackers: list[Combatant]) -> None:
    if hidden := [who.handle for who in attackers if who.is_hidden]:
        them = names.handles_together(hidden).replace(", ", ",")
        draft.say_of(hidden, f"still hidden from the players; reveal {them} shows that", "alert")
