"""Moments, sums and lengths of time, in words."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from math import ceil

import msgspec

from rules.clocks.clock import Clock
from rules.editions.edition import Edition
from rules.model.creature import ANY_SAVE, LATER, Effect, Prep
from rules.model.fight import Fight
from rules.model.figures import Modifier
from rules.model.players_view import Vitals
from rules.model.throws import Hit
from rules.model.timeline import SEGMENTS_A_ROUND, Moment, Slot, Term, is_in_surprise
from rules.parsing import names
from rules.queries.modifiers import modifier_of
from rules.systems import read_back, system_of
from rules.systems.system import System
from rules.wording import counted, listed

_OTHER_PARTS = {
    "dice_times": "its damage dice count {} times",
    "double_against": "double damage against the {}",
    "takes_most": "melee blows deal their most",
    "ac_is": "AC {}",
    "adds_dex": "plus Dex",
    "missile_ac_is": "AC {} against missiles",
    "resist": "resists {}",
    "immune": "immune to {}",
    "vulnerable": "vulnerable to {}",
    "marked": "takes {} more from its marker's hits",
    "images": "images: {}",
    "cannot_move": "fails Str and Dex saves",
    "cannot_attack": "cannot attack",
    "cannot_cast": "cannot cast",
    "stops_missiles": "plain missiles miss it",
    "at_start": "as its turn starts: {}",
    "at_end": "as its turn ends: {}",
    "saves_against": "only against {}",
    "keeps_out": "keeps out spells up to level {}",
    "rolls": "each turn, {}",
    "ends_on_damage": "damage ends it",
    "ends_on_attack": "attacking ends it",
    "ends_when_attacked": "for one attack on it",
}


def where_it_falls(clock: Clock, slot: Slot) -> str:
    """`on 15`, or `at the end of round 2`"""
    at = clock.at(slot.tick)
    if isinstance(at, int):
        return f"on {at}"
    if slot.share:
        return f"{slot.share:.0%} of the way through round {slot.round}"
    return f"at the {at} of round {slot.round}"


def moment_in_words(clock: Clock, moment: Moment) -> str:
    """`segment 15`, `count 3 of round 2`, or `the start of round 2`"""
    at = clock.at(moment[1])
    if isinstance(at, str):
        return f"the {at} of round {moment[0]}"
    if is_in_surprise(moment[1]):  # in a later round, that is before all of its slots
        return f"surprise segment {at}" if moment[0] == 1 else f"the start of round {moment[0]}"
    if round_ := clock.round_to_name(moment):
        return f"{clock.unit} {at} of round {round_}"
    return f"{clock.unit} {at}"


def count_in_brief(clock: Clock, tick: int) -> str:
    """`15`, `end`, or `s1` for a segment of surprise."""
    return f"s{clock.at(tick)}" if is_in_surprise(tick) else str(clock.at(tick))


def span_in_words(clock: Clock, seen_from_round: int, earliest: Moment, latest: Moment) -> str:
    """`4 to 13`. A count in another round is marked with it, and a later wave with `last`."""
    ends = []
    for moment in dict.fromkeys((earliest, latest)):
        at = count_in_brief(clock, moment[1])
        round_ = clock.round_to_name(moment, seen_from_round)
        ends.append(f"{at} r{round_}" if round_ else at)
    span = " to ".join(ends)
    return f"{span} last" if _is_in_later_wave(clock, earliest[1]) else span


def when_in_words(clock: Clock, seen_from_round: int, earliest: Moment, latest: Moment) -> str:
    """`on 5`, `between 4 and 13`, or `in round 2, between 11 and 0`"""
    first, last = (clock.at(tick) for _, tick in (earliest, latest))
    round_, last_round = (clock.round_to_name(each, seen_from_round) for each in (earliest, latest))
    are_counts = isinstance(first, int) and isinstance(last, int)
    if not are_counts or round_ != last_round or is_in_surprise(earliest[1]):
        ends = [moment_in_words(clock, each) for each in dict.fromkeys((earliest, latest))]
        return f"between {ends[0]} and {ends[1]}" if len(ends) > 1 else f"at {ends[0]}"
    when = f"on {first}" if earliest == latest else f"between {first} and {last}"
    if _is_in_later_wave(clock, earliest[1]):
        when += ", after the others"
    return f"in round {round_}, {when}" if round_ else when


def _is_in_later_wave(clock: Clock, tick: int) -> bool:
    at = clock.at(tick)
    return isinstance(at, int) and clock.tick_of(at, wave=0) < tick


def sum_in_words(terms: tuple[Term, ...]) -> str:
    """`6 - 2 reaction + 5 long sword = 9`"""
    first, *rest = terms
    if not rest:
        return f"{first.value} {first.label or 'as rolled'}"
    parts = [f"{first.value} {first.label}".rstrip()]
    for value, label in rest:
        sign = "-" if value < 0 else "+"
        parts.append(f"{sign} {abs(value)} {label}".rstrip())
    return f"{' '.join(parts)} = {sum(term.value for term in terms)}"


def arithmetic_of(clock: Clock, slot: Slot) -> str:
    """Why a slot falls where it does."""
    if any(term.value for term in slot.terms):
        return sum_in_words(slot.terms)
    reasons = ", ".join(term.label for term in slot.terms)
    return f"{reasons}, lands {where_it_falls(clock, slot)}"


def time_until(clock: Clock, now: Moment, then: Moment) -> str:
    """`4s`, or from one round up, `3r`"""
    segments = clock.remaining(now, then)
    if segments < SEGMENTS_A_ROUND:
        return f"{segments}s"
    return f"{ceil(segments / SEGMENTS_A_ROUND)}r"


def effect_in_short(fight: Fight, effect: Effect) -> str:
    """`held 3r`, `dodging till Mia`, or only its name"""
    name = f"{effect.name} {effect.level}" if effect.level else effect.name
    if effect.until:
        return f"{name} till {fight.combatants[effect.until].name}"
    if effect.ends:
        return f"{name} {time_until(system_of(fight).clock, fight.now, effect.ends)}"
    return f"{name} till save" if effect.save else name


def modifier_in_words(modifier: Modifier, edition: Edition) -> Iterator[str]:
    edges = {"adv": "advantage", "dis": "disadvantage"}
    for amount, to in (
        (modifier.hit, "hit"),
        (modifier.deals, "damage"),
        (modifier.saves, "saves"),
    ):
        if amount:
            yield f"{'' if amount[0] in '+-' else '+'}{amount} to {to}"
    if modifier.ac:
        yield f"AC {abs(modifier.ac)} {'better' if modifier.ac > 0 else 'worse'}"
    for edge, on in (
        (modifier.attacks_with, "its attacks"),
        (modifier.attacked_with, "attacks on it"),
        (modifier.shot_at_with, "shots at it"),
        (modifier.dodges_with, "Dex saves"),
        (modifier.saves_with, "saves"),
        (modifier.spell_saves_with, "saves against spells"),
    ):
        if edge:
            yield f"{edges[edge]} for {on}"
    if modifier.helpless:
        yield f"melee blows {'are critical' if edition.has_criticals else 'always hit'}"
    given = msgspec.to_builtins(modifier)  # without what is at its default
    for field, words in _OTHER_PARTS.items():
        if (value := given.get(field)) is not None:
            yield words.format(", ".join(value) if isinstance(value, tuple) else value)


def effect_details(fight: Fight, effect: Effect, in_full: bool = False) -> Iterator[str]:
    """What an effect does. `in_full` adds what its edition says of it."""
    edition = system_of(fight).edition
    if effect.level:
        yield f"level {effect.level}"
    if effect.damage:
        yield f"{effect.damage} damage a round"
    if effect.heal:
        yield f"{effect.heal} healing a round"
    modifier = modifier_of(edition, effect) if in_full else effect.modifier
    yield from modifier_in_words(modifier, edition)
    if effect.save:
        yield "a save ends it" if effect.save == ANY_SAVE else f"a save ({effect.save}) ends it"
    if effect.by:
        yield f"while {fight.combatants[effect.by].name} concentrates"


def names_of(fight: Fight, handles: Iterable[str]) -> str:
    """`Joe, Orc 1-3`"""
    return names.together(fight.combatants[handle].name for handle in handles)


def position_in_words(clock: Clock, round_: int, tick: int, ended: bool, is_top: bool) -> list[str]:
    """Where a fight stands, in one or two parts: `Round 2` and `segment 15`."""
    if not round_:
        return ["Ended" if ended else "Not started"]
    at = clock.at(tick)
    if ended or is_top:
        where = "ended" if ended else "top"
    elif is_in_surprise(tick):
        where = f"surprise segment {at}"
    else:
        where = f"{clock.unit} {at}" if isinstance(at, int) else f"at its {at}"
    return [f"Round {round_}", where]


def hit_points_in_words(vitals: Vitals, brief: bool = False) -> str:
    """`12/20`, `12+3/20`, or for one without hit points `took 5`; nothing if there is no figure."""
    temporary = f"+{vitals.temp_hp}" if vitals.temp_hp else ""
    if vitals.hp is not None:
        return f"{vitals.hp}{temporary}" if brief else f"{vitals.hp}{temporary}/{vitals.max_hp}"
    if brief:
        return f"-{vitals.taken}"
    return f"took {vitals.taken}{temporary}" if vitals.taken or temporary else ""


def arrival_in_words(prep: Prep) -> str:
    return "waiting" if prep.arrives == LATER else f"in round {prep.arrives}"


def offered_totals(fight: Fight, offers: Iterable[Hit]) -> dict[str, int]:
    """The damage offered against each target, by name."""
    totals: Counter[str] = Counter()
    for offer in offers:
        totals[fight.combatants[offer.target].name] += offer.points
    return totals


def offers_in_words(fight: Fight, offers: Collection[Hit]) -> str:
    """`7 damage to Mia and 4 to Joe`, and any saves that the hits call for."""
    (first_name, first), *others = offered_totals(fight, offers).items()
    each = [f"{first} damage to {first_name}", *(f"{n} to {name}" for name, n in others)]
    saves = sum(1 for offer in offers if offer.peril and offer.peril.kind)
    return f"{listed(each)}, then {counted(saves, 'save')}" if saves else listed(each)


def rule_in_words(system: System) -> list[str]:
    """Its sentences, and then a sample sum."""
    who, (first, *later) = read_back.sample(system)
    then = f", then {', '.join(str(plan.total) for plan in later)}" if later else ""
    return [*read_back.sentences(system), f"{who}: {sum_in_words(first.terms)}{then}"]
