"""Rolling blows against their targets."""

from collections import defaultdict
from typing import NamedTuple

from rules.draft import Draft
from rules.engine import damage_offers, effects, saving_throws, target_limits
from rules.model.creature import Combatant, NamedAction
from rules.model.events import Event
from rules.model.figures import Edge
from rules.model.frozen import replace
from rules.model.throws import BlowRolled, Call, Harm, Hit, Peril
from rules.parsing import dice, names, save_phrases
from rules.queries import attacks, modifiers
from rules.queries.attacks import Blow, Chance
from rules.queries.owed import D20
from rules.queries.phrases import offers_in_words
from rules.wording import counted, listed

_DECOY_DIE = 6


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


def strike(
    draft: Draft, strikes: list[Strike], bonus: int = 0, edge: Edge = "", first_event: int = 0
) -> None:
    """Roll these blows, and offer the hits. The headlines go in before `first_event`."""

    def chance_of(each: Strike) -> Chance:
        who, target = draft.who(each.who.handle), draft.who(each.target.handle)
        action, _, is_off_hand = each.blow
        return attacks.chance_of(
            draft.edition, who, action, target, bonus, edge, each.is_total, is_off_hand
        )

    # All that each needs is said before the first die, so that a preview shows it.
    chances = list(map(chance_of, strikes))
    for text in dict.fromkeys(map(what_it_needs, strikes, chances)):
        draft.say(text)
    by_attacker: defaultdict[str, list[Outcome]] = defaultdict(list)
    for each, chance in zip(strikes, chances, strict=True):
        who, target = each.who.handle, each.target.handle
        has_effects = each.who.condition.effects or each.target.condition.effects
        by_attacker[who].append(_roll(draft, each, chance_of(each) if has_effects else chance))
        effects.end_if(draft, who, lambda modifier: modifier.ends_on_attack, " with the attack")
        effects.end_if(draft, target, lambda modifier: modifier.ends_when_attacked, "")
    for handle, own in by_attacker.items():
        draft.say_of([handle], _in_words(own), "harm" if any(each.hit for each in own) else "roll")
    offer(draft, [outcome for own in by_attacker.values() for outcome in own], first_event)


def what_it_needs(strike: Strike, chance: Chance) -> str:
    needed = f"{chance.needs()} ({chance.working})"
    if strike.is_total:
        needed = f"a total of {chance.total_needed}"
    return f"{strike.who.name} attacks {strike.target.name}, needing {needed}"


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
        return _Die(face, needs, to_spare, f"total {called.number}")
    typed = called.number if called else None
    face, rolled_bonus, shown = saving_throws.roll_d20(
        draft, chance.bonuses, strike.who.name, typed
    )
    to_spare = face + rolled_bonus - chance.unbounded
    in_words = f"natural {shown}" if face == D20 else f"face {shown}"
    return _Die(face, chance.needs(rolled_bonus), to_spare, in_words, is_natural_20=face == D20)


def _roll(draft: Draft, strike: Strike, chance: Chance) -> Outcome:
    who, blow, target, _ = strike
    die = _die(draft, strike, chance)
    hit, told = None, f"{die.in_words} misses"
    is_a_hit = die.face >= die.needs and not chance.is_hopeless
    if is_a_hit and _strikes_an_image(draft, draft.who(target.handle)):
        told = f"{die.in_words} hits an image"
    elif is_a_hit:
        is_critical = chance.is_critical or (die.is_natural_20 and draft.edition.has_criticals)
        hit, how = landed(draft, strike, is_critical)
        if not (die.is_natural_20 or chance.is_certain):
            hit = replace(hit, margin=die.to_spare + 1)
        told = f"{die.in_words} hits"
        told += f" critically{how}" if is_critical else how
    record = (blow.action.name, die.face, die.needs, hit is not None, hit.points if hit else 0)
    draft.rolled.append(BlowRolled(who.name, target.name, *record))
    return Outcome(strike, hit, told, die.is_natural_20)


def _strikes_an_image(draft: Draft, target: Combatant) -> bool:
    """If so, that image is gone."""
    effect = next((each for each in target.condition.effects if each.modifier.images), None)
    if effect is None:
        return False
    many, decoy, lead_in = int(effect.modifier.images), effect.modifier.decoy, "the images"
    if decoy:
        is_struck = max([draft.die(_DECOY_DIE, lead_in) for _ in range(many)], default=0) >= decoy
    else:
        is_struck = draft.die(many + 1, lead_in) > 1
    if is_struck and many > 1:
        fewer = replace(effect, modifier=replace(effect.modifier, images=str(many - 1)))
        borne = (fewer if each is effect else each for each in target.condition.effects)
        effects.put_effects(draft, target, borne)
        draft.say(f"{target.name} has {counted(many - 1, 'image')} left")
    elif is_struck:
        effects.end(draft, [target.handle], lambda each: each is effect, " with its last image")
    return is_struck


def landed(
    draft: Draft, strike: Strike, is_critical: bool = False, is_extra: bool = False
) -> tuple[Hit, str]:
    """The hit, with its damage rolled; and that in words. An extra adds to another hit."""
    who, blow, target, _ = strike
    parts = attacks.with_effects(draft.edition, who, blow, target)
    harm: list[Harm] = []
    workings = []
    for part in attacks.damage_of(draft.edition, who.stats, blow) if is_extra else parts:
        amount = dice.doubled(part.dice) if is_critical else part.dice
        if attacks.deals_its_most(draft.edition, blow.action, target):
            total, working = dice.parse(amount).high, "the most, as it is helpless"
        else:
            lead_in = f"That hits {target.name}, for {amount}"
            total, working = draft.roll(dice.parse(amount), lead_in)
        least = 0 if harm or amount == "0" else 1  # a blow that hits does something, if it can
        harm.append(Harm(max(least, total), *part[1:]))
        workings.append(f"{part._replace(dice=amount).in_words}: {working}")
    left, why = modifiers.after_resistances(draft.edition, target, harm)
    peril = peril_of(draft, who, blow.action)
    action = blow.action
    has_more = peril.kind or peril.effect or action.drains or action.ends or action.stops
    follows = peril if has_more and target_limits.is_of_a_kind_for(action, target) else None
    hit = Hit(target.handle, left, follows, is_critical=is_critical, by=who.handle)
    return hit, f" for {hit.points} ({'; '.join(filter(None, [*workings, why]))})" if left else ""


def peril_of(draft: Draft, who: Combatant, action: NamedAction) -> Peril:
    """All that follows from an action, but for its own `damage`."""
    peril = save_phrases.read(action.save, draft.edition.has_dcs) if action.save else Peril("")
    has_its_name = action.gives or (action.lasts and not action.is_kept_up)
    effect = peril.effect or action.effect or (action.name if has_its_name else "")
    return replace(
        peril,
        effect=effect,
        lasts=(peril.lasts or action.lasts) if effect else "",
        repeats=peril.repeats or action.repeats,
        by=who.handle if action.concentration else "",
        cause=action.name,
        is_spell=action.level is not None or peril.kind == "spell",
        source=who.handle,
        action=action,
    )


def remind_to_reveal(draft: Draft, attackers: list[Combatant]) -> None:
    if hidden := [who.handle for who in attackers if who.is_hidden]:
        them = names.as_one_word(hidden)
        draft.say_of(hidden, f"still hidden from the players; reveal {them} shows that", "alert")


def offer(draft: Draft, outcomes: list[Outcome], first_event: int) -> None:
    """Offer the hits. What the DM must know first goes before the dice."""
    by_target: defaultdict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        by_target[outcome.strike.target.handle].append(outcome)
    headlines = [Event(_tally(own), "alert") for own in by_target.values()]
    draft.leave()
    landing = dict.fromkeys(
        (each.strike.target, each.strike.blow.action) for each in outcomes if each.hit
    )
    for target, action in landing:
        drains = f"energy drain, {counted(action.drains, 'level')}" if action.drains else ""
        if words := f"save {action.save}" if action.save else action.effect or drains:
            if not target_limits.is_of_a_kind_for(action, target):
                words = f"damage only, as the rest spares any {target_limits.kinds_of(target)[-1]}"
            headlines.append(Event(f"{target.name}, {action.name}: {words}", "alert"))
        draft.leave(action.left and f"{target.name}, {action.name}: {action.left}")
    draft.events[first_event:first_event] = headlines
    draft.fight = replace(draft.fight, target=tuple(by_target)[-1:])
    damage_offers.add(draft, (outcome.hit for outcome in outcomes if outcome.hit))
    if waiting := draft.fight.offers:
        text = f"{offers_in_words(draft.fight, waiting)}: Enter or accept applies it"
        draft.say(text, "alert")


def _tally(outcomes: list[Outcome]) -> str:
    """`Joe is hit 2 times of 3`"""
    target, hits = outcomes[0].strike.target, [each.hit for each in outcomes if each.hit]
    if not hits:
        return f"{target.name} is not hit"
    tally = f"{target.name} is hit"
    if len(outcomes) > 1:
        tally += f" {counted(len(hits), 'time')} of {len(outcomes)}"
    if twenties := sum(each.is_natural_20 for each in outcomes):
        tally += f", with {'a natural 20' if twenties == 1 else f'{twenties} natural 20s'}"
    if any(hit.is_unknown for hit in hits):
        return f"{tally}, for damage that is not known: type it, as in -4"
    if any(not each.type for hit in hits for each in hit.harm):
        if defences := listed(modifiers.defences_in_words(target.stats, of_damage=True)):
            return f"{tally}, by damage of no known type ({defences})"
    return tally
