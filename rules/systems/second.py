"""AD&D 2nd edition, by the book."""

from math import ceil

from rules.clocks.rounds import Rounds
from rules.editions.books import SECOND_EDITION
from rules.model.creature import Combatant
from rules.model.timeline import END, Declaration, Term
from rules.systems import speeds
from rules.systems.scheduler import ByTheBook, Options, Plan, Situation, nonzero
from rules.systems.system import System
from rules.tables import conditions


class Second(ByTheBook):
    die = 10
    slot_for_each_attack = True
    switches = {"sides": "one d10 for each side, to which each adds its own speed"}

    def by_sides(self, options: Options) -> bool:
        return "sides" in options

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        return speeds.second_edition(who, declaration)

    def needs_die(self, declaration: Declaration) -> bool:
        return not speeds.whole_rounds(declaration)

    def schedule(self, situation: Situation) -> list[Plan]:
        who, declaration = situation.who, situation.sequence.scored
        contents = self.slot_contents(situation, declaration)
        if rounds := speeds.whole_rounds(declaration):
            why = (Term(0, speeds.rounds_of_casting(rounds)),)
            return [Plan(contents, why, edge=END, rounds_on=ceil(rounds) - 1)]
        speed = Term(self.pace(who, declaration, situation.options).value, contents.label)
        first = Plan(contents, nonzero(Term(situation.face), speed, situation.delay))
        if contents.kind != "attack":
            return [first]
        many = speeds.late_blows(conditions.rate(who), situation.round)
        later = [first._replace(wave=wave) for wave in range(1, many)]
        return speeds.volley(first, later) if many else [speeds.reloading(first)]


SYSTEM = System(
    name="2e",
    summary="each round d10 + speed; lowest first (AD&D 2e)",
    notes=(
        "Second attacks come after everyone's first, in the same order.",
        "A spell of a round or more needs no die, and lands at the end of its last round.",
    ),
    scheduler=Second(),
    clock=Rounds(seconds=60, first="lowest"),
    edition=SECOND_EDITION,
)
