"""Exact odds, found by running the fight's own scheduler over every face of the dice."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from rules import health, model, queries
from rules.model import Combatant, Declaration, Fight, Lane, Moment, Slot
from rules.systems import SYSTEMS
from rules.systems.protocol import SEGMENTS_A_ROUND, Plan, Situation, kind_of
from rules.tables import conditions

Place = tuple[int, int, int, tuple[int, ...]]  # round, tick, the system's order, a tiebreak's
_NEVER: Place = (2**62, 0, 0, ())


class Odds(NamedTuple):
    lands: dict[Moment, Fraction]  # the first slot; what is missing from 1 is the chance of no slot
    actions: Fraction  # a round, on average
    before: Fraction | None  # strictly before the rival's next slot
    level: Fraction | None  # simultaneous with it
    first: Fraction  # strictly before every enemy's next slot


class NextRoll:
    """The next roll of one lane. Dice that have fallen count as they fell."""

    def __init__(self, fight: Fight, key: str) -> None:
        self.system, self.lane = SYSTEMS[fight.system], fight.lanes[key]
        self.fight, self.now = fight, fight.now
        self.by_sides = self.system.by_sides(fight.options)
        if fight.round and not self.system.running and self.lane.owes != "initiative":
            self.now = fight.round + 1, self.system.top(fight.round + 1)
        self._known_threats: dict[tuple[int, int], Counter[tuple[Place, ...]]] = {}
        self._due: defaultdict[str, list[Slot]] = defaultdict(list)
        for slot in fight.slots.values():
            if slot.status == "due" and slot.round >= self.now[0]:
                self._due[slot.lane].append(slot)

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
        self, lane: Lane, who: Combatant, action: Declaration, throw: tuple[int, int]
    ) -> list[list[Plan]]:
        """The slots that each face would give, less those that are lost or spent reloading."""
        system, foe = self.system, who.side == "foe"
        sequence = replace(self._sequence(lane), scored=action)
        earliest = sequence.anchor
        if not system.running:
            earliest = queries.earliest(self._due[lane.key], sequence, self.now[0])
        known, outcomes = throw[foe] or sequence.face, []
        for face in [known] if known else range(1, system.die + 1):
            ask = Situation(
                who, replace(sequence, face=face), self.now, self.fight.options, throw[not foe]
            )
            plans = (p for p in system.schedule(ask) if p.rounds_on or system.tick(p) >= earliest)
            outcomes.append([plan for plan in plans if not _is_reload(plan, action)])
        return outcomes

    def _place(self, lane: Lane, plans: Sequence[Plan]) -> Place:
        if not plans:
            return _NEVER
        tick, stands = self.system.tick(plans[0]), not self.system.rerolls(self.fight.options)
        round_ = self.system.round_of(tick, self.now[0] + plans[0].rounds_on)
        return round_, tick, plans[0].order, queries.rank(lane, tick) if stands else ()

    def _will_roll(self, lane: Lane) -> bool:
        if self.now == self.fight.now:
            return bool(lane.owes)
        who = queries.leader(self.fight, lane)
        lasting = (e for e in who.effects if not e.until and (not e.ends or e.ends > self.now))
        then = replace(
            who, effects=tuple(lasting), arrives=who.arrives * (who.arrives != self.now[0])
        )
        return health.fit(then)

    def _next_of(self, lane: Lane, throw: tuple[int, int]) -> list[Place]:
        """Where another lane's next slot may fall, each place as likely as the others."""
        if due := self._due[lane.key]:
            return [min((slot.round, slot.tick, slot.order, slot.rank) for slot in due)]
        if not self._will_roll(lane):
            return [_NEVER]
        who, action = queries.leader(self.fight, lane), queries.declaration(self.fight, lane)
        return [self._place(lane, plans) for plans in self._plans(lane, who, action, throw)]

    def _threats(self, throw: tuple[int, int]) -> Counter[tuple[Place, ...]]:
        """The enemies' next slots. A horde has few different lanes, so each is reckoned once."""
        if throw not in self._known_threats:
            found = self._known_threats[throw] = Counter()
            for lane, many in self._enemies:
                found[tuple(self._next_of(lane, throw))] += many
        return self._known_threats[throw]

    @cached_property
    def _enemies(self) -> list[tuple[Lane, int]]:
        fight, alike = self.fight, defaultdict(list)
        for lane in fight.lanes.values():
            if queries.is_foe(fight, lane) != queries.is_foe(fight, self.lane):
                who = queries.leader(fight, lane)
                figures = replace(
                    who, name="", handle="", hp=health.standing(who), max_hp=0, taken=0
                )
                due = tuple((s.moment, s.order, s.rank) for s in self._due[lane.key])
                plan = due or (
                    self._sequence(lane),
                    replace(lane, key="", name="", members=(), sequence=model.Sequence()),
                )
                alike[figures, plan].append(lane)
        return [(lanes[0], len(lanes)) for lanes in alike.values()]

    def span(self, who: Combatant, action: Declaration) -> tuple[Moment, Moment] | None:
        """The earliest and the latest that the action can land."""
        places = {
            self._place(self.lane, p)
            for throw in self._throws()
            for p in self._plans(self.lane, who, action, throw)
        }
        moments = sorted(place[:2] for place in places - {_NEVER})
        return (moments[0], moments[-1]) if moments else None

    def odds(self, who: Combatant, action: Declaration, rival: str | None) -> Odds:
        lands: Counter[Moment] = Counter()
        cases, actions, before, level, first = 0, 0, Fraction(0), Fraction(0), Fraction(0)
        for throw in self._throws():
            threats = self._threats(throw)
            theirs = self._next_of(self.fight.lanes[rival], throw) if rival else [_NEVER]
            for plans in self._plans(self.lane, who, action, throw):
                cases, actions = cases + 1, actions + len(plans)
                if (mine := self._place(self.lane, plans)) != _NEVER:
                    lands[mine[:2]] += 1
                    before += _share_after(mine, theirs)
                    level += Fraction(
                        sum(
                            not _precedes(mine, each) and not _precedes(each, mine)
                            for each in theirs
                        ),
                        len(theirs),
                    )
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
                plans = system.schedule(Situation(who, sequence, (1, 0), self.fight.options))
                if number > 1:
                    slots += sum(not _is_reload(plan, action) for plan in plans)
                    segments += plans[0].total
            tail = plans[-1].total - plans[0].total
        return Fraction(slots * SEGMENTS_A_ROUND, segments)


def _share_after(mine: Place, theirs: Sequence[Place]) -> Fraction:
    return Fraction(sum(_precedes(mine, place) for place in theirs), len(theirs))


def _precedes(one: Place, other: Place) -> bool:
    return one < other if one[3] and other[3] else one[:3] < other[:3]


def _is_reload(plan: Plan, action: Declaration) -> bool:
    return plan.kind == "action" and kind_of(action) == "attack"
