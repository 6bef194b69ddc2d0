"""5th edition, by the book."""

from rules.clocks.rounds import Rounds
from rules.editions.books import SRD
from rules.model.creature import ability_modifier
from rules.model.timeline import Term
from rules.systems.scheduler import Plan, Scheduler, Situation, nonzero
from rules.systems.system import System


class Fifth(Scheduler):
    die = 20
    struck_caster = "flagged"

    def schedule(self, situation: Situation) -> list[Plan]:
        who = situation.who
        terms = nonzero(
            Term(situation.face),
            Term(ability_modifier(who.stats.dex), "Dex"),
            Term(who.stats.init, "init"),
            situation.delay,
        )
        contents = self.slot_contents(situation, situation.sequence.scored)
        return [Plan(contents, terms, order=-(who.stats.dex or 10))]


SYSTEM = System(
    name="5e",
    summary="d20 + Dex, rolled once; highest first",
    notes=("Ties go by Dex, then by the roster or as tiebreak joe,o1 orders them.",),
    scheduler=Fifth(),
    clock=Rounds(seconds=6, first="highest"),
    edition=SRD,
)
