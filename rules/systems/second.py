"""AD&D 2nd edition, by the book."""

from math import ceil

from rules.clocks.rounds import Rounds
from rules.editions.books import SECOND_EDITION
from rules.model.creature import Combatant
from rules.model.timeline import END, Declaration, Term
from rules.systems import rates, speeds
from rules.systems.scheduler import ByTheBook, Options, Plan, Situation, nonzero
from rules.systems.system import System
from rules.tables import conditions


class Second(ByTheBook):
    die = 10
    slot_for_each_attack = True
    switches = {
        "sides": "one d10 for each side, to which each adds its own speed",
        "standard": "one plain d10 for each side, with no speeds",
    }

    def by_sides(self, options: Options) -> bool:
        return "sides" in options or "standard" in options

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        if "standard" in options:
            return Term(0)
        return speeds.second_edition(who, declaration, self.rulings)

    def needs_die(self, declaration: Declaration) -> bool:
        return not speeds.whole_rounds(declaration)

    def schedule(self, situation: Situation) -> list[Plan]:
        who, declaration = situation.who, situation.sequence.scored
        contents = self.slot_contents(situation, declaration)
        if rounds := speeds.whole_rounds(declaration):
            why = (Term(0, speeds.rounds_of_casting(rounds)),)
            return [Plan(contents, why, edge=END, rounds_on=ceil(rounds) - 1)]
        speed = speeds.named(self.pace(who, declaration, situation.options).value, contents, who)
        first = Plan(
            contents, nonzero(Term(situation.face), speed, *self._haste(who), situation.delay)
        )
        if contents.kind != "attack":
            return [first]
        many = rates.late_blows(self.rate(who), situation.round)
        later = [first._replace(wave=wave) for wave in range(1, many)]
        return speeds.volley(first, later) if many else [speeds.reloading(first)]

    def _haste(self, who: Combatant) -> list[Term]:
        counts, borne = self.rulings.haste_counts, conditions.borne_by(who)
        shifts = {"hasted": -counts, "slowed": counts}
        return [Term(shift, condition) for condition, shift in shifts.items() if condition in borne]


SYSTEM = System(
    name="2e",
    summary="each round d10 + speed; lowest first (AD&D 2e)",
    notes=(
        "Second attacks come after everyone's first, in the same order.",
        "A spell of a round or more needs no die, and lands at the end of its last round.",
    ),
    scheduler=Second(SECOND_EDITION),
    clock=Rounds(seconds=60, first="lowest"),
)
