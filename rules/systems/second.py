"""AD&D 2nd edition, by the book."""

from math import ceil

from rules.model import END, Combatant, Declaration, Term
from rules.systems import speeds
from rules.systems.protocol import ByTheBook, Options, Plan, Situation, nonzero
from rules.tables import conditions


class Second(ByTheBook):
    name = "2e"
    summary = "each round d10 + speed; lowest first (AD&D 2e)"
    notes = (
        "Second attacks come after everyone's first, in the same order.",
        "A spell of a round or more needs no die, and lands at the end of its last round.",
    )
    die = 10
    seconds = 60
    direction = 1
    switches = {"sides": "one d10 for each side, to which each adds its own speed"}

    def by_sides(self, options: Options) -> bool:
        return "sides" in options

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        return speeds.second_edition(who, declaration)

    def needs_die(self, declaration: Declaration) -> bool:
        return not speeds.whole_rounds(declaration)

    def schedule(self, ask: Situation) -> list[Plan]:
        who, sequence = ask.who, ask.sequence
        kind, label = self.slot_contents(ask, sequence.scored)
        if rounds := speeds.whole_rounds(sequence.scored):
            why = (Term(0, speeds.casting(rounds)),)
            return [Plan(kind, label, why, edge=END, rounds_on=ceil(rounds) - 1)]
        speed = Term(self.pace(who, sequence.scored, ask.options).value, label)
        terms = nonzero(Term(sequence.face or 0), speed, self.delay(sequence))
        many = speeds.late_blows(conditions.rate(who), ask.now[0]) if kind == "attack" else 1
        return speeds.volley(Plan(kind, label, terms), many, lambda plan, i: plan._replace(wave=i))
