"""Exact odds, found by running the fight's own scheduler over every face of the dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from rules import conditions, health, model, queries
from rules.model import Combatant, Declaration, Fight, Lane, Moment
from rules.systems import SYSTEMS
from rules.systems.protocol import SEGMENTS_A_ROUND, Ask, Plan

Place = tuple[int, int, int]  # round, tick, and the order within that tick
_NEVER: Place = (2**62, 0, 0)


class Odds(NamedTuple):
    lands: dict[Moment, Fraction]  # the first slot; what is missing from 1 is "too late"
    actions: Fraction  # a round, on average
    before: Fraction | None  # strictly before the rival's next slot
    level: Fraction | None  # simultaneous with it
    first: Fraction  # strictly before every enemy's next slot


class Oracle:
    """The next roll of one lane. Dice that have fallen count as they fell."""

    def __init__(self, fight: Fight, key: str) -> None:
        self.system, self.lane = SYSTEMS[fight.system], fight.lanes[key]
        rolled = self.lane.sequence.face is not None and bool(self.lane.sequence.scored)
        later_round = not self.system.running and (rolled or not self.lane.owes)
        self.fight, self.now = fight, fight.now
        self.by_sides = self.system.by_sides(fight.options)
        if later_round and (fight.round or rolled):
            self.now = fight.now[0] + 1, self.system.top(fight.now[0] + 1)
        self._due: dict[str, Place] = {}
        for slot in fight.slots.values():
            if slot.status == "due" and slot.round >= self.now[0]:
                place = slot.round, slot.tick, slot.order
                self._due[slot.lane] = min(place, self._due.get(slot.lane, _NEVER))

    def _sequence(self, lane: Lane) -> model.Sequence:
        """The sequence that the lane's next die is for."""
        old = lane.sequence
        if self.now != self.fight.now:
            stands = not self.system.rerolls(self.fight.options)
            return model.Sequence(*self.now, face=old.face if stands else None)
        if self.system.running and old.scored:
            own = [s.tick for s in self.fight.slots.values() if s.lane == lane.key and s.pending]
            own = own or [self.now[1]]
            return model.Sequence(old.number + 1, old.first if old.begun else min(own), max(own))
        return old

    def _throws(self) -> list[tuple[int, int]]:
        """Each way that the sides' dice may fall; one way, where there are none."""
        known = self.fight.sides if self.now == self.fight.now else (0, 0)
        faces = range(1, self.system.die + 1)
        party, foes = ([face] if face else faces for face in known)
        return list(product(party, foes)) if self.by_sides else [(0, 0)]

    def _plans(
        self, who: Combatant, sequence: model.Sequence, throw: tuple[int, int]
    ) -> Iterator[list[Plan]]:
        foe = who.side == "foe"
        known = throw[foe] or sequence.face
        for face in [known] if known else range(1, self.system.die + 1):
            ask = Ask(
                who, replace(sequence, face=face), self.now, self.fight.options, throw[not foe]
            )
            plans = self.system.schedule(ask)
            yield [p for p in plans if p.rounds_on or self.system.tick(p) >= sequence.anchor]

    def _place(self, plans: Sequence[Plan]) -> Place:
        if not plans:
            return _NEVER
        tick = self.system.tick(plans[0])
        return self.system.round_of(tick, self.now[0] + plans[0].rounds_on), tick, plans[0].order

    def _next_of(self, lane: Lane, throw: tuple[int, int]) -> list[Place]:
        """Where another lane's next slot may fall, each place as likely as the others."""
        if lane.key in self._due:
            return [self._due[lane.key]]
        if not lane.active or (self.now == self.fight.now and not lane.owes):
            return [_NEVER]
        sequence = replace(self._sequence(lane), scored=queries.declaration(self.fight, lane))
        return list(
            map(self._place, self._plans(queries.leader(self.fight, lane), sequence, throw))
        )

    def _mine(
        self, who: Combatant, action: Declaration, throw: tuple[int, int]
    ) -> list[list[Plan]]:
        return list(self._plans(who, replace(self._sequence(self.lane), scored=action), throw))

    def span(self, who: Combatant, action: Declaration) -> tuple[Moment, Moment] | None:
        """The earliest and the latest that the action can land."""
        places = {
            self._place(p) for throw in self._throws() for p in self._mine(who, action, throw)
        }
        moments = sorted(place[:2] for place in places - {_NEVER})
        return (moments[0], moments[-1]) if moments else None

    def odds(self, who: Combatant, action: Declaration, rival: str | None) -> Odds:
        lands: Counter[Moment] = Counter()
        cases, actions, before, level, first = 0, 0, Fraction(0), Fraction(0), Fraction(0)
        enemies = [
            lane
            for lane in self.fight.lanes.values()
            if health.enemies(who, self.fight.combatants[lane.members[0]])
        ]
        for throw in self._throws():
            threats = Counter(tuple(self._next_of(lane, throw)) for lane in enemies)
            theirs = self._next_of(self.fight.lanes[rival], throw) if rival else [_NEVER]
            for plans in self._mine(who, action, throw):
                cases, actions = cases + 1, actions + len(plans)
                if (mine := self._place(plans)) != _NEVER:
                    lands[mine[:2]] += 1
                    before += _share_after(mine, theirs)
                    level += Fraction(theirs.count(mine), len(theirs))
                    first += prod(_share_after(mine, each) ** n for each, n in threats.items())
        return Odds(
            {moment: Fraction(n, cases) for moment, n in sorted(lands.items())},
            self._pace(who, action) if self.system.running else Fraction(actions, cases),
            before / cases if rival else None,
            level / cases if rival else None,
            first / cases,
        )

    def _pace(self, who: Combatant, action: Declaration) -> Fraction:
        """Slots in ten segments, in the long run: over a whole cycle of the attack rate."""
        system, slots, segments, tail = self.system, 0, 0, 0
        cycle = conditions.rate(who).denominator
        for number in range(1, cycle + 2):  # the first only shows how far its slots reach
            for face in range(1, system.die + 1):
                sequence = model.Sequence(number, last=tail, face=face, scored=action)
                plans = system.schedule(Ask(who, sequence, (1, 0), self.fight.options))
                if number > 1:
                    slots += sum(p.kind != "action" or action[0].kind != "weapon" for p in plans)
                    segments += plans[0].total
            tail = plans[-1].total - plans[0].total
        return Fraction(slots * SEGMENTS_A_ROUND, segments)


def _share_after(mine: Place, theirs: Sequence[Place]) -> Fraction:
    return Fraction(sum(place > mine for place in theirs), len(theirs))
