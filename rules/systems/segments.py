"""One running count of segments, with a d10 for each sequence of attacks (AD&D 2e)."""

from bisect import bisect_right
from fractions import Fraction

from rules.clocks.running_count import RunningCount
from rules.editions.books import HOUSE_SECOND_EDITION
from rules.model.creature import Combatant
from rules.model.timeline import (
    SEGMENTS_A_ROUND,
    Act,
    Declaration,
    Moment,
    Sequence,
    Slot,
    SlotContents,
    Term,
)
from rules.parsing.wielding import read_weapon
from rules.systems import rates, speeds
from rules.systems.scheduler import Options, Plan, Scheduler, Situation, Verdict, nonzero
from rules.systems.system import System
from rules.tables import weapons

_SCORES = (2, 3, 4, 5, 6, 16, 17, 19, 21, 24)  # each begins the next band of _REACTIONS
_REACTIONS = (-6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5)
_OFFHAND_GAP = 5  # segments after the first blow


def reaction(who: Combatant) -> int:
    """The reaction adjustment: as given, or else from Balance, or else from Dexterity."""
    if who.stats.reaction is not None:
        return who.stats.reaction
    return _REACTIONS[bisect_right(_SCORES, who.stats.balance or who.stats.dex or 10)]


class Segments(Scheduler):
    die = 10
    uses_offhand = offhand_has_slot = slot_for_each_attack = True

    def order_is_fixed(self, options: Options) -> bool:
        return False

    def order_is_public(self, options: Options) -> bool:
        return False  # a slot's place shows the speed of what was chosen

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        return speeds.second_edition(who, declaration, self.rulings)

    def schedule(self, situation: Situation) -> list[Plan]:
        who, sequence = situation.who, situation.sequence
        contents = self.slot_contents(situation, sequence.scored)
        speed = self.pace(who, sequence.scored, situation.options).value
        terms = _first_slot(situation, speeds.named(speed, contents, who))
        first = Plan(contents, terms, starts=sum(term.value for term in terms) - speed)
        if contents.kind != "attack":
            return [first]
        many = rates.late_blows(self.rate(who), sequence.number)
        if not many:
            return [speeds.reloading(first)]
        offhand = weapons.offhand_beside(who, sequence.scored)
        plans = speeds.volley(first, _later_blows(first, many, bool(offhand)))
        if offhand:
            plans.append(_offhand_blow(first, offhand))
        return sorted(plans, key=lambda plan: plan.total)

    def under_fire(self, spell: Slot, now: Moment) -> Verdict:
        return "spoiled" if (spell.starts or 0) <= now[1] < spell.tick else "safe"

    def long_run_rate(self, situation: Situation) -> Fraction:
        """Slots in ten segments, over every face and a whole cycle of the attack rate."""
        cycle = self.rate(situation.who).denominator
        slots = segments = reach = 0
        for number in range(1, cycle + 2):
            for face in range(1, self.die + 1):
                sequence = Sequence(number, last=reach, face=face, scored=situation.sequence.scored)
                plans = self.schedule(situation._replace(sequence=sequence, now=(1, 0)))
                if number > 1:  # the first sequence only shows how far its slots reach
                    slots += sum(1 for plan in plans if plan.contents.acts)
                    segments += plans[0].total
            reach = plans[-1].total - plans[0].total
        return Fraction(slots * SEGMENTS_A_ROUND, segments)


def _first_slot(situation: Situation, speed: Term) -> tuple[Term, ...]:
    sequence, now = situation.sequence, situation.now[1]
    terms = [*nonzero(Term(sequence.anchor)), *_die(situation), speed]
    terms += nonzero(Term(sequence.delay, "delay"))
    terms += _push(terms, sequence.last + 1, f"to follow the last slot, on {sequence.last}")
    if sequence.restart is not None:
        why = f"as it changed action on {sequence.restart}"
        terms += _push(terms, sequence.restart + speed.value, why)
    terms += nonzero(Term(sequence.later, "delay"))
    terms += _push(terms, now, f"as the count is on {now}")
    return tuple(terms)


def _die(situation: Situation) -> list[Term]:
    face, adjustment = situation.face, reaction(situation.who)
    if face - adjustment < 1:
        return [Term(1, f"(d10 {face} - {adjustment} reaction, at least 1)")]
    label = "(d10)" if situation.sequence.anchor else ""
    return [Term(face, label), *nonzero(Term(-adjustment, "reaction"))]


def _push(terms: list[Term], earliest: int, why: str) -> tuple[Term, ...]:
    """The term that brings a sum up to `earliest`, if it needs one."""
    return nonzero(Term(max(0, earliest - sum(term.value for term in terms)), why))


def _later_blows(first: Plan, many: int, has_offhand: bool) -> list[Plan]:
    """Blows spread evenly over ten segments, with no two on one."""
    offhand_at = first.total + _OFFHAND_GAP
    plans = [first]
    for place in range(1, many):
        gap = SEGMENTS_A_ROUND * place // many
        terms = [Term(first.total, "first blow"), Term(gap, f"for blow {place + 1} of {many}")]
        terms += _push(terms, plans[-1].total + 1, "to follow the blow before")
        if has_offhand and sum(term.value for term in terms) == offhand_at:
            terms.append(Term(1, f"as the off-hand has {offhand_at}"))
        plans.append(_without_wind_up(first.contents, terms))
    return plans[1:]


def _offhand_blow(first: Plan, weapon: str) -> Plan:
    name, plus = read_weapon(weapon)
    contents = SlotContents(
        "off-hand", (Act("weapon", name, plus=plus or 0),), f"off-hand {weapon}"
    )
    terms = [Term(first.total, "first blow"), Term(_OFFHAND_GAP, "for the off-hand")]
    return _without_wind_up(contents, terms)


def _without_wind_up(contents: SlotContents, terms: list[Term]) -> Plan:
    return Plan(contents, tuple(terms), starts=sum(term.value for term in terms))


SYSTEM = System(
    name="segments",
    summary="one running count, a d10 for each sequence of attacks (AD&D 2e)",
    notes=(
        "A sequence begins at the last one's first slot + d10 - reaction + speed.",
        "The next d10 is owed when its last slot comes up. Declare first if you are changing.",
        "Damage during the casting spoils a spell. Holding moves the holder's later slots.",
    ),
    scheduler=Segments(HOUSE_SECOND_EDITION),
    clock=RunningCount(seconds=60),
)
