"""The Basic and Expert rules, by the book."""

from rules.model import Term
from rules.systems.protocol import ByTheBook, Plan, Situation, nonzero
from rules.tables import weapons


class Basic(ByTheBook):
    name = "bx"
    summary = "a d6 a side each round; highest first, two-handed weapons last (B/X)"
    notes = ("A tie is simultaneous. Damage earlier in the round spoils a spell.",)
    die = 6
    seconds = 10

    def schedule(self, ask: Situation) -> list[Plan]:
        sequence = ask.sequence
        slow = any(weapons.is_two_handed(act) for act in sequence.scored)
        roll = Term(sequence.face or 0, "(two-handed, so last)" * slow)
        terms = nonzero(roll, self.delay(sequence))
        return [Plan(*self.slot_contents(ask, sequence.scored), terms, wave=slow)]
