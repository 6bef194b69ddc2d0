"""OSRIC 2, by the book."""

from rules.clocks.rounds import Rounds, segment_of
from rules.editions.books import OSRIC
from rules.model.creature import Combatant
from rules.model.timeline import SEGMENTS_A_ROUND, Declaration, Moment, Slot, Term
from rules.systems import speeds
from rules.systems.scheduler import ByTheBook, Options, Plan, Situation, Verdict, nonzero
from rules.systems.system import System
from rules.tables import conditions


class Osric(ByTheBook):
    die = 6
    slot_for_each_attack = True

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        times = (speeds.speed_factor(act) for act in declaration if act.kind == "spell")
        time = max(times, default=0)
        return Term(time, f"casting time {time}" if time else "")

    def schedule(self, situation: Situation) -> list[Plan]:
        contents = self.slot_contents(situation, situation.sequence.scored)
        terms = nonzero(Term(situation.rival_face, "(the other side's d6)"), situation.delay)
        first = Plan(contents, terms)
        if contents.kind == "spell":
            return [self._cast_from(first, situation)]
        if contents.kind != "attack":
            return [first]
        wait = Term(max(0, situation.face - first.total), "for the other side")
        many = speeds.early_blows(conditions.rate(situation.who), situation.round)
        later = [Plan(contents, nonzero(*terms, wait), order=place) for place in range(1, many)]
        return speeds.volley(first, later) if many else [speeds.reloading(first)]

    def _cast_from(self, start: Plan, situation: Situation) -> Plan:
        """A spell that begins in the side's segment, and may run into a later round."""
        time = self.pace(situation.who, situation.sequence.scored, situation.options).value
        rounds_on = (start.total + time - 1) // SEGMENTS_A_ROUND
        back = Term(-rounds_on * SEGMENTS_A_ROUND, "as it runs into a later round")
        terms = start.terms + nonzero(Term(time, start.contents.label), back)
        return Plan(start.contents, terms, starts=start.total + back.value, rounds_on=rounds_on)

    def under_fire(self, spell: Slot, now: Moment) -> Verdict:
        casting = (spell.starts or 0) <= segment_of(now, spell.round) < spell.tick
        return "spoiled" if casting else "safe"


SYSTEM = System(
    name="osric",
    summary="a d6 a side; each acts in the segment that the other rolled (OSRIC 2)",
    notes=(
        "A spell starts in its side's segment, and lands its casting time later.",
        "A second routine waits until the other side has acted.",
    ),
    scheduler=Osric(),
    clock=Rounds(seconds=60, first="lowest", unit="segment"),
    edition=OSRIC,
)
