"""5th edition, by the book."""

from rules.model import Term
from rules.parsing.fields import modifier
from rules.systems.protocol import Plan, Situation, System, nonzero


class Fifth(System):
    name = "5e"
    summary = "d20 + Dex, rolled once; highest first"
    notes = ("Ties go by Dex, then by the roster or as tiebreak joe,o1 orders them.",)
    die = 20
    seconds = 6
    armour_ascends = True
    struck_caster = "flagged"

    def schedule(self, ask: Situation) -> list[Plan]:
        who, sequence = ask.who, ask.sequence
        terms = nonzero(
            Term(sequence.face or 0),
            Term(modifier(who.dex), "Dex"),
            Term(who.init, "init"),
            self.delay(sequence),
        )
        return [Plan(*self.slot_contents(ask, sequence.scored), terms, order=-(who.dex or 10))]
