"""A lane's rolls for initiative: which dice it needs, and which of those have fallen."""

from functools import lru_cache
from typing import NamedTuple

from rules.formulas.facts import Company
from rules.formulas.handful import NO_DICE, Handful
from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.timeline import Declaration, Lane
from rules.queries import health
from rules.queries.lanes import leader_of, next_declaration
from rules.queries.surprise import head_start
from rules.systems import system_of
from rules.systems.plan import Situation
from rules.systems.scheduler import OF_A_SIDE, Scheduler


class Rolls(NamedTuple):
    """Those of one sequence. Most have one, and `turns=` or a roll for each attack gives more."""

    wanted: list[Handful]
    names: tuple[str, ...]  # as a sequence notes them
    faces: tuple[int, ...]  # of those that have fallen, and still stand

    @property
    def are_in(self) -> bool:
        return len(self.faces) == len(self.wanted)

    def name_of_new(self, place: int) -> str:
        """That of a roll which is made now, whatever dice an earlier one in its place was on."""
        name = self.names[place]
        return name if name.endswith(OF_A_SIDE) else self.wanted[place].text

    @property
    def to_come(self) -> list[int]:
        """The places of those that are still to be rolled."""
        return [n for n in range(len(self.faces), len(self.wanted)) if self.wanted[n].faces]


def company_of(fight: Fight) -> Company:
    """It is the same one for as long as nobody changes, so what is worked out from it is kept."""
    scheduler = system_of(fight).scheduler
    if "best" not in scheduler.names_used:
        return Company()
    return _company(scheduler, _Everyone(fight.combatants.values()))


class _Everyone(tuple[Combatant, ...]):
    """Comparing these is quick, as most are the very same. Hashing each of them is not."""

    def __hash__(self) -> int:
        return len(self)


@lru_cache(maxsize=1)
def _company(_for_rule: Scheduler, everyone: _Everyone) -> Company:
    return Company(lambda: (who for who in everyone if health.fit(who) and not who.is_event))


def situation_of(fight: Fight, lane: Lane, company: Company | None = None) -> Situation:
    who = leader_of(fight, lane)
    rival_face, won = fight.side_die(not who.is_foe), head_start(fight, who)
    return Situation(who, lane.sequence, fight.now, rival_face, won, company or company_of(fight))


def rolls_of(fight: Fight, lane: Lane, declaration: Declaration = ()) -> Rolls:
    """For that declaration; without one, for what it has rolled for or else will."""
    scheduler, who, sequence = system_of(fight).scheduler, leader_of(fight, lane), lane.sequence
    if scheduler.has_one_roll(who):
        wanted = [scheduler.side_dice(who.is_foe)]
    else:
        scored = declaration or sequence.scored or next_declaration(fight, lane)
        situation = situation_of(fight, lane)._replace(sequence=replace(sequence, scored=scored))
        wanted = [turn.dice for turn in scheduler.turns(situation) for _ in range(turn.rolls)]
    names = [dice.text for dice in wanted]
    if scheduler.by_sides:
        names[0] += OF_A_SIDE
    # Dice that are rolled once stand, though another weapon would have had others.
    any_dice_stand = scheduler.dice_vary and scheduler.rule.rolled == "once"
    faces = sequence.faces[: len(wanted)]
    for place, rolled_on in enumerate(
        sequence.dice[: len(faces)] or _unnoted(fight, wanted, faces)
    ):
        if any_dice_stand and rolled_on != NO_DICE.text and not rolled_on.endswith(OF_A_SIDE):
            names[place] = rolled_on
        elif rolled_on != names[place]:
            return Rolls(wanted, tuple(names), faces[:place])
    return Rolls(wanted, tuple(names), faces)


def _unnoted(fight: Fight, wanted: list[Handful], faces: tuple[int, ...]) -> list[str]:
    """Where a sequence does not say what its die was, it is the usual one."""
    return [wanted[0].text + OF_A_SIDE * all(fight.sides)] if faces else []


def examples_of_sides(fight: Fight) -> list[Situation]:
    """One of the party and then one of the foes, where the rule has the sides roll off a tie."""
    examples = {}
    scheduler = system_of(fight).scheduler
    rolls_again = scheduler.sides_roll_off or scheduler.rule.has_tie("reroll")
    for lane in fight.lanes.values() if rolls_again else ():
        who = leader_of(fight, lane)
        if lane.active and not who.is_event and who.is_foe not in examples:
            sequence = replace(lane.sequence, scored=next_declaration(fight, lane))
            examples[who.is_foe] = situation_of(fight, replace(lane, sequence=sequence))
    return [examples[is_foe] for is_foe in sorted(examples)]
