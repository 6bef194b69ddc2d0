"""The Basic and Expert rules, by the book."""

from rules.clocks.rounds import Rounds
from rules.editions.books import BASIC_EXPERT
from rules.model.timeline import Term
from rules.systems.scheduler import ByTheBook, Plan, Situation, nonzero
from rules.systems.system import System
from rules.tables import weapons


class Basic(ByTheBook):
    die = 6

    def schedule(self, situation: Situation) -> list[Plan]:
        declaration = situation.sequence.scored
        contents = self.slot_contents(situation, declaration)
        if any(weapons.is_two_handed(act) for act in declaration):
            roll = Term(situation.face, "(two-handed, so last)")
            return [Plan(contents, nonzero(roll, situation.delay), wave=1)]
        return [Plan(contents, nonzero(Term(situation.face), situation.delay))]


SYSTEM = System(
    name="bx",
    summary="a d6 a side each round; highest first, two-handed weapons last (B/X)",
    notes=("A tie is simultaneous. Damage earlier in the round spoils a spell.",),
    scheduler=Basic(),
    clock=Rounds(seconds=10, first="highest"),
    edition=BASIC_EXPERT,
)
