"""Exact odds, found by running the fight's own scheduler over every face of the dice."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.timeline import Declaration, Lane, Moment, Sequence, Slot
from rules.queries import health, surprise
from rules.queries.lanes import is_foe, leader_of, next_declaration, tiebreak_rank
from rules.systems import system_of
from rules.systems.scheduler import Plan, Situation

Place = tuple[int, int, int, tuple[int, ...]]  # round, tick, the system's order, a tiebreak's rank
Places = tuple[Place, ...]  # where a lane's next slot may fall, each as likely as the others
SideDice = tuple[int, int]  # the party's and the foes'; both 0 where sides do not roll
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
        self._fight = fight
        self._lane = fight.lanes[key]
        self._scheduler = system_of(fight).scheduler
        self._clock = system_of(fight).clock
        self._is_in_surprise = surprise.is_under_way(fight)  # so round 1's dice are still to come
        self.now = fight.now if self._is_in_surprise else self._clock.next_roll(fight, self._lane)
        self._is_next_round = self.now != fight.now
        self._known_threats: dict[SideDice, Counter[Places]] = {}
        self._known_places: dict[tuple[str, SideDice], Places] = {}
        self._had_surprise = surprise.free_segments(fight) > 0
        self._known_segments: dict[str, range] = {}
        self._due: defaultdict[str, list[Slot]] = defaultdict(list)
        for slot in fight.slots.values():
            if slot.status == "due" and slot.round >= self.now[0]:
                self._due[slot.lane].append(slot)

    def span(self, who: Combatant, action: Declaration) -> tuple[Moment, Moment] | None:
        """The earliest and the latest that the action can land."""
        moments = [
            self._place(self._lane, plans)[:2]
            for side_dice in self._ways_for_sides()
            for plans in self._plans_by_face(self._lane, who, action, side_dice)
            if plans
        ]
        return (min(moments), max(moments)) if moments else None

    def odds(self, who: Combatant, action: Declaration, rival: Lane | None) -> Odds:
        lands: Counter[Moment] = Counter()
        cases = slots = 0
        before = level = first = Fraction(0)
        for side_dice in self._ways_for_sides():
            threats = self._threats(side_dice)
            theirs = self._next_places(rival, side_dice) if rival else (_NEVER,)
            for plans in self._plans_by_face(self._lane, who, action, side_dice):
                cases += 1
                slots += len(plans)
                if not plans:
                    continue
                mine = self._place(self._lane, plans)
                lands[mine[:2]] += 1
                before += _chance_before(mine, theirs)
                level += _chance_level(mine, theirs)
                first += prod(_chance_before(mine, each) ** many for each, many in threats.items())
        situation = self._situation(who, Sequence(scored=action))
        return Odds(
            lands={moment: Fraction(times, cases) for moment, times in sorted(lands.items())},
            actions=self._scheduler.long_run_rate(situation) or Fraction(slots, cases),
            before=before / cases if rival else None,
            level=level / cases if rival else None,
            first=first / cases,
        )

    def _situation(self, who: Combatant, sequence: Sequence, rival_face: int = 0) -> Situation:
        options = self._fight.options
        head_start = surprise.head_start(self._fight, who) if self._had_surprise else 0
        return Situation(who, sequence, self.now, options, self._clock, rival_face, head_start)

    def _faces(self, known: int | None) -> list[int]:
        """A player's total may stand for any face, even 0."""
        return list(range(1, self._scheduler.die + 1)) if known is None else [known]

    def _sequence(self, lane: Lane) -> Sequence:
        """The sequence that a lane's next die is for."""
        if not self._is_next_round:
            return self._clock.next_sequence(self._fight, lane)
        rerolls = self._scheduler.rerolls(self._fight.options)
        return Sequence(*self.now, face=None if rerolls else lane.sequence.face)

    def _ways_for_sides(self) -> list[SideDice]:
        """Each way that the sides' dice may fall; one way, where there are none."""
        if not self._scheduler.by_sides(self._fight.options):
            return [(0, 0)]
        party, foes = (0, 0) if self._is_next_round else self._fight.sides
        return list(product(self._faces(party or None), self._faces(foes or None)))

    def _plans_by_face(
        self, lane: Lane, who: Combatant, action: Declaration, side_dice: SideDice
    ) -> list[list[Plan]]:
        """The slots that each face would give, less those that are lost or spent reloading."""
        own_die, rival_die = reversed(side_dice) if who.is_foe else side_dice
        sequence = replace(self._sequence(lane), scored=action)
        if self._had_surprise and (free := self._free_segments(who)):
            situation = self._situation(who, sequence)
            plans = self._scheduler.surprise_segments(situation, free[0], free[-1])
            return [[plan for plan in plans if plan.contents.acts]]
        earliest = self._clock.earliest(self._due[lane.key], sequence, self.now[0])
        outcomes = []
        faces = self._faces(own_die or sequence.face)
        takes_the_lower = surprise.has_disadvantage(self._fight, who)
        for face in faces:
            situation = self._situation(who, replace(sequence, face=face), rival_die)
            plans = [plan for plan in self._scheduler.schedule(situation) if plan.contents.acts]
            in_time = [plan for plan in plans if not plan.is_before(earliest, self._clock)]
            # Of the ways that two dice can fall, so many have this face as the lower.
            ways = 2 * (faces[-1] - face) + 1 if takes_the_lower else 1
            outcomes += [in_time] * ways
        return outcomes

    def _free_segments(self, who: Combatant) -> range:
        if who.handle not in self._known_segments:
            self._known_segments[who.handle] = surprise.segments_ahead(self._fight, who)
        return self._known_segments[who.handle]

    def _place(self, lane: Lane, plans: list[Plan]) -> Place:
        """Where the first of a lane's plans falls in the order of play."""
        if not plans:
            return _NEVER
        tick = plans[0].tick(self._clock)
        round_ = self._clock.round_of(tick, self.now[0] + plans[0].rounds_on)
        rank = () if self._scheduler.rerolls(self._fight.options) else tiebreak_rank(lane, tick)
        return round_, tick, plans[0].order, rank

    def _will_roll(self, lane: Lane) -> bool:
        """Whether a lane will be fit to roll, once time has ended what it ends."""
        if not self._is_next_round:
            return bool(self._fight.owed_by(lane.key)) or (self._is_in_surprise and lane.active)
        who = leader_of(self._fight, lane)
        lasting = tuple(
            effect
            for effect in who.condition.effects
            if not effect.until and not effect.is_over_by(self.now)
        )
        who = who.with_condition(replace(who.condition, effects=lasting))
        return health.fit(who.arrived() if who.is_due_by(self.now[0]) else who)

    def _next_places(self, lane: Lane, side_dice: SideDice) -> Places:
        """Where another lane's next slot may fall."""
        if (lane.key, side_dice) not in self._known_places:
            self._known_places[lane.key, side_dice] = self._work_out_places(lane, side_dice)
        return self._known_places[lane.key, side_dice]

    def _work_out_places(self, lane: Lane, side_dice: SideDice) -> Places:
        if due := self._due[lane.key]:
            return (min((slot.round, slot.tick, slot.order, slot.rank) for slot in due),)
        if not self._will_roll(lane):
            return (_NEVER,)
        who, action = leader_of(self._fight, lane), next_declaration(self._fight, lane)
        outcomes = self._plans_by_face(lane, who, action, side_dice)
        return tuple(self._place(lane, plans) for plans in outcomes)

    def _threats(self, side_dice: SideDice) -> Counter[Places]:
        """The enemies' next slots, and how many enemies have each."""
        if side_dice not in self._known_threats:
            threats = self._known_threats[side_dice] = Counter()
            for alike in self._enemies:
                threats[self._next_places(alike[0], side_dice)] += len(alike)
        return self._known_threats[side_dice]

    @cached_property
    def _enemies(self) -> list[list[Lane]]:
        """Enemy lanes, sorted into those that are timed alike. A horde has few such kinds."""
        kinds: defaultdict[Hashable, list[Lane]] = defaultdict(list)
        for lane in self._fight.lanes.values():
            is_enemy = is_foe(self._fight, lane) != is_foe(self._fight, self._lane)
            if is_enemy and not leader_of(self._fight, lane).is_event:
                kinds[self._timing(lane)].append(lane)
        return list(kinds.values())

    def _timing(self, lane: Lane) -> Hashable:
        """All that decides where a lane's next slot falls, without names or hit points."""
        if due := self._due[lane.key]:
            return tuple((slot.moment, slot.order, slot.rank) for slot in due)
        who = leader_of(self._fight, lane)
        stats, condition = replace(who.stats, max_hp=None), replace(who.condition, hp=None, taken=0)
        figures = replace(who, name="", handle="", stats=stats, condition=condition)
        unnamed = replace(lane, key="", name="", members=(), sequence=self._sequence(lane))
        return figures, health.standing(who), unnamed, self._fight.owed_by(lane.key)


def _precedes(one: Place, other: Place) -> bool:
    both_in_tiebreak = one[3] and other[3]
    return one < other if both_in_tiebreak else one[:3] < other[:3]


def _chance_before(mine: Place, theirs: Places) -> Fraction:
    return Fraction(sum(1 for place in theirs if _precedes(mine, place)), len(theirs))


def _chance_level(mine: Place, theirs: Places) -> Fraction:
    apart = sum(1 for place in theirs if _precedes(mine, place) or _precedes(place, mine))
    return 1 - Fraction(apart, len(theirs))
