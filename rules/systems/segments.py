"""One running count of segments, with a d10 for each sequence of attacks (AD&D 2e)."""

from bisect import bisect_right
from math import ceil
from typing import Literal

from rules.model import Combatant, Declaration, Moment, Slot, Term
from rules.systems import speeds
from rules.systems.protocol import (
    SEGMENTS_A_ROUND,
    Options,
    Plan,
    Situation,
    System,
    kind_of,
    label_of,
    nonzero,
)
from rules.tables import conditions

_SCORES = (2, 3, 4, 5, 6, 16, 17, 19, 21, 24)  # each begins the next band of _REACTIONS
_REACTIONS = (-6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5)
_OFFHAND_GAP = 5


def reaction(who: Combatant) -> int:
    if who.reaction is not None:
        return who.reaction
    return _REACTIONS[bisect_right(_SCORES, who.balance or who.dex or 10)]


class Segments(System):
    name = "segments"
    summary = "one running count, a d10 for each sequence of attacks (AD&D 2e)"
    die = 10
    seconds = 60
    notes = (
        "A sequence begins at the last one's first slot + d10 - reaction + speed.",
        "The next d10 is owed when its last slot comes up. Declare first if you are changing.",
        "Damage during the casting spoils a spell. Holding moves the holder's later slots.",
    )
    running = True
    direction = 1
    unit = "segment"
    uses_offhand = True

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        return speeds.second_edition(who, declaration)

    def schedule(self, ask: Situation) -> list[Plan]:
        who, sequence = ask.who, ask.sequence
        kind, label = kind_of(sequence.scored), label_of(sequence.scored)
        speed = self.pace(who, sequence.scored, ask.options).value
        terms = _first_slot(ask, Term(speed, label))
        first = sum(term.value for term in terms)
        if kind != "attack":
            return [Plan(kind, label, terms, first - speed)]
        many = speeds.late_blows(conditions.rate(who), sequence.number)
        if not many:
            return [Plan("action", f"reload {label}", terms, first - speed)]

        def nth(i: int) -> str:
            return f"{label}, {i + 1} of {many}" if many > 1 else label

        plans = [Plan(kind, nth(0), terms, first - speed)]
        base = Term(first, "first blow")
        for i in range(1, many):
            gap = SEGMENTS_A_ROUND * i // many
            crowded = max(0, plans[-1].total + 1 - first - gap)
            blocked = bool(who.offhand) and gap + crowded == _OFFHAND_GAP
            pushes = nonzero(
                Term(crowded, "to follow the blow before"),
                Term(int(blocked), f"as the off-hand has {first + _OFFHAND_GAP}"),
            )
            later = (base, Term(gap, f"for blow {i + 1} of {many}"), *pushes)
            plans.append(Plan(kind, nth(i), later, first + gap + crowded + blocked))
        if who.offhand:
            offhand = (base, Term(_OFFHAND_GAP, "for the off-hand"))
            plans.append(Plan("off-hand", f"off-hand {who.offhand}", offhand, first + _OFFHAND_GAP))
        return sorted(plans, key=lambda plan: plan.total)

    def under_fire(self, spell: Slot, now: Moment) -> Literal["spoiled", "flagged", "safe"]:
        return "spoiled" if (spell.starts or 0) <= now[1] < spell.tick else "safe"

    def top(self, round_: int) -> int:
        return (round_ - 1) * SEGMENTS_A_ROUND

    def after_surprise(self) -> int:
        return SEGMENTS_A_ROUND

    def round_of(self, tick: int, rolled_in: int) -> int:
        return max(rolled_in, ceil(tick / SEGMENTS_A_ROUND))

    def later(self, now: Moment, segments: int) -> Moment:
        return self.round_of(now[1] + segments, now[0]), now[1] + segments

    def remaining(self, now: Moment, then: Moment) -> int:
        return then[1] - now[1]


def _first_slot(ask: Situation, speed: Term) -> tuple[Term, ...]:
    sequence = ask.sequence
    face, adjustment = sequence.face or 0, reaction(ask.who)
    if face - adjustment < 1:
        die = [Term(1, f"(d10 {face} - {adjustment} reaction, at least 1)")]
    else:
        die = [Term(face, "(d10)" if sequence.anchor else "")]
        die += nonzero(Term(-adjustment, "reaction"))
    terms = [*nonzero(Term(sequence.anchor)), *die, speed, *nonzero(Term(sequence.delay, "delay"))]

    def push(earliest: int, why: str) -> None:
        terms.extend(nonzero(Term(max(0, earliest - sum(term.value for term in terms)), why)))

    push(sequence.last + 1, f"to follow the last slot, on {sequence.last}")
    if sequence.restart is not None:
        push(sequence.restart + speed.value, f"as it changed action on {sequence.restart}")
    terms += nonzero(Term(sequence.later, "delay"))
    push(ask.now[1], f"as the count is on {ask.now[1]}")
    return tuple(terms)
