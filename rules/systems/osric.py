"""OSRIC 2, by the book."""

from typing import Literal

from rules.model import Combatant, Declaration, Moment, Slot, Term
from rules.systems import speeds
from rules.systems.protocol import SEGMENTS_A_ROUND, ByTheBook, Options, Plan, Situation, nonzero
from rules.tables import conditions


class Osric(ByTheBook):
    name = "osric"
    summary = "a d6 a side; each acts in the segment that the other rolled (OSRIC 2)"
    notes = (
        "A spell starts in its side's segment, and lands its casting time later.",
        "A second routine waits until the other side has acted.",
    )
    die = 6
    seconds = 60
    direction = 1
    unit = "segment"

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        time = max(speeds.listed(act) if act.kind == "spell" else 0 for act in declaration)
        return Term(time, f"casting time {time}" if time else "")

    def schedule(self, ask: Situation) -> list[Plan]:
        kind, label = self.slot_contents(ask, ask.sequence.scored)
        terms = nonzero(Term(ask.rival_face, "(the other side's d6)"), self.delay(ask.sequence))
        first = Plan(kind, label, terms)
        if kind == "spell":
            time = self.pace(ask.who, ask.sequence.scored, ask.options).value
            spill = (first.total + time - 1) // SEGMENTS_A_ROUND
            back = Term(-spill * SEGMENTS_A_ROUND, "as it runs into a later round")
            terms += nonzero(Term(time, label), back)
            return [Plan(kind, label, terms, first.total + back.value, rounds_on=spill)]
        wait = nonzero(Term(max(0, (ask.sequence.face or 0) - first.total), "for the other side"))
        many = speeds.early_blows(conditions.rate(ask.who), ask.now[0]) if kind == "attack" else 1
        return speeds.volley(first, many, lambda p, i: p._replace(terms=terms + wait, order=i))

    def under_fire(self, spell: Slot, now: Moment) -> Literal["spoiled", "flagged", "safe"]:
        segment = max(now[1], 0) + (now[0] - spell.round) * SEGMENTS_A_ROUND
        return "spoiled" if (spell.starts or 0) <= segment < spell.tick else "safe"
